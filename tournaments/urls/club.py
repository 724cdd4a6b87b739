from django.urls import path

from tournaments.views.club import calendar, embeds, fees, identity, info

urlpatterns = [
    path("logo/<slug:digest>.png", identity.logo, name="logo"),
    path("t/<slug:slug>/info/", info.info_page, name="info"),
    path("t/<slug:slug>/calendar.ics", calendar.calendar, name="calendar"),
    path("t/<slug:slug>/embed/standings/", embeds.embedded_standings, name="embedded-standings"),
    path("t/<slug:slug>/embed/pairings/", embeds.embedded_pairings, name="embedded-pairings"),
    path("t/<slug:slug>/manage/info/", info.manage_info, name="manage-info"),
    path("t/<slug:slug>/manage/embed/", embeds.snippets, name="snippets"),
    path("t/<slug:slug>/manage/fees/", fees.fees, name="fees"),
    path("t/<slug:slug>/manage/fees/ticks/", fees.fee_ticks, name="fee-ticks"),
    path("t/<slug:slug>/manage/fees/<int:entry_id>/", fees.one_fee, name="one-fee"),
    path("site/", identity.manage_site, name="manage-site"),
]
