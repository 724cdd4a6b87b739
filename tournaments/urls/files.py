from django.urls import path

from tournaments.views.files import downloads, importing

urlpatterns = [
    path("manage/import/", importing.import_file, name="import-tournament"),
    path("t/<slug:slug>/downloads/", downloads.downloads, name="downloads"),
    path("t/<slug:slug>/downloads/tournament.trf", downloads.public_trf, name="download-trf"),
    path("t/<slug:slug>/downloads/games.pgn", downloads.games, name="download-pgn"),
    path("t/<slug:slug>/downloads/round-<int:number>.pgn", downloads.games, name="download-round-pgn"),
    path("t/<slug:slug>/downloads/pages.zip", downloads.web_pages, name="download-pages"),
    path("t/<slug:slug>/manage/report/", downloads.report, name="report"),
    path("t/<slug:slug>/manage/report.trf", downloads.report_file, name="report-file"),
]
