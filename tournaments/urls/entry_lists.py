from django.urls import path

from tournaments.views.entry_lists import import_entries

urlpatterns = [path("t/<slug:slug>/manage/import-players/", import_entries, name="import-entries")]
