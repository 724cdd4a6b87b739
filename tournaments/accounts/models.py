"""Links that let one person in, once. They take the place of e-mail, which a hall does not have."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.models.account import new_token
from tournaments.models.staff import Role
from tournaments.models.tournament import Tournament


class Access(models.TextChoices):
    """What an account may do outside the tournaments that it was invited to."""

    GUEST = "guest", pgettext_lazy("kind of account", "Staff only")
    ORGANISER = "organiser", _("Organiser")
    ADMINISTRATOR = "administrator", _("Administrator")

    @classmethod
    def of(cls, user: User) -> "Access":
        return cls.ADMINISTRATOR if user.is_superuser else cls.ORGANISER if user.is_staff else cls.GUEST


class Purpose(models.TextChoices):
    SET_UP = "set-up"
    ORGANISER = "organiser"
    STAFF = "staff"
    NEW_PASSWORD = "new-password"

    @property
    def lifetime(self) -> timedelta:
        return timedelta(days=1 if self in (Purpose.SET_UP, Purpose.NEW_PASSWORD) else 7)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> "InvitationQuerySet":
        return self.filter(expires_at__gt=timezone.now(), tournament__deleted_at=None)

    def issue(self, purpose: Purpose, **details: object) -> "Invitation":
        now = timezone.now()
        self.filter(expires_at__lte=now).delete()
        return self.create(purpose=purpose, expires_at=now + purpose.lifetime, **details)


class Invitation(models.Model):
    """A link that works once: using it deletes it."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    purpose = models.CharField(max_length=12, choices=Purpose)
    expires_at = models.DateTimeField()
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role, null=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")  # whose password

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.purpose

    def get_absolute_url(self) -> str:
        name = "join" if self.purpose in (Purpose.ORGANISER, Purpose.STAFF) else self.purpose
        return reverse(name, args=[self.token])
