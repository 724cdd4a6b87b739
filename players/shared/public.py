"""What a page may depend on if one copy of it is to serve every visitor: its path, its query and the language."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from functools import wraps
from typing import Any
from urllib.parse import unquote_plus

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import conditional_page, require_safe

View = Callable[..., HttpResponse]

# Every query parameter that a shared page reads. Others, such as a social network's fbclid, make no new page.
PARAMETERS = {
    *("format", "list", "namesakes", "order", "page", "per_page", "players", "q", "round", "sort"),
    *("active", "club", "federation", "group", "on", "over", "rating_below", "rating_from", "under", "unrated"),
    *("live", "women"),
}


class Sharing(Enum):
    """What outdates a view's pages. The server reads it from the view's attribute `sharing`."""

    TOURNAMENT = auto()  # a new revision of the tournament in the address
    SITE = auto()  # any change in the database


def site_page(view: View) -> View:
    """For a page of no one tournament that is the same for all who are not signed in. The server keeps it."""

    @wraps(view)
    @require_safe
    @conditional_page
    def shared(request: HttpRequest, *args: Any, **arguments: Any) -> HttpResponse:
        with as_shared(request):
            response = view(request, *args, **arguments)
        response.headers.setdefault("Cache-Control", "no-cache")
        vary_by_language(response)
        return response

    shared.sharing = Sharing.SITE  # type: ignore[attr-defined]
    return shared


def page_language(request: HttpRequest) -> str:
    """The language that a shared page is made and kept in: the one that LocaleMiddleware would choose."""
    return translation.get_language_from_request(request)


def vary_by_language(response: HttpResponse) -> None:
    if len(settings.LANGUAGES) > 1:
        patch_vary_headers(response, ["Accept-Language", "Cookie"])


def page_query(request: HttpRequest) -> str:
    pairs = request.META.get("QUERY_STRING", "").split("&")
    return "&".join(pair for pair in pairs if unquote_plus(pair.partition("=")[0]) in PARAMETERS)


@contextmanager
def as_shared(request: HttpRequest) -> Iterator[None]:
    """Drops the other parameters, which the page's links would pass on to every later reader."""
    query = request.META["QUERY_STRING"] = page_query(request)
    request.GET = _ListedParameters(query.encode("latin-1"))
    with translation.override(page_language(request)):
        yield


class _ListedParameters(QueryDict):
    """A view that reads a parameter which was dropped would seem to work, and ignore it."""

    def __contains__(self, name: object) -> bool:
        return super().__contains__(_listed(name))

    def __getitem__(self, name: str) -> Any:
        return super().__getitem__(_listed(name))

    def getlist(self, name: str, default: Any = None) -> Any:
        return super().getlist(_listed(name), default)

    def copy(self) -> Any:
        return QueryDict(self.urlencode(), mutable=True)


def _listed(name: Any) -> Any:
    if name not in PARAMETERS:
        raise ImproperlyConfigured(f"A shared page reads the parameter {name!r}. Add it to {__name__}.PARAMETERS.")
    return name
