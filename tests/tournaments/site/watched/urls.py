import hashlib
import os
import time
import uuid

from django.conf import settings
from django.http import HttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt

from tournaments.site.server import bodies, freshness, turns

# No test may depend on how quick the machine is.
freshness.LAG = 600
bodies.LONGEST_SILENCE = float(os.environ.get("LONGEST_SILENCE", 600))
bodies.VISITORS_MEMORY = 2**20
turns.MOST_WAITING = 20


def mark_answer(get_response):
    """Answers that have the same mark were made by one call of Django."""

    def marked(request):
        response = get_response(request)
        response["Mark"], response["Process"] = uuid.uuid4(), os.getpid()
        return response

    return marked


def held(request):
    """A page that takes for as long as the file exists."""
    while (settings.DATA_DIR / "hold").exists():
        time.sleep(0.01)
    return HttpResponse()


@csrf_exempt
def digest(request):
    return HttpResponse(hashlib.sha256(request.read()).hexdigest())


urlpatterns = [path("held/", held), path("digest/", digest), path("", include("tournaments.site.urls"))]
