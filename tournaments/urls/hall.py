from django.urls import path

from tournaments.views import hall, home, pairings

urlpatterns = [
    path("", home.home, name="home"),
    path("t/<slug:slug>/round/<int:number>/", pairings.round_pairings, name="round"),
    path("t/<slug:slug>/schedule/", pairings.schedule, name="schedule"),
    path("t/<slug:slug>/manage/hall/", hall.manage_hall, name="manage-hall"),
    path("t/<slug:slug>/manage/poster/", hall.poster, name="poster"),
]
