"""Who has paid their entry fee. Only staff see it."""

from django.db import models

from tournaments.models.entry import Entry


class Payment(models.Model):
    """In cents. An entry without one owes the tournament's fee."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="payment")
    fee = models.PositiveIntegerField(null=True, blank=True)  # None is the tournament's fee
    paid = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.entry)
