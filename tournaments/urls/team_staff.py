from django.urls import path

from tournaments.urls.rounds import ROUND
from tournaments.views.team_staff import captain, matches, teams

urlpatterns = [
    path("t/<slug:slug>/manage/teams/", teams.teams, name="manage-teams"),
    path("t/<slug:slug>/manage/teams/<int:entry_id>/", teams.team_page, name="manage-team"),
    path("t/<slug:slug>/manage/publish-schedule/", matches.publish_schedule, name="publish-schedule"),
    path(f"{ROUND}match/<int:board>/", matches.match_page, name="manage-match"),
    path(f"{ROUND}release/", matches.release, name="release-line-ups"),
    path("captain/<slug:key>/", captain.captain, name="captain"),
]
