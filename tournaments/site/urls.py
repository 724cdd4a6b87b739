from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.site.backup import views as backups
from tournaments.views import language


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """200 if the database answers. If it does not, the middleware says why, with 503."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    return HttpResponse("ok", "text/plain")


urlpatterns = [
    # Addresses are tried in order, and the tournaments' pages are asked for most.
    path("", include("tournaments.urls")),
    path("", include("ratings.urls")),
    path("", include("players.urls")),
    path("language/", language.switch_language, name="switch-language"),
    path("health/", health, name="health"),
    path("backups/", backups.backups, name="backups"),
    path("backups/<slug:name>.arpad", backups.download_kept, name="kept-backup"),
]
handler404 = language.not_found
