"""What the API's views have in common: JSON, ETags, CORS, paging and errors."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, get_type_hints

from django import forms
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.urls import URLPattern, path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import conditional_page

from tournaments.models.reading import read_only
from tournaments.views.public import public_page

PER_PAGE = 100
METHODS = "GET, HEAD, OPTIONS"
# Any site may ask. With these headers a browser hands it no answer that was fetched with a user's cookie.
HEADERS = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "ETag", "Cache-Control": "no-cache"}
PREFLIGHT = {"Access-Control-Allow-Methods": METHODS, "Access-Control-Allow-Headers": "If-None-Match"}

F = TypeVar("F", bound=forms.Form)
T = TypeVar("T")


class PageForm(forms.Form):
    page = forms.IntegerField(label="Page, counted from 1", required=False, min_value=1, max_value=100_000)


@dataclass(frozen=True)
class Endpoint:
    """`answer` takes the request and the route's arguments, with a tournament for a slug, and returns a shape."""

    route: str
    answer: Callable[..., Mapping[str, Any]]
    query: tuple[type[forms.Form], ...] = ()  # the forms through which it reads the query string

    @property
    def shape(self) -> Any:
        return get_type_hints(self.answer)["return"]

    def url(self) -> URLPattern:
        def view(request: HttpRequest, *tournament: Any, **arguments: Any) -> HttpResponse:
            with read_only():
                return _json(self.answer(request, *tournament, **arguments))

        cached = public_page(view) if "<slug:slug>" in self.route else conditional_page(view)
        return path(self.route, _open_to_all(cached), name=f"api-{self.answer.__name__.replace('_', '-')}")


def asked(request: HttpRequest, form_class: type[F]) -> F:
    form = form_class(request.GET)
    if not form.is_valid():
        raise BadRequest(" ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items()))
    return form


def page_of(request: HttpRequest, rows: QuerySet[Any, T]) -> tuple[int, list[T], str | None]:
    """The rows before the page asked for, as a count; its own rows; and the address of the next page."""
    number = asked(request, PageForm).cleaned_data["page"] or 1
    before = (number - 1) * PER_PAGE
    found = list(rows[before : before + PER_PAGE + 1])
    query = request.GET.copy()
    query["page"] = str(number + 1)
    return before, found[:PER_PAGE], f"{request.path}?{query.urlencode()}" if len(found) > PER_PAGE else None


def _json(data: Mapping[str, Any], status: int = 200) -> HttpResponse:
    return JsonResponse(data, status=status, json_dumps_params={"ensure_ascii": False, "separators": (",", ":")})


def _open_to_all(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @csrf_exempt
    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.method == "OPTIONS":
            response = HttpResponse(status=204, headers={**PREFLIGHT, "Access-Control-Max-Age": "86400"})
        elif request.method not in ("GET", "HEAD"):
            response = _json({"error": "The API is read-only."}, 405)
            response["Allow"] = METHODS
        else:
            try:
                response = view(request, **arguments)
            except Http404 as error:
                response = _json({"error": str(error) or "Not found."}, 404)
            except BadRequest as error:
                response = _json({"error": str(error)}, 400)
        for name, value in HEADERS.items():
            response.setdefault(name, value)
        return response

    return answer


@_open_to_all
def add_slash(request: HttpRequest, **arguments: Any) -> HttpResponse:
    """Django's own redirect has no CORS headers, so a script on another site could not follow it."""
    return HttpResponsePermanentRedirect(request.get_full_path(force_append_slash=True))
