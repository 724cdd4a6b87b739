"""A reader gets the language that they chose or that their browser asks for, and failing that the site's."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from players.shared.languages import ENGLISH, LANGUAGES
from players.shared.plain_sql import fetch
from players.shared.public import first_known_language, page_language

F = TypeVar("F", bound=Callable[..., Any])

A_YEAR = 365 * 24 * 3600


def site_language() -> str:
    try:
        rows = fetch("SELECT language FROM tournaments_site ORDER BY id LIMIT 1", [])
    except Error:  # The view will meet the same trouble, and say what it is.
        return ENGLISH
    return (first_known_language(rows[0][0]) if rows else "") or ENGLISH


def language_for(request: HttpRequest) -> str:
    return page_language(request) or site_language()


def in_every_page(request: HttpRequest) -> dict[str, object]:
    """A context processor. Django's own would translate the languages' names."""
    return {"languages": settings.LANGUAGES}


def in_site_language(make: F) -> F:
    """For what the whole hall reads, whoever's browser has opened it: the projector and paper."""

    @wraps(make)
    def made(*args: Any, **arguments: Any) -> Any:
        with translation.override(site_language()):
            return make(*args, **arguments)

    return cast(F, made)


@require_safe
@never_cache
def switch_language(request: HttpRequest) -> HttpResponse:
    """Takes a GET, since a kept page has no CSRF token to post."""
    back = request.headers.get("Referer", "")
    response = HttpResponseRedirect(back if url_has_allowed_host_and_scheme(back, request.get_host()) else "/")
    if (code := request.GET.get("to")) in LANGUAGES:
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME, code, A_YEAR, secure=settings.BEHIND_PROXY, httponly=True, samesite="Lax"
        )
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    with translation.override(language_for(request)):
        return defaults.page_not_found(request, exception)
