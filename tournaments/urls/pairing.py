from django.urls import path

from tournaments.views.pairing import checklist, explanations

urlpatterns = [
    path("t/<slug:slug>/round/<int:number>/why/<int:board>/", explanations.why_pairing, name="why-pairing"),
    path("t/<slug:slug>/manage/checklist/", checklist.checklist, name="checklist"),
]
