"""Who may work on a tournament."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.utils.translation import gettext_lazy as _

from players.shared.plain_sql import fetch
from tournaments.models.tournament import Tournament, TournamentQuerySet

_HIGHEST_ROLE = """
    SELECT MAX(staff.role) FROM tournaments_staff staff
    JOIN tournaments_tournament tournament ON tournament.id = staff.tournament_id
    WHERE staff.user_id = %s AND (tournament.id = %s OR tournament.event_id = %s)
"""


class Role(models.IntegerChoices):
    """Each role may do all that the ones below it may."""

    HELPER = 1, _("Result-entry helper")
    ARBITER = 2, _("Arbiter")
    OWNER = 3, _("Owner")


class Staff(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="staff")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="staff_roles")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="one_role_per_user")]

    def __str__(self) -> str:
        return f"{self.user}: {self.get_role_display()}"


def in_same_event(tournament: Tournament) -> models.Q:
    """The sections of an event share their staff and invitations."""
    return models.Q(tournament__event=tournament.event_id) if tournament.event_id else models.Q(tournament=tournament)


def staff_of(tournament: Tournament) -> models.QuerySet[Staff]:
    return Staff.objects.filter(in_same_event(tournament)).order_by("-role")


def role_of(user: User, tournament: Tournament) -> Role | None:
    if user.is_superuser or tournament.owner_id == user.pk:
        return Role.OWNER
    [[role]] = fetch(_HIGHEST_ROLE, [user.pk, tournament.pk, tournament.event_id])
    return Role(role) if role else None


def tournaments_of(user: User, least: Role) -> TournamentQuerySet:
    """Those in which the user has at least this role, deleted ones included."""
    if user.is_superuser:
        return Tournament.objects.all()
    roles = Staff.objects.filter(user=user, role__gte=least)
    events = roles.exclude(tournament__event=None).values("tournament__event")
    return Tournament.objects.filter(
        models.Q(owner=user) | models.Q(pk__in=roles.values("tournament")) | models.Q(event__in=events)
    )


def may_mention(user: User | None, tournament: Tournament) -> bool:
    """Whether this user may be told the tournament's name and address. None is the command line."""
    return tournament.is_listed or user is None or role_of(user, tournament) is not None
