"""Who may open the public pages of a tournament that is not listed, and what browsers and robots are told of them."""

from typing import TypeVar

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponseBase

from tournaments.models import Tournament
from tournaments.models.staff import role_of
from tournaments.models.visibility import Visibility

Response = TypeVar("Response", bound=HttpResponseBase)


def check_audience(request: HttpRequest, tournament: Tournament) -> None:
    """To everyone else, a tournament for staff only does not exist."""
    if tournament.visibility != Visibility.STAFF:
        return
    if not (isinstance(request.user, User) and role_of(request.user, tournament)):
        raise Http404


def marked(response: Response, visibility: str) -> Response:
    """Keeps an unlisted page out of search engines, and a page for staff only out of every cache."""
    if visibility != Visibility.LISTED:
        response["X-Robots-Tag"] = "noindex, nofollow"
    if visibility == Visibility.STAFF:
        response["Cache-Control"] = "private, no-store"
    return response
