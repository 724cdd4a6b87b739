"""Getting in: with a password, or with a link that works once."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from players.shared.access import UserRequest, signed_in_page
from players.shared.refusals import Refused
from tournaments.accounts import actions
from tournaments.accounts.forms import ChangePasswordForm, NewAccountForm, NewPasswordForm, SignInForm
from tournaments.accounts.models import Access, Invitation, Purpose

PASSWORD_BACKEND = "tournaments.accounts.sessions.PasswordBackend"


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, is_set_up=User.objects.exists())


def link_page(*purposes: Purpose) -> Callable[[Callable[..., HttpResponse]], Callable[..., HttpResponse]]:
    """Calls `view(request, invitation)`. Only a POST uses a link up, so a chat program's preview does no harm."""

    def decorate(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(view)
        @never_cache
        def opened(request: HttpRequest, token: str) -> HttpResponse:
            invitation = Invitation.objects.usable().filter(token=token, purpose__in=purposes).first()
            if invitation is None:
                return render(request, "accounts/dead_link.html", {"set_up": Purpose.SET_UP in purposes}, status=404)
            try:
                return view(request, invitation)
            except Refused as refusal:
                messages.error(request, str(refusal))
                return redirect(invitation)

        return opened

    return decorate


@link_page(Purpose.SET_UP)
def set_up(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        _create_and_sign_in(request, invitation, form)
        return redirect("new-tournament")
    return render(request, "accounts/set_up.html", {"form": form})


@link_page(Purpose.ORGANISER, Purpose.STAFF)
def join(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    form = NewAccountForm(request.POST or None)
    if request.method == "POST" and request.user.is_authenticated:
        actions.accept_invitation(invitation, request.user)
    elif not request.user.is_authenticated and form.is_valid():
        _create_and_sign_in(request, invitation, form)
    else:
        return render(request, "accounts/join.html", {"form": form, "invitation": invitation})
    return redirect("desk", invitation.tournament.slug) if invitation.tournament else redirect("my-tournaments")


def _create_and_sign_in(request: HttpRequest, invitation: Invitation, form: NewAccountForm) -> None:
    user = actions.create_account(invitation, form.cleaned_data["username"], form.cleaned_data["password"])
    login(request, user, PASSWORD_BACKEND)


@link_page(Purpose.NEW_PASSWORD)
def new_password(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    form = NewPasswordForm(request.POST or None)
    if form.is_valid() and invitation.user:
        actions.set_password(invitation.user, form.cleaned_data["password"], invitation)
        login(request, invitation.user, PASSWORD_BACKEND)
        return redirect("my-tournaments")
    return render(request, "accounts/new_password.html", {"form": form, "invitation": invitation})


@signed_in_page
def account(request: UserRequest) -> HttpResponse:
    form = ChangePasswordForm(request.POST or None)
    if form.is_valid():
        if request.user.check_password(form.cleaned_data["present"]):
            actions.set_password(request.user, form.cleaned_data["password"])
            update_session_auth_hash(request, request.user)
            messages.success(request, _("Your password is changed, and your other devices are signed out."))
            return redirect("account")
        form.add_error("present", _("This is not your present password."))
    return render(request, "accounts/account.html", {"form": form, "access": Access.of(request.user)})
