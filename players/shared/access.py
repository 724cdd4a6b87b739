"""Who may open a page that belongs to no one tournament."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.cache import never_cache

View = Callable[..., HttpResponseBase]


class UserRequest(HttpRequest):
    user: User


def may_organise(user: User) -> bool:
    """An account made by one tournament's invitation works on that tournament only."""
    return user.is_staff or user.is_superuser


def _open_to(allowed: Callable[[User], bool]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: UserRequest, **arguments: Any) -> HttpResponseBase:
            if not allowed(request.user):
                raise PermissionDenied
            return view(request, **arguments)

        return never_cache(login_required(guarded))

    return decorate


signed_in_page = _open_to(lambda _user: True)
organiser_page = _open_to(may_organise)
administrator_page = _open_to(lambda user: user.is_superuser)
