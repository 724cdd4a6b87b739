"""What the staff's pages have in common: who may enter, and how a refusal is shown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps
from typing import Any
from urllib.parse import urljoin

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from players.shared.plain_sql import find
from players.shared.refusals import Refused
from tournaments.actions.change import Confirmed, NeedsConfirmation
from tournaments.models import Role, Tournament
from tournaments.models.reading import read_only
from tournaments.models.staff import role_of

View = Callable[..., HttpResponse]


class StaffRequest(HttpRequest):
    user: User
    role: Role
    confirmed: Confirmed


def staff_page(least: Role) -> Callable[[View], View]:
    """Calls `view(request, tournament, ...)` for staff of at least this role. A GET can read but not write.

    A refusal that the view does not catch goes back to the previous page as a message; one that needs confirmation
    becomes a page that posts the same form again. The view hands `request.confirmed` on to its action.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: StaffRequest, slug: str, **arguments: Any) -> HttpResponse:
            with nullcontext() if request.method == "POST" else read_only():
                if not (tournament := find(Tournament, "WHERE slug = %s AND deleted_at IS NULL", [slug])):
                    raise Http404
                role = role_of(request.user, tournament)
                if role is None or role < least:
                    raise PermissionDenied
                request.role, request.confirmed = role, _confirmed(request)
                try:
                    response = view(request, tournament, **arguments)
                except NeedsConfirmation as question:
                    # The action was rolled back, but may have changed the tournament in memory.
                    tournament = Tournament.objects.get(pk=tournament.pk)
                    context = {"tournament": tournament, "question": question, "back": back_address(request, slug)}
                    return render(request, "tournaments/confirm.html", context)
                except Refused as refusal:
                    messages.error(request, str(refusal))
                    return redirect(back_address(request, slug))
                if tournament.notices:
                    messages.warning(request, " ".join(dict.fromkeys(map(str, tournament.notices))))
                return response

        return never_cache(login_required(guarded))

    return decorate


@contextmanager
def refusals_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """A refusal becomes an error of the form, which keeps what was typed. A question still gets its own page."""
    try:
        yield
    except NeedsConfirmation:
        raise
    except Refused as refusal:
        cause = getattr(refusal, "field", field)
        form.add_error(cause if cause in form.fields else None, str(refusal))


def _confirmed(request: HttpRequest) -> Confirmed:
    """A form that shows the consequences by itself posts "yes". The question page posts its question's key."""
    answers = request.POST.getlist("confirmed")
    return "yes" in answers or answers


def back_address(request: HttpRequest, slug: str) -> str:
    previous = request.POST.get("back") or request.headers.get("Referer", "")
    if request.method == "POST" and url_has_allowed_host_and_scheme(previous, request.get_host()):
        return urljoin(request.path, previous)
    return reverse("desk", args=[slug])
