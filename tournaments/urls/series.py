from django.urls import path

from tournaments.views import series

urlpatterns = [
    path("series/<slug:slug>/", series.series_page, name="series"),
    path("series/<slug:slug>/manage/", series.edit_series, name="edit-series"),
    path("manage/series/new/", series.edit_series, name="new-series"),
]
