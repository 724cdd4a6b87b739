"""The forms of the Info page and of the entry fees."""

from decimal import Decimal
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import DAY, ChangesForm
from tournaments.models import Tournament
from tournaments.models.fees import MOST_CENTS, Payment
from tournaments.models.info import Info, fees_by_section


class MoneyField(forms.DecimalField):
    """Takes 12.50 and 12,50."""

    widget = forms.TextInput({"inputmode": "decimal"})

    def __init__(self, **options: Any) -> None:
        cause = _("Write an amount like 25 or 12.50, without its currency.")
        messages = dict.fromkeys(("invalid", "max_decimal_places"), cause)
        most = MOST_CENTS // 100
        super().__init__(
            required=False, min_value=0, max_value=most, decimal_places=2, error_messages=messages, **options
        )

    def to_python(self, value: Any) -> Any:
        return super().to_python("".join(value.replace(",", ".").split()) if isinstance(value, str) else value)


def amount(cents: int | None) -> Decimal | None:
    return None if cents is None else Decimal(cents).scaleb(-2) if cents % 100 else Decimal(cents // 100)


def cents(typed: Decimal | None) -> int | None:
    return None if typed is None else int(typed * 100)


@cache
def time_zones() -> list[tuple[str, str]]:
    """Those named after a place, and not the old abbreviations."""
    names = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [("", settings.TIME_ZONE), *((name, name.replace("_", " ")) for name in names)]


class InfoForm(ChangesForm):
    fee = MoneyField(label=_("Entry fee"))
    same_fee = forms.BooleanField(label=_("The same fee in every section"), required=False)
    time_zone = forms.ChoiceField(
        label=_("The hall’s time zone"),
        choices=time_zones,
        required=False,
        help_text=_("For the calendar and the deadline."),
    )

    def __init__(self, tournament: Tournament, data: QueryDict | None) -> None:
        info = Info.of(tournament)
        fees = {fee for _section, fee in fees_by_section(tournament)}
        initial = forms.model_to_dict(info) | {"fee": amount(info.fee or None), "same_fee": len(fees) == 1}
        super().__init__(data, initial=initial)
        self.fields |= forms.fields_for_model(
            Info,
            ["venue", "contact", "deadline", "currency", "how_to_pay", "regulations"],
            widgets={
                **{name: forms.Textarea({"rows": 3}) for name in ("venue", "contact", "how_to_pay")},
                "regulations": forms.Textarea({"rows": 14}),
                "deadline": DAY,
            },
            help_texts={
                "venue": gettext("The address, and how to get there."),
                "contact": gettext("Everyone who can open the page sees it."),
                "regulations": gettext(
                    "In Markdown: # Heading, **bold**, - list, [link](https://example.org), and tables."
                ),
            },
        )
        self.order_fields(["venue", "contact", "deadline", "time_zone", "fee", "currency", "same_fee"])
        if not tournament.event_id:
            del self.fields["same_fee"]
        if tournament.for_teams:
            self.fields["fee"].label = _("Entry fee of a team")
        self.remember_initial()

    def clean_deadline(self) -> Any:
        day = self.cleaned_data["deadline"]
        if day and not 1900 < day.year < 3000:
            raise forms.ValidationError(_("Check the year."))
        return day

    def changes(self) -> dict[str, Any]:
        changes = super().changes() | {"same_fee": self.cleaned_data.get("same_fee", False)}
        return changes | {"fee": cents(changes["fee"]) or 0} if "fee" in changes else changes


class BillForm(ChangesForm):
    fee = MoneyField(label=_("Their own fee"), help_text=_("Empty for the usual fee, 0 for a free place."))
    paid = MoneyField(label=_("Paid so far"))

    def __init__(self, payment: Payment, data: QueryDict | None) -> None:
        super().__init__(data, initial={"fee": amount(payment.fee), "paid": amount(payment.paid or None)})
        self.remember_initial()

    def changes(self) -> dict[str, int | None]:
        return {name: cents(typed) for name, typed in super().changes().items()}
