from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from players.shared.refusals import Refused
from tests.factories import field, store
from tournaments.accounts import actions as accounts
from tournaments.accounts.models import Access, Invitation, Purpose
from tournaments.models import Event, Role
from tournaments.models.staff import role_of

pytestmark = pytest.mark.django_db
PASSWORD = "a quiet tournament hall"


@pytest.fixture
def tournament(organiser):
    return store(field(4), organiser)


def sign_in(name, password=PASSWORD, **meta):
    client = Client(**meta)
    return client, client.post(reverse("sign-in"), {"username": name, "password": password})


def use(link, name="Hanna Lind", password=PASSWORD):
    client = Client()
    return client, client.post(link, {"username": name, "password": password})


def invite(desk, tournament, role):
    page = desk.post(reverse("manage-staff", args=[tournament.slug]), {"invite": role.value}, follow=True)
    link = page.context["links"][0].invitation.get_absolute_url()
    assert link in page.text
    return link


def test_the_set_up_link_makes_the_administrator_once():
    link = accounts.offer_set_up().get_absolute_url()
    client, answer = use(link)
    assert answer.url == reverse("new-tournament")
    assert Access.of(get_user(client)) == Access.ADMINISTRATOR
    assert use(link, "Second")[1].status_code == 404
    assert accounts.offer_set_up() is None
    assert User.objects.count() == 1


def test_a_restart_replaces_the_set_up_link():
    old = accounts.offer_set_up().get_absolute_url()
    assert Client().get(accounts.offer_set_up().get_absolute_url()).status_code == 200
    assert Client().get(old).status_code == 404


@pytest.mark.parametrize(
    ("name", "password", "field"),
    [("Hanna", "short", "password"), ("Hanna", "password1", "password"), ("OLGA", PASSWORD, "username")],
)
def test_a_bad_name_or_password_keeps_the_link_and_the_name(desk, tournament, name, password, field):
    link = invite(desk, tournament, Role.HELPER)
    _, answer = use(link, name, password)
    assert list(answer.context["form"].errors) == [field]
    assert f'value="{name}"' in answer.text
    assert use(link)[1].status_code == 302


@pytest.mark.parametrize("role", [Role.HELPER, Role.ARBITER])
def test_an_invitation_gives_one_person_one_role_and_no_more(desk, tournament, role):
    link = invite(desk, tournament, role)
    assert Client().get(link).status_code == 200
    user = get_user(use(link)[0])
    assert (role_of(user, tournament), Access.of(user)) == (role, Access.GUEST)
    assert use(link, "Second")[1].status_code == 404


def test_nobody_is_invited_as_owner(desk, tournament):
    desk.post(reverse("manage-staff", args=[tournament.slug]), {"invite": Role.OWNER.value})
    assert not Invitation.objects.exists()


def test_a_helper_is_promoted_with_the_same_account_and_then_removed(desk, tournament):
    client, _ = use(invite(desk, tournament, Role.HELPER))
    client.post(invite(desk, tournament, Role.ARBITER))
    user = get_user(client)
    assert role_of(user, tournament) == Role.ARBITER
    desk.post(reverse("manage-staff", args=[tournament.slug]), {"remove": user.pk})
    assert role_of(user, tournament) is None
    assert tournament.log.first().before_text == "Hanna Lind: Arbiter"


def test_the_sections_of_an_event_share_their_staff(desk, organiser):
    event = Event.objects.create(name="Congress", slug="congress")
    first, second = (store(field(2), organiser, event=event) for _ in range(2))
    user = get_user(use(invite(desk, first, Role.ARBITER))[0])
    assert (role_of(user, second), role_of(user, store(field(2), organiser))) == (Role.ARBITER, None)
    desk.post(reverse("manage-staff", args=[second.slug]), {"remove": user.pk})
    assert role_of(user, first) is None


def test_an_owner_who_tries_their_own_link_does_not_spend_it(desk, tournament):
    link = invite(desk, tournament, Role.HELPER)
    assert "still good for someone else" in desk.post(link, follow=True).text
    assert use(link)[1].status_code == 302


def test_another_tournaments_staff_and_links_are_out_of_reach(desk, tournament, admin_client):
    other = store(field(2))
    use(invite(admin_client, other, Role.HELPER))
    invite(admin_client, other, Role.HELPER)
    tampering = {"remove": other.staff.get().user_id, "withdraw": other.invitations.get().token}
    desk.post(reverse("manage-staff", args=[tournament.slug]), tampering)
    assert (other.staff.count(), other.invitations.count()) == (1, 1)


@pytest.mark.parametrize("end", ["expired", "withdrawn", "tournament deleted", "sender deactivated"])
def test_a_link_ends(desk, organiser, admin_user, tournament, end):
    link = invite(desk, tournament, Role.ARBITER)
    if end == "expired":
        Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    elif end == "withdrawn":
        desk.post(reverse("manage-staff", args=[tournament.slug]), {"withdraw": Invitation.objects.get().token})
    elif end == "tournament deleted":
        tournament.deleted_at = timezone.now()
        tournament.save()
    else:
        accounts.change_account(organiser, admin_user, Access.ORGANISER, active=False)
    assert use(link)[1].status_code == 404


