from django.urls import path

from tournaments.views.standings import clubs
from tournaments.views.standings.card import player_card
from tournaments.views.standings.crosstable import crosstable
from tournaments.views.standings.norms import norms
from tournaments.views.standings.overall import standings
from tournaments.views.standings.prizes import edit_prizes, manage_prizes, prizes
from tournaments.views.standings.statistics import statistics
from tournaments.views.standings.tiebreaks import manage_tiebreaks, settle_tie, typed_values
from tournaments.views.teams.players import best_by_board, rosters
from tournaments.views.teams.team import team_page

urlpatterns = [
    path("t/<slug:slug>/", standings, name="standings"),
    path("t/<slug:slug>/crosstable/", crosstable, name="crosstable"),
    path("t/<slug:slug>/player/<int:entry_id>/", player_card, name="player-card"),
    path("t/<slug:slug>/team/<int:team_id>/", team_page, name="team"),
    path("t/<slug:slug>/teams/", rosters, name="rosters"),
    path("t/<slug:slug>/boards/", best_by_board, name="best-by-board"),
    path("t/<slug:slug>/statistics/", statistics, name="statistics"),
    path("t/<slug:slug>/prizes/", prizes, name="prizes"),
    path("t/<slug:slug>/norms/", norms, name="norms"),
    path("t/<slug:slug>/manage/tiebreaks/", manage_tiebreaks, name="manage-tiebreaks"),
    path("t/<slug:slug>/manage/tiebreaks/settle/", settle_tie, name="settle-tie"),
    path("t/<slug:slug>/manage/tiebreaks/values/", typed_values, name="typed-values"),
    path("t/<slug:slug>/manage/prizes/", manage_prizes, name="manage-prizes"),
    path("t/<slug:slug>/manage/prizes/new/", edit_prizes, name="add-prizes"),
    path("t/<slug:slug>/manage/prizes/<int:category_id>/", edit_prizes, name="edit-prizes"),
    path("t/<slug:slug>/team-standings/", clubs.club_standings, name="club-standings"),
    path("e/<slug:slug>/team-standings/", clubs.event_club_standings, name="event-club-standings"),
]
