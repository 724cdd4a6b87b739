from tournaments.accounts import urls as accounts
from tournaments.urls import api, entries, files, hall, pairing, rounds, series, standings

# The public pages come first, as they are asked for most.
urlpatterns = [
    *hall.urlpatterns,
    *standings.urlpatterns,
    *rounds.urlpatterns,
    *pairing.urlpatterns,
    *entries.urlpatterns,
    *files.urlpatterns,
    *series.urlpatterns,
    *accounts.urlpatterns,
    *api.urlpatterns,
]
