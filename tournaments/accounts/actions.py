"""Accounts, and the links that make them."""

from axes.utils import reset as forget_failed_sign_ins
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.db.models import Q

from players.rules.names import tidy
from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.accounts.models import Access, Invitation, Purpose
from tournaments.actions.change import changing, log
from tournaments.models import Role, Staff, Tournament
from tournaments.models.staff import role_of, staff_of


def find_account(name: str) -> User | None:
    """Phones capitalise what is typed, so letter case does not matter. SQLite could ignore it only in ASCII."""
    wanted = tidy(name).casefold()
    known = (known for known in User.objects.values_list("username", flat=True) if known.casefold() == wanted)
    return User.objects.filter(username=next(known, "")).first()


def offer_set_up() -> Invitation | None:
    """The link that creates the administrator, as long as there is none."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    with transaction.atomic():
        Invitation.objects.filter(purpose=Purpose.SET_UP).delete()
        return Invitation.objects.issue(Purpose.SET_UP)


def create_account(invitation: Invitation, name: str, password: str) -> User:
    user = User(username=name)
    user.set_password(password)  # Hashing is slow, so it is done before the write lock is taken.
    try:
        with transaction.atomic():
            user.save()
            accept_invitation(invitation, user)
    except IntegrityError as error:
        raise Refused(Message("Someone has just taken this name. Choose another.")) from error
    return user


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> None:
    if invitation.tournament and invitation.role:
        _join_staff(invitation.tournament, user, Role(invitation.role))
    elif invitation.purpose == Purpose.SET_UP:
        _grant(user, Access.ADMINISTRATOR)
    elif Access.of(user) == Access.GUEST:
        _grant(user, Access.ORGANISER)
    else:
        raise Refused(Message("You can already organise tournaments. This link is still good for someone else."))
    _use_up(invitation)


def _join_staff(tournament: Tournament, user: User, role: Role) -> None:
    with changing(tournament):
        if (role_of(user, tournament) or 0) >= role:
            raise Refused(Message("You already work on this tournament. This link is still good for someone else."))
        staff_of(tournament).filter(user=user).delete()
        staff = Staff.objects.create(tournament=tournament, user=user, role=role)
        log(tournament, user, Message("Joined the staff"), after=_as_logged(staff))


def remove_staff(tournament: Tournament, by: User, user_id: int) -> None:
    with changing(tournament):
        for staff in staff_of(tournament).filter(user=user_id):
            log(tournament, by, Message("Removed someone from the staff"), before=_as_logged(staff))
            staff.delete()


def _as_logged(staff: Staff) -> Message:
    return Message("%(name)s: %(role)s", name=staff.user.username, role=Role(staff.role).label)


def offer_new_password(user: User, by: User) -> Invitation:
    with transaction.atomic():
        Invitation.objects.filter(user=user).delete()
        return Invitation.objects.issue(Purpose.NEW_PASSWORD, user=user, created_by=by)


def set_password(user: User, password: str, invitation: Invitation | None = None) -> None:
    """This signs the account out everywhere, lifts a lock-out, and ends its other links for a new password."""
    user.set_password(password)
    with transaction.atomic():
        if invitation:
            _use_up(invitation)
        user.save(update_fields=["password"])
        Invitation.objects.filter(user=user).delete()
        forget_failed_sign_ins(username=user.username)


@transaction.atomic
def change_account(user: User, by: User, access: Access, active: bool) -> None:
    if user == by:
        raise Refused(Message("Only another administrator can change your own account."))
    # Two administrators who demote each other at the same moment must not both succeed.
    if by not in User.objects.select_for_update().filter(is_superuser=True, is_active=True).order_by("pk"):
        raise Refused(Message("You are no longer an administrator."))
    if not active or (user.is_superuser and access != Access.ADMINISTRATOR):
        Invitation.objects.filter(Q(created_by=user) | Q(user=user)).delete()
    if not (active and user.is_active):
        _end_sessions(user)
    user.is_active = active
    user.save(update_fields=["is_active"])
    _grant(user, access)


def _end_sessions(user: User) -> None:
    """Django only ignores an inactive account's sessions, so a lost phone would get back in on reactivation."""
    theirs = [each.pk for each in Session.objects.iterator() if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(pk__in=theirs).delete()


def _grant(user: User, access: Access) -> None:
    user.is_staff, user.is_superuser = access != Access.GUEST, access == Access.ADMINISTRATOR
    user.save(update_fields=["is_staff", "is_superuser"])


def _use_up(invitation: Invitation) -> None:
    """Of two people who send the same link at once, only one deletes its row."""
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise Refused(Message("This link has just been used or withdrawn. Ask for a new one."))
