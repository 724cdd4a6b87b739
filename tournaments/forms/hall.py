"""The announcement and the round times."""

from datetime import date, time
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.actions.hall import shared_announcement
from tournaments.forms.fields import DAY
from tournaments.models import Tournament


class TextWithLines(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character against `maxlength`, but sends it as two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class AnnouncementForm(forms.Form):
    text = TextWithLines(
        label=_("Announcement"),
        max_length=500,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Shown on every public page and on the projector. Empty it to take it down."),
    )
    sections = forms.ChoiceField(
        label=_("Show it in"), choices=[("all", _("All sections")), ("this", _("This section only"))], required=False
    )

    def __init__(self, tournament: Tournament, data: Any = None) -> None:
        has_its_own = tournament.announcement != shared_announcement(tournament)
        super().__init__(data, initial={"text": tournament.announcement, "sections": "this" if has_its_own else "all"})
        if not tournament.siblings():
            del self.fields["sections"]


class RoundTimesForm(forms.Form):
    def __init__(self, tournament: Tournament, data: Any = None) -> None:
        super().__init__(data)
        self.tournament = tournament
        self.numbers = range(1, tournament.rounds_planned + 1)
        stored = {starts.number: starts for starts in tournament.round_times.all()}
        for number in self.numbers:
            starts = stored.get(number)
            self.fields[f"day_{number}"] = forms.DateField(
                label=_("Day of round %d") % number,
                required=False,
                initial=starts and starts.day,
                widget=DAY,
            )
            self.fields[f"time_{number}"] = forms.TimeField(
                label=_("Time of round %d") % number,
                required=False,
                initial=starts and starts.time,
                widget=forms.TimeInput({"type": "time"}, "%H:%M"),
            )

    def rows(self) -> list[tuple[int, forms.BoundField, forms.BoundField]]:
        return [(number, self[f"day_{number}"], self[f"time_{number}"]) for number in self.numbers]

    def clean(self) -> None:
        """A time without a day is on the day of the round before."""
        self.times: dict[int, tuple[date, time | None]] = {}
        day = self.tournament.start_date
        for number in self.numbers:
            given, hour = self.cleaned_data.get(f"day_{number}"), self.cleaned_data.get(f"time_{number}")
            if given and given < day:
                self.add_error(f"day_{number}", _("This is before the first day, or before an earlier round."))
            elif given or hour:
                day = given or day
                self.times[number] = (day, hour)
