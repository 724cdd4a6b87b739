"""What the pages of a round send."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from players.shared.refusals import Refused
from tournaments.actions.seating import BYES
from tournaments.models.game import STAMP_LENGTH
from tournaments.rules.crosstable import MAX_PLAYERS, Result
from tournaments.rules.recorded_result import RecordedResult

RESULT_NAMES = {
    Result.WHITE_WINS: _("White wins"),
    Result.DRAW: _("Draw"),
    Result.BLACK_WINS: _("Black wins"),
    Result.WHITE_WINS_BY_FORFEIT: _("White wins by forfeit"),
    Result.BLACK_WINS_BY_FORFEIT: _("Black wins by forfeit"),
    Result.DOUBLE_FORFEIT: _("Double forfeit"),
    Result.HALF_ZERO: _("Half a point for White alone"),
    Result.ZERO_HALF: _("Half a point for Black alone"),
    Result.ZERO_ZERO: _("Both lose"),
    Result.PENDING: _("No result"),
}
LARGEST_ID = 2**63 - 1


def checked(form: forms.Form) -> dict[str, Any]:
    """The values of a form that a page fills in by itself, so that there is no field to show an error beside."""
    if not form.is_valid():
        raise Refused(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
    return form.cleaned_data


class ResultField(forms.Field):
    def to_python(self, value: Any) -> RecordedResult | None:
        try:
            return RecordedResult.from_code(value).tidied() if value else None
        except ValueError:
            raise forms.ValidationError(_("That is not a result.")) from None


class WordsField(forms.CharField):
    def clean(self, value: Any) -> list[str]:
        return str(super().clean(value)).split()


class ResultForm(forms.Form):
    """A result for a game. `seen` and `stamp` are as for `enter_result`; `seen` is parted by spaces."""

    game = forms.IntegerField(min_value=1, max_value=LARGEST_ID)
    result = ResultField()
    seen = WordsField()
    stamp = forms.RegexField(rf"\A[0-9a-f]{{{STAMP_LENGTH}}}\Z", required=False)

    @classmethod
    def read(cls, sent: QueryDict) -> dict[str, Any]:
        """As `checked`. Making a form copies its fields, which would be a tenth of the time that a result takes."""
        try:
            return {name: field.clean(sent.get(name)) for name, field in cls.base_fields.items()}
        except forms.ValidationError:
            return checked(cls(sent))


class CorrectionForm(forms.Form):
    result = forms.ChoiceField(
        label=_("Result"),
        widget=forms.RadioSelect,
        choices=[(result.value, format_lazy("{} {}", result.label, name)) for result, name in RESULT_NAMES.items()],
    )
    counts = forms.ChoiceField(
        label=_("It counts for"),
        widget=forms.RadioSelect,
        choices=[
            ("both", _("The standings and the ratings")),
            ("standings", _("The standings only: the game is not rated")),
            ("rating", _("The ratings only: the standings keep the result they have")),
        ],
        help_text=_(
            "A mistake reported after the next round has ended is corrected for rating only (C.04.2 art. 4.3)."
        ),
    )

    @classmethod
    def showing(cls, stored: RecordedResult, for_rating: bool = False) -> "CorrectionForm":
        counts = "rating" if stored.rated_as or for_rating else "both" if stored.rated else "standings"
        return cls(initial={"result": (stored.rated_as or stored.result).value, "counts": counts})

    def recorded(self, stored: RecordedResult) -> RecordedResult:
        chosen = checked(self)
        result = Result(chosen["result"])
        if chosen["counts"] == "rating":
            return RecordedResult(stored.result, rated_as=result).tidied()
        return RecordedResult(result, rated=chosen["counts"] == "both").tidied()


class PlayersField(forms.Field):
    """Entries' ids, in the order in which they were sent."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        one = forms.IntegerField(min_value=1, max_value=LARGEST_ID)
        return list(dict.fromkeys(one.clean(each) for each in value or ()))


class SeatingForm(forms.Form):
    player = PlayersField(label=_("Player"), required=False)
    first = forms.IntegerField(label=_("White"), required=False)  # the one who was ticked first
    bye = forms.ChoiceField(label=_("Bye"), choices=list(BYES.items()), required=False)
    fixed_board = forms.IntegerField(label=_("Fixed board"), min_value=1, max_value=MAX_PLAYERS, required=False)


class ForfeitForm(forms.Form):
    player = forms.IntegerField(label=_("Player"), min_value=1, max_value=LARGEST_ID)
    answer = forms.ChoiceField(choices=[("stays", _("Stays in")), ("withdraws", _("Withdraw"))])


class NewDayForm(forms.Form):
    game = forms.IntegerField(min_value=1, max_value=LARGEST_ID)
    day = forms.DateField(label=_("New day"), required=False)
