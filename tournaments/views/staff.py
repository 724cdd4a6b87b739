"""What the staff's pages have in common: who may enter, and how a refusal is shown."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any
from urllib.parse import urljoin

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from players.shared.refusals import Refused
from tournaments.actions.change import NeedsConfirmation
from tournaments.models import Role, Tournament
from tournaments.models.revisions import snapshot
from tournaments.models.staff import role_of

View = Callable[..., HttpResponse]


class StaffRequest(HttpRequest):
    user: User
    role: Role


def staff_page(least: Role) -> Callable[[View], View]:
    """Calls `view(request, tournament, ...)` for staff of at least this role. A GET can read but not write.

    A refusal that the view does not catch goes back to the previous page as a message; one that needs confirmation
    becomes a page that posts the same form again with `confirmed`.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: StaffRequest, slug: str, **arguments: Any) -> HttpResponse:
            with nullcontext() if request.method == "POST" else snapshot():
                tournament = get_object_or_404(Tournament.objects.visible(), slug=slug)
                role = role_of(request.user, tournament)
                if role is None or role < least:
                    raise PermissionDenied
                request.role = role
                try:
                    return view(request, tournament, **arguments)
                except NeedsConfirmation as doubt:
                    context = {"tournament": tournament, "question": str(doubt), "reasons": doubt.reasons}
                    return render(request, "tournaments/confirm.html", {**context, "back": back_address(request, slug)})
                except Refused as refusal:
                    messages.error(request, str(refusal))
                    return redirect(back_address(request, slug))

        return never_cache(login_required(guarded))

    return decorate


def back_address(request: HttpRequest, slug: str) -> str:
    previous = request.POST.get("back") or request.headers.get("Referer", "")
    if request.method == "POST" and url_has_allowed_host_and_scheme(previous, request.get_host()):
        return urljoin(request.path, previous)
    return reverse("desk", args=[slug])
