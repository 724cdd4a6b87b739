"""What the site calls itself. It is in the database, so that a backup holds it."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Site(models.Model):
    """One row at most, and none until the administrator saves it."""

    ONLY = 1

    name = models.CharField(
        pgettext_lazy("not of a person", "name"), max_length=60, blank=True, help_text=_("Such as your club’s name.")
    )
    welcome = models.TextField(_("a few lines for the home page"), max_length=1000, blank=True)
    language = models.CharField(_("language"), max_length=10, default="en")
    logo = models.BinaryField(default=b"")  # a PNG that Arpad has drawn anew from the upload
    logo_digest = models.CharField(max_length=16, blank=True)  # in the logo's address, so browsers may keep it for good

    def __str__(self) -> str:
        return self.name or "Arpad"

    @classmethod
    def current(cls) -> "Site":
        return next(iter(cls.objects.defer("logo")), None) or cls(pk=cls.ONLY)

    @property
    def logo_url(self) -> str:
        return reverse("logo", args=[self.logo_digest]) if self.logo_digest else ""
