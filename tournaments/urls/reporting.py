from django.urls import path

from tournaments.views.reporting import kiosk, phone, staff

urlpatterns = [
    path("report/", phone.enter_code, name="enter-code"),
    path("report/<str:code>/", phone.enter_code, name="report-result"),
    path("kiosk/", kiosk.kiosk, name="kiosk"),
    path("kiosk/<slug:key>/", kiosk.open_kiosk, name="open-kiosk"),
    path("t/<slug:slug>/manage/reports/", staff.manage_reports, name="manage-reports"),
    path("t/<slug:slug>/manage/reports/news/", staff.reports_news, name="reports-news"),
    path("t/<slug:slug>/manage/reports/decide/", staff.decide_reports, name="decide-reports"),
]
