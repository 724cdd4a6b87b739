from django.urls import path

from tournaments.views import norms

urlpatterns = [path("t/<slug:slug>/norms/", norms.norms, name="norms")]
