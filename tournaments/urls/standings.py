from django.urls import path

from tournaments.views.card import player_card
from tournaments.views.crosstable import crosstable
from tournaments.views.prizes import edit_prizes, manage_prizes, prizes
from tournaments.views.standings import standings
from tournaments.views.statistics import statistics
from tournaments.views.tiebreaks import manage_tiebreaks, settle_tie

urlpatterns = [
    path("t/<slug:slug>/", standings, name="standings"),
    path("t/<slug:slug>/crosstable/", crosstable, name="crosstable"),
    path("t/<slug:slug>/player/<int:entry_id>/", player_card, name="player-card"),
    path("t/<slug:slug>/statistics/", statistics, name="statistics"),
    path("t/<slug:slug>/prizes/", prizes, name="prizes"),
    path("t/<slug:slug>/manage/tiebreaks/", manage_tiebreaks, name="manage-tiebreaks"),
    path("t/<slug:slug>/manage/tiebreaks/settle/", settle_tie, name="settle-tie"),
    path("t/<slug:slug>/manage/prizes/", manage_prizes, name="manage-prizes"),
    path("t/<slug:slug>/manage/prizes/new/", edit_prizes, name="add-prizes"),
    path("t/<slug:slug>/manage/prizes/<int:category_id>/", edit_prizes, name="edit-prizes"),
]
