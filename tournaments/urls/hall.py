from django.urls import path

from tournaments.views.hall import bracket, finding, home, manage, pairings, projector, sign_ups
from tournaments.views.manual import manual

urlpatterns = [
    path("", home.home, name="home"),
    path("t/<slug:slug>/round/<int:number>/", pairings.round_pairings, name="round"),
    path("t/<slug:slug>/bracket/", bracket.bracket, name="bracket"),
    path("t/<slug:slug>/followed/", finding.followed, name="followed"),
    path("t/<slug:slug>/find/", finding.find_my_board, name="find-my-board"),
    path("t/<slug:slug>/schedule/", pairings.schedule, name="schedule"),
    path("t/<slug:slug>/projector/", projector.projector, name="projector"),
    path("t/<slug:slug>/sign-up/", sign_ups.sign_up, name="sign-up"),
    path("t/<slug:slug>/manage/hall/", manage.manage_hall, name="manage-hall"),
    path("t/<slug:slug>/manage/poster/", manage.poster, name="poster"),
    path("t/<slug:slug>/manage/sign-ups/", sign_ups.manage_sign_ups, name="manage-sign-ups"),
    path("help/", manual, name="manual"),
    path("help/<slug:chapter>/", manual, name="manual-chapter"),
]
