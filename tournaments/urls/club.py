from django.urls import path

from tournaments.views.club import identity

urlpatterns = [
    path("logo/<slug:digest>.png", identity.logo, name="logo"),
    path("site/", identity.manage_site, name="manage-site"),
]
