from django.urls import path

from players.views import records, search

urlpatterns = [
    path("players/", search.players, name="players"),
    path("manage/players/", search.registry, name="registry"),
    path("manage/players/<int:player_id>/", records.edit, name="player-edit"),
    path("manage/players/<int:player_id>/merge/<int:other_id>/", records.merge, name="player-merge"),
    path("manage/players/<int:player_id>/anonymise/", records.anonymise, name="player-anonymise"),
]
