from django.urls import path

from ratings.views import calculator, casual, casual_lists, fide_list, lists, manage, profile, spreadsheets

urlpatterns = [
    path("ratings/", lists.rating_list, name="rating-list"),
    path("ratings/embed/", lists.embedded_list, name="embedded-ratings"),
    path("ratings/records/", lists.records, name="rating-records"),
    path("ratings/compare/", profile.compare, name="rating-compare"),
    path("ratings/calculator/", calculator.calculator, name="rating-calculator"),
    path("players/<int:player_id>/", profile.profile, name="player"),
    path("manage/ratings/", manage.list_settings, name="rating-settings"),
    path("manage/players/<int:player_id>/rating/", manage.player_rating, name="player-rating"),
    path("manage/casual-games/", casual.casual_games, name="casual-games"),
    path("manage/casual-games/import/", casual_lists.import_games, name="import-casual-games"),
    path("manage/casual-games/names/", casual.names, name="casual-game-names"),
    path("manage/casual-games/<int:game_id>/", casual.casual_game, name="casual-game"),
    path("manage/members/", spreadsheets.members, name="members"),
    path("manage/national-lists/", spreadsheets.national_lists, name="national-lists"),
    path("manage/fide-list/", fide_list.fide_list, name="fide-list"),
]
