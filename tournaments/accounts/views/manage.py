"""Deciding who may work: the site's accounts, and one tournament's staff."""

from collections.abc import Iterable
from typing import NamedTuple

import segno
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from players.rules.names import sort_key
from players.shared.access import UserRequest, administrator_page
from players.shared.refusals import Refused
from tournaments.accounts import actions
from tournaments.accounts.forms import AccountForm
from tournaments.accounts.models import Access, Invitation, Purpose
from tournaments.models import Role, Tournament
from tournaments.models.staff import in_same_event, staff_of
from tournaments.views.addresses import address_for_phones, link_to_share
from tournaments.views.staff import StaffRequest, staff_page

STAFF_ROLES = {str(role.value): role for role in (Role.ARBITER, Role.HELPER)}


class Link(NamedTuple):
    invitation: Invitation
    address: str

    @property
    def qr_code(self) -> str:
        return segno.make_qr(self.address).svg_data_uri(scale=4, light="white")


@administrator_page
def accounts(request: UserRequest) -> HttpResponse:
    invitations = Invitation.objects.usable().filter(purpose=Purpose.ORGANISER)
    if request.method == "POST":
        if "invite" in request.POST:
            Invitation.objects.issue(Purpose.ORGANISER, created_by=request.user)
        invitations.filter(token=_token_to_withdraw(request)).delete()
        return redirect("accounts")
    accounts = sorted(User.objects.order_by("pk"), key=lambda user: (not user.is_active, sort_key(user.username)))
    users = [(user, Access.of(user)) for user in accounts]
    return render(request, "accounts/accounts.html", {"users": users, **_links(request, invitations)})


@administrator_page
def manage_account(request: UserRequest, id: int) -> HttpResponse:
    user = get_object_or_404(User.objects.exclude(pk=request.user.pk), pk=id)
    invitations = Invitation.objects.usable().filter(user=user)
    present = {"access": Access.of(user), "active": user.is_active}
    form = AccountForm(request.POST if "save" in request.POST else None, initial=present)
    if form.is_valid():
        try:
            actions.change_account(user, request.user, Access(form.cleaned_data["access"]), form.cleaned_data["active"])
            messages.success(request, _("The account of %(name)s is saved.") % {"name": user.username})
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("accounts")
    if request.method == "POST" and not form.is_bound:
        if "invite" in request.POST and user.is_active:
            actions.offer_new_password(user, request.user)
        invitations.filter(token=_token_to_withdraw(request)).delete()
        return redirect("manage-account", id)
    context = {"account": user, "form": form, **_links(request, invitations)}
    return render(request, "accounts/manage_account.html", context)


@staff_page(Role.OWNER)
def manage_staff(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    invitations = Invitation.objects.usable().filter(in_same_event(tournament))
    if request.method == "POST":
        if role := STAFF_ROLES.get(request.POST.get("invite", "")):
            Invitation.objects.issue(Purpose.STAFF, tournament=tournament, role=role, created_by=request.user)
        if (user_id := request.POST.get("remove", "")).isdecimal():
            actions.remove_staff(tournament, request.user, int(user_id[:18]))
        invitations.filter(token=_token_to_withdraw(request)).delete()
        return redirect("manage-staff", tournament.slug)
    staff = sorted(
        staff_of(tournament).select_related("user"), key=lambda one: (-one.role, sort_key(one.user.username))
    )
    context = {"tournament": tournament, "staff": staff, "Role": Role.__members__, **_links(request, invitations)}
    return render(request, "accounts/staff.html", context)


def _token_to_withdraw(request: HttpRequest) -> str:
    token = request.POST.get("withdraw", "")
    return token if token.isalnum() else ""


def _links(request: HttpRequest, invitations: Iterable[Invitation]) -> dict[str, object]:
    links = [Link(each, link_to_share(request, each.get_absolute_url())) for each in invitations]
    return {"links": links, "reachable": address_for_phones(request)}
