from django.urls import path

from tournaments.views.entries import adding, attendance, byes, entry, entry_lists, keeping_apart, rating_lists
from tournaments.views.organising import desk, paper, season, sections

urlpatterns = [
    path("e/<slug:slug>/", sections.event, name="event"),
    path("manage/", desk.my_tournaments, name="my-tournaments"),
    path("manage/new/", desk.new_tournament, name="new-tournament"),
    path("t/<slug:slug>/manage/", desk.desk, name="desk"),
    path("t/<slug:slug>/manage/settings/", desk.settings, name="settings"),
    path("t/<slug:slug>/manage/end-season/", season.end, name="end-season"),
    path("t/<slug:slug>/manage/copy/", season.copy, name="copy-tournament"),
    path("t/<slug:slug>/manage/leave-fide-mode/", desk.leave_mode, name="leave-fide-mode"),
    path("t/<slug:slug>/manage/delete/", desk.delete, name="delete-tournament"),
    path("t/<slug:slug>/manage/restore/", desk.restore, name="restore-tournament"),
    path("t/<slug:slug>/manage/players/", adding.entries, name="entries"),
    path("t/<slug:slug>/manage/players/suggestions/", adding.suggestions, name="entry-suggestions"),
    path("t/<slug:slug>/manage/players/refresh/", adding.refresh, name="refresh-entries"),
    path("t/<slug:slug>/manage/players/<int:entry_id>/", entry.entry, name="entry"),
    path("t/<slug:slug>/manage/players/<int:entry_id>/withdraw/", attendance.withdraw, name="withdraw"),
    path("t/<slug:slug>/manage/check-in/", attendance.check_in, name="check-in"),
    path("t/<slug:slug>/manage/check-in/ticks/", attendance.ticks, name="check-in-ticks"),
    path("t/<slug:slug>/manage/byes/", byes.byes, name="byes"),
    path("t/<slug:slug>/manage/keep-apart/", keeping_apart.keep_apart, name="keep-apart"),
    path("t/<slug:slug>/manage/ratings/", rating_lists.rating_lists, name="rating-lists"),
    path("t/<slug:slug>/manage/sections/", sections.sections, name="sections"),
    path("t/<slug:slug>/manage/print/", paper.paper, name="paper"),
    path("t/<slug:slug>/manage/print/<slug:sheet>/", paper.sheet, name="paper-sheet"),
    path("t/<slug:slug>/manage/import-players/", entry_lists.import_entries, name="import-entries"),
]
