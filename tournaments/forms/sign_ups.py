"""The public sign-up form, and its settings."""

from typing import cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from players.forms import PlayerForm
from players.models import person_fields
from players.rules.names import tidy
from players.rules.people import MAX_RATING, MIN_RATING
from tournaments.models import SignUp, SignUpSheet, Tournament
from tournaments.models.info import Info
from tournaments.models.sign_up import open_for_sign_ups, rounds_to_sit_out
from tournaments.models.tournament import with_progress


class SheetForm(forms.ModelForm):  # type: ignore[type-arg]
    every_section = forms.BooleanField(label=_("Open or close the form in every section"), required=False)
    field_order = ["open", "every_section", "places"]

    class Meta:
        model = SignUpSheet
        fields = ["open", "places"]

    def __init__(self, tournament: Tournament, data: QueryDict | None) -> None:
        sections = [tournament, *tournament.siblings()]
        sheets = {sheet.tournament_id: sheet for sheet in SignUpSheet.objects.filter(tournament__in=sections)}
        alike = sum(sheet.open for sheet in sheets.values()) in (0, len(sections))
        super().__init__(data, instance=sheets.get(tournament.pk), initial={"every_section": alike})
        if len(sections) == 1:
            del self.fields["every_section"]


class SignUpForm(PlayerForm):
    contact = forms.CharField(label=_("Email or phone"), max_length=120, help_text=_("Only the organisers see this."))
    rating = forms.IntegerField(label=_("Rating, if any"), required=False, min_value=MIN_RATING, max_value=MAX_RATING)
    section = forms.TypedChoiceField(label=_("Section"), coerce=int, required=False, widget=forms.RadioSelect)
    byes = forms.TypedMultipleChoiceField(
        label=_("Rounds that you cannot play"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "in-a-row"}),
    )
    comment = forms.CharField(
        label=_("Comment"),
        max_length=500,
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("Only the organisers see this."),
    )
    field_order = ["section", "name", "contact", "rating", "born", "club", "fide_id"]

    def __init__(self, tournament: Tournament, data: QueryDict | None) -> None:
        """For the tournament, and for its event's other sections whose forms are open."""
        super().__init__(data, initial={"section": tournament.pk})
        self.tournament = tournament
        self.sections = open_for_sign_ups(with_progress([tournament, *tournament.siblings()]))
        if self.sections.keys() - {tournament} or "section" in self.data:
            choices = [(section.pk, _offer(section, info)) for section, info in self.sections.items()]
            cast(forms.ChoiceField, self.fields["section"]).choices = choices
            self.fields["section"].required = tournament not in self.sections
            self.fields["section"].error_messages["invalid_choice"] = _("Sign-up for that section is closed.")
        else:
            del self.fields["section"]
        self._offer_byes([section for section in self.sections if rounds_to_sit_out(section)])

    def _offer_byes(self, sections: list[Tournament]) -> None:
        if not sections:
            del self.fields["byes"]
            return
        byes = cast(forms.ChoiceField, self.fields["byes"])
        byes.choices = [(number, str(number)) for number in max(map(rounds_to_sit_out, sections), key=len)]
        byes.help_text = _("You get a bye in those, and are not paired.")
        limits = {section.bye_limit for section in sections}
        if len(limits) == 1 and (most := limits.pop()):
            byes.help_text = ngettext(
                "You may ask for %(count)d bye at most.", "You may ask for %(count)d byes at most.", most
            ) % {"count": most}

    def chosen_section(self) -> Tournament:
        return next((each for each in self.sections if each.pk == self.cleaned_data.get("section")), self.tournament)

    def sign_up(self) -> SignUp:
        sent = self.cleaned_data
        wishes = {"byes": sorted(set(sent.get("byes", ()))), "comment": " ".join(sent["comment"].split())}
        return SignUp(**person_fields(self.described()), contact=tidy(sent["contact"]), rating=sent["rating"], **wishes)


def _offer(section: Tournament, info: Info) -> str:
    limits = str(section.limits.name) if section.limit_conditions else ""
    return " · ".join(filter(None, (section.section, limits, info.money(info.fee) if info.fee else "")))
