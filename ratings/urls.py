from django.urls import path

from ratings.views import fide_list

urlpatterns = [
    path("manage/fide-list/", fide_list.fide_list, name="fide-list"),
]
