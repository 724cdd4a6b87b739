from django.urls import path

from ratings.views import calculator, fide_list, lists, manage, profile

urlpatterns = [
    path("ratings/", lists.rating_list, name="rating-list"),
    path("ratings/records/", lists.records, name="rating-records"),
    path("ratings/compare/", profile.compare, name="rating-compare"),
    path("ratings/calculator/", calculator.calculator, name="rating-calculator"),
    path("players/<int:player_id>/", profile.profile, name="player"),
    path("manage/ratings/", manage.list_settings, name="rating-settings"),
    path("manage/players/<int:player_id>/rating/", manage.player_rating, name="player-rating"),
    path("manage/fide-list/", fide_list.fide_list, name="fide-list"),
]
