from tournaments.urls import accounts, api, entries, files, hall, pairing, rounds, standings

# The public pages come first, as they are asked for most.
urlpatterns = [
    *hall.urlpatterns,
    *standings.urlpatterns,
    *rounds.urlpatterns,
    *pairing.urlpatterns,
    *entries.urlpatterns,
    *files.urlpatterns,
    *accounts.urlpatterns,
    *api.urlpatterns,
]
