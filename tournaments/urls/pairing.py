from django.urls import path

from tournaments.views.pairing import checklist, explanations, reasons_sheet

urlpatterns = [
    path("t/<slug:slug>/round/<int:number>/why/<int:board>/", explanations.why_pairing, name="why-pairing"),
    path("t/<slug:slug>/round/<int:number>/why/", reasons_sheet.why_these_pairings, name="why-pairings"),
    path("t/<slug:slug>/manage/checklist/", checklist.checklist, name="checklist"),
]
