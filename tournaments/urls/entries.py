from django.urls import path

from tournaments.views import attendance, byes, entries, entry, keeping_apart, organising, paper, sections

urlpatterns = [
    path("e/<slug:slug>/", sections.event, name="event"),
    path("manage/", organising.my_tournaments, name="my-tournaments"),
    path("manage/new/", organising.new_tournament, name="new-tournament"),
    path("manage/speed/", organising.speed, name="suggest-speed"),
    path("t/<slug:slug>/manage/", organising.desk, name="desk"),
    path("t/<slug:slug>/manage/settings/", organising.settings, name="settings"),
    path("t/<slug:slug>/manage/delete/", organising.delete, name="delete-tournament"),
    path("t/<slug:slug>/manage/restore/", organising.restore, name="restore-tournament"),
    path("t/<slug:slug>/manage/players/", entries.entries, name="entries"),
    path("t/<slug:slug>/manage/players/suggestions/", entries.suggestions, name="entry-suggestions"),
    path("t/<slug:slug>/manage/players/refresh/", entries.refresh, name="refresh-entries"),
    path("t/<slug:slug>/manage/players/<int:entry_id>/", entry.entry, name="entry"),
    path("t/<slug:slug>/manage/players/<int:entry_id>/withdraw/", attendance.withdraw, name="withdraw"),
    path("t/<slug:slug>/manage/check-in/", attendance.check_in, name="check-in"),
    path("t/<slug:slug>/manage/check-in/ticks/", attendance.ticks, name="check-in-ticks"),
    path("t/<slug:slug>/manage/byes/", byes.byes, name="byes"),
    path("t/<slug:slug>/manage/keep-apart/", keeping_apart.keep_apart, name="keep-apart"),
    path("t/<slug:slug>/manage/sections/", sections.sections, name="sections"),
    path("t/<slug:slug>/manage/print/", paper.paper, name="paper"),
    path("t/<slug:slug>/manage/print/<slug:sheet>/", paper.sheet, name="paper-sheet"),
]
