"""A round every week, and a copy for the next season."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.forms.fields import DAY
from tournaments.models import Tournament

EVERY = [_("Every Monday"), _("Every Tuesday"), _("Every Wednesday"), _("Every Thursday"), _("Every Friday")]
EVERY += [_("Every Saturday"), _("Every Sunday")]


def _day_field(label: Any, **options: Any) -> forms.DateField:
    """Days are added to it, which must not run off the calendar."""
    return forms.DateField(label=label, widget=DAY, validators=[MaxValueValidator(date(2999, 12, 31))], **options)


class WeeklyForm(forms.Form):
    weekday = forms.TypedChoiceField(label=_("Day"), choices=list(enumerate(EVERY)), coerce=int)
    time = forms.TimeField(label=_("Time"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    first_round = forms.IntegerField(label=_("From round"), min_value=1)
    not_before = _day_field(_("Not before"), help_text=_("After a holiday, set the days again from there."))
    fortnightly = forms.BooleanField(label=_("Only every second week"), required=False)

    def __init__(self, tournament: Tournament, data: Any = None) -> None:
        published = tournament.progress.round
        day = (
            max(tournament.start_date, timezone.localdate() + timedelta(days=1)) if published else tournament.start_date
        )
        initial: dict[str, Any] = {
            "weekday": tournament.start_date.weekday(),
            "first_round": published + 1,
            "not_before": day,
        }
        if usual := tournament.round_times.last():
            initial |= {"weekday": usual.day.weekday(), "time": usual.time}
        super().__init__(data, initial=initial, prefix="weekly")

    def first_day(self) -> date:
        earliest: date = self.cleaned_data["not_before"]
        return earliest + timedelta(days=(self.cleaned_data["weekday"] - earliest.weekday()) % 7)


class CopyForm(forms.Form):
    name = forms.CharField(
        label=pgettext_lazy("not of a person", "Name"), max_length=120, widget=forms.TextInput({"autofocus": True})
    )
    day = _day_field(_("First day"), initial=timezone.localdate)
    players = forms.BooleanField(label=_("Enter the same players"), required=False)

    def __init__(self, source: Tournament, data: Any = None) -> None:
        super().__init__(data, initial={"name": str(source)})
        if source.for_teams:
            self.fields["players"].label = _("Enter the same teams and players")
