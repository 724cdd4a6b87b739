"""What a page may depend on if one copy of it is to serve every visitor: its path, its query and the language."""

import re
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from functools import lru_cache, wraps
from typing import Any
from urllib.parse import unquote_plus

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header
from django.views.decorators.http import conditional_page, require_safe

from players.shared.languages import ENGLISH

View = Callable[..., HttpResponse]

# Every query parameter that a shared page reads. Others, such as a social network's fbclid, make no new page.
PARAMETERS = {
    *("format", "list", "namesakes", "order", "page", "per_page", "players", "q", "round", "sort"),
    *("active", "club", "federation", "group", "on", "over", "rating_below", "rating_from", "under", "unrated"),
    *("live", "women"),
}

LONGEST_LANGUAGES = 200  # characters; browsers send about forty
_DOWNLOAD = re.compile("(?:^|&)format=(?:csv|xlsx)(?:&|$)")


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
        drop_other_parameters(request)
        response = view(request, *args, **arguments)
        response.headers.setdefault("Cache-Control", "no-cache")
        return response

    shared.sharing = Sharing.SITE  # type: ignore[attr-defined]
    return shared


def page_language(request: HttpRequest) -> str:
    """The language that a request asks for, or "" for the site's. Pages are kept under it, so it needs no query."""
    if is_for_programs(request):
        return ENGLISH
    chosen = first_known_language(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")[:LONGEST_LANGUAGES])
    return chosen or first_known_language(request.META.get("HTTP_ACCEPT_LANGUAGE", "")[:LONGEST_LANGUAGES])


def is_for_programs(request: HttpRequest) -> bool:
    """The API and the tables' downloads, which are the same in every language."""
    return request.path.startswith("/api/") or bool(_DOWNLOAD.search(request.META.get("QUERY_STRING", "")))


@lru_cache(maxsize=1024)
def first_known_language(accepted: str) -> str:
    """The one of ours that an Accept-Language header likes best, or ""."""
    for code, weight in parse_accept_lang_header(accepted):
        with suppress(LookupError):
            if weight:
                return translation.get_supported_language_variant(code)
    return ""


def page_query(request: HttpRequest) -> str:
    pairs = request.META.get("QUERY_STRING", "").split("&")
    return "&".join(pair for pair in pairs if unquote_plus(pair.partition("=")[0]) in PARAMETERS)


def drop_other_parameters(request: HttpRequest) -> None:
    """The page's links would pass them on to every later reader."""
    query = request.META["QUERY_STRING"] = page_query(request)
    request.GET = _ListedParameters(query.encode("latin-1"))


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
