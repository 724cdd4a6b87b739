from tournaments.urls import accounts, api, entries, entry_lists, explanations, files, hall, norms, rounds, standings

# The public pages come first, as they are asked for most.
urlpatterns = [
    *hall.urlpatterns,
    *standings.urlpatterns,
    *rounds.urlpatterns,
    *explanations.urlpatterns,
    *norms.urlpatterns,
    *entries.urlpatterns,
    *entry_lists.urlpatterns,
    *files.urlpatterns,
    *accounts.urlpatterns,
    *api.urlpatterns,
]
