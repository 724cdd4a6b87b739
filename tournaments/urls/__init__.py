from tournaments.accounts import urls as accounts
from tournaments.urls import api, club, entries, files, hall, pairing, reporting, rounds, series, standings, team_staff

# The hall's pages and results come first, as they are asked for most.
urlpatterns = [
    *hall.urlpatterns,
    *rounds.urlpatterns,
    *standings.urlpatterns,
    *club.urlpatterns,
    *pairing.urlpatterns,
    *reporting.urlpatterns,
    *entries.urlpatterns,
    *team_staff.urlpatterns,
    *files.urlpatterns,
    *series.urlpatterns,
    *accounts.urlpatterns,
    *api.urlpatterns,
]