def test_a_link_serves_only_its_own_purpose(desk, tournament):
    invite(desk, tournament, Role.HELPER)
    for name in ("set-up", "new-password"):
        assert use(reverse(name, args=[Invitation.objects.get().token]))[1].status_code == 404


def test_the_loser_of_a_race_for_a_link_gets_no_account():
    invitation = Invitation.objects.issue(Purpose.ORGANISER)
    accounts.create_account(Invitation.objects.get(), "First", PASSWORD)
    with pytest.raises(Refused, match="just been used"):
        accounts.create_account(invitation, "Second", PASSWORD)
    assert [user.username for user in User.objects.all()] == ["First"]


def test_the_administrator_invites_an_organiser_and_deactivates_them(admin_client):
    page = admin_client.post(reverse("accounts"), {"invite": "organiser"}, follow=True)
    client, _ = use(page.context["links"][0].invitation.get_absolute_url())
    user = get_user(client)
    assert Access.of(user) == Access.ORGANISER
    admin_client.post(reverse("manage-account", args=[user.pk]), {"save": "yes", "access": "organiser"})
    assert client.get(reverse("account")).status_code == 302
    assert sign_in("Hanna Lind")[1].status_code == 200


@pytest.mark.parametrize("deactivated_by_an_older_version", [False, True])
def test_reactivating_an_account_revives_no_session(admin_client, organiser, desk, deactivated_by_an_older_version):
    page = reverse("manage-account", args=[organiser.pk])
    if deactivated_by_an_older_version:
        User.objects.filter(pk=organiser.pk).update(is_active=False)
    else:
        admin_client.post(page, {"save": "yes", "access": "organiser"})
    admin_client.post(page, {"save": "yes", "access": "organiser", "active": "on"})
    assert User.objects.get(pk=organiser.pk).is_active
    assert (desk.get(reverse("account")).status_code, admin_client.get(page).status_code) == (302, 200)


def test_the_last_administrator_stays(admin_client, admin_user):
    assert admin_client.post(reverse("manage-account", args=[admin_user.pk]), {"save": "yes"}).status_code == 404
    second = User.objects.create_superuser("second")
    accounts.change_account(second, admin_user, Access.GUEST, active=True)
    with pytest.raises(Refused):
        accounts.change_account(admin_user, second, Access.GUEST, active=True)


def test_a_link_sets_a_new_password_once_and_signs_other_devices_out(admin_client, organiser, desk):
    page = admin_client.post(reverse("manage-account", args=[organiser.pk]), {"invite": "password"}, follow=True)
    link = page.context["links"][0].invitation.get_absolute_url()
    assert get_user(use(link, password="another long password")[0]) == organiser
    assert desk.get(reverse("account")).status_code == 302
    assert use(link)[1].status_code == 404
    assert sign_in("olga", "another long password")[1].status_code == 302


def test_changing_a_password_needs_the_present_one(desk):
    change = {"present": "a guess", "password": "another long password"}
    assert "not your present password" in desk.post(reverse("account"), change).text
    assert (
        desk.post(reverse("account"), change | {"present": PASSWORD}, follow=True).request["PATH_INFO"] == "/account/"
    )
    assert sign_in("olga", "another long password")[1].status_code == 302


def test_signing_in_ignores_letter_case_and_signing_out_needs_a_post():
    user = User.objects.create_user("Åsa Öberg", password=PASSWORD)
    client, answer = sign_in(" åsa öberg ")
    assert answer.url == reverse("my-tournaments")
    assert client.get(reverse("sign-out")).status_code == 405
    assert get_user(client) == user
    client.post(reverse("sign-out"))
    assert get_user(client).is_anonymous


def test_guessing_locks_one_name_at_one_address_for_a_while(organiser):
    User.objects.create_user("colleague", password=PASSWORD)
    for name in ("olga", "Olga", "OLGA", "olgA", "oLga", "olGa"):
        sign_in(name, "a wrong guess")
    assert "a wrong guess" not in AccessAttempt.objects.get().post_data.replace("+", " ")
    assert sign_in("olga")[1].status_code == 429
    assert sign_in("colleague")[1].status_code == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=6))
    assert sign_in("olga")[1].status_code == 302


def test_behind_a_proxy_the_lock_follows_the_address_that_the_proxy_saw(organiser, settings):
    settings.BEHIND_PROXY = True
    for claim in range(6):
        sign_in("olga", "a wrong guess", HTTP_X_FORWARDED_FOR=f"203.0.113.{claim}, 198.51.100.1")
    assert sign_in("olga", HTTP_X_FORWARDED_FOR="198.51.100.1")[1].status_code == 429
    assert sign_in("olga", HTTP_X_FORWARDED_FOR="198.51.100.2")[1].status_code == 302


def test_the_command_line_resets_a_password_and_lifts_the_lock(organiser, capsys):
    for _ in range(6):
        sign_in("olga", "a wrong guess")
    call_command("reset_password", "Olga")
    assert sign_in("olga", capsys.readouterr().out.split()[-1])[1].status_code == 302
    with pytest.raises(Refused, match="The accounts are: olga"):
        call_command("reset_password", "nobody")
