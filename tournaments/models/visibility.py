"""Who can see a tournament's public pages."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Visibility(models.TextChoices):
    LISTED = "listed", _("Listed")
    LINK = "link", _("By link only")
    STAFF = "staff", _("Staff only")
