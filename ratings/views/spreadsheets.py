"""The administrator's imports from a spreadsheet: the club's members, and national rating lists."""

from collections.abc import Callable, Sequence
from datetime import date
from html import escape
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from players.actions.choices import Choices, match_list
from players.formats.columns import Column
from players.formats.facts import BadValue, read_federation, whole_number
from players.formats.sheets import MAX_BYTES
from players.models import Player
from players.shared.access import UserRequest, administrator_page
from players.shared.list_preview import ListPreview, PeopleTable
from players.shared.previews import Upload, posted_file, who_cells
from players.shared.refusals import Refused
from players.shared.tables import Number, Text
from ratings.actions.members import Shown, import_members, openings, show_members, stated_start
from ratings.actions.national import delete_national_list, load_national_list
from ratings.formats.rating_columns import MEMBER_COLUMNS, NATIONAL_COLUMNS
from ratings.models import LISTS, list_code
from ratings.models.member import PublicMember
from ratings.models.national import NationalList
from ratings.rules.time_control import Speed

SHOWN = {
    Shown.ALL.value: _("All of them"),
    Shown.ADULTS.value: _("All but those whose year of birth shows them to be children"),
    Shown.NONE.value: _("Nobody, until they play in a listed tournament or a casual game"),
}


class MemberTable(PeopleTable):
    rating = Number(_("Rating"))
    games = Text(_("Games"), css="n wide quiet")
    rapid = Number(_("Rapid"), css="wide")
    rapid_games = Text(_("Games"), css="n wide quiet")
    blitz = Number(_("Blitz"), css="wide")
    blitz_games = Text(_("Games"), css="n wide quiet")


class NationalTable(PeopleTable):
    national_id = Text(_("National ID"), css="wide")
    rating = Number(_("Rating"))
    rapid = Number(_("Rapid"), css="wide")
    blitz = Number(_("Blitz"), css="wide")


class NationalListForm(forms.Form):
    use_required_attribute = False  # an empty field must not keep the preview from following a change of columns

    federation = forms.CharField(label=_("Federation"), max_length=3, help_text=_("Three letters, such as NOR."))
    day = forms.DateField(label=_("Date of the list"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    older = forms.BooleanField(label=_("Load it even if the list in use is newer"), required=False)

    def clean_federation(self) -> str:
        try:
            code = read_federation(self.cleaned_data["federation"])
        except BadValue as error:
            raise forms.ValidationError(str(error)) from None
        if not code:
            raise forms.ValidationError(self.fields["federation"].help_text)
        return code


@administrator_page
def members(request: UserRequest) -> HttpResponse:
    if "hide" in request.POST:
        ticked = [whole_number(text) or 0 for text in request.POST.getlist("member")]
        show_members(Player.objects.filter(pk__in=ticked), Shown.NONE)
        messages.success(request, _("Saved."))
        return redirect("members")
    public = Player.objects.filter(pk__in=PublicMember.objects.values("player")).alphabetical()
    context = {"public_members": public.values_list("pk", "name")}
    return _choose_then_preview(request, "ratings/members.html", context, MEMBER_COLUMNS, _members_preview)


@administrator_page
def national_lists(request: UserRequest) -> HttpResponse:
    if "delete" in request.POST:
        delete_national_list(request.POST["delete"][:3])
        messages.success(request, _("The list is deleted."))
        return redirect("national-lists")
    context = {"lists": NationalList.objects.annotate(size=Count("rows")).order_by("federation")}
    return _choose_then_preview(request, "ratings/national.html", context, NATIONAL_COLUMNS, _national_preview)


def _choose_then_preview(
    request: UserRequest,
    template: str,
    context: dict[str, Any],
    columns: Sequence[Column],
    show: Callable[[UserRequest, ListPreview], HttpResponse],
) -> HttpResponse:
    context["text"] = request.POST.get("text", "")
    if request.method == "POST":
        try:
            upload = posted_file(request, MAX_BYTES) or Upload("", context["text"].encode(errors="replace"))
            if not upload.name and not upload.data.strip():
                raise Refused(str(_("Choose a file, or paste some cells.")))
            return show(request, ListPreview(upload, request.POST, columns))
        except Refused as refusal:
            context["refusal"] = refusal
    return render(request, template, context)


def _members_preview(request: UserRequest, preview: ListPreview) -> HttpResponse:
    # A club's list is mostly imported again with names alone, so a namesake in the registry is proposed.
    choices = Choices(match_list(preview.people, request.user, {}), preview.answers, asking=True)
    shown = request.POST.get("public", "")
    if "add" in request.POST and preview.ready:
        try:
            if shown not in SHOWN:
                raise Refused(str(_("Choose who appears in public.")))
            count = len(import_members(request.user, choices, preview.found.extras, Shown(shown)))
        except Refused as refusal:
            preview.refusal = refusal
        else:
            messages.success(request, ngettext("Imported %d member.", "Imported %d members.", count) % count)
            return redirect("members")
    context = {
        "preview": preview,
        "choices": choices,
        "adding": len(choices.arriving) + len(choices.unanswered),
        "shown": shown,
        "options": SHOWN.items(),
        "table": _table(MemberTable, list(preview.rows(_who(preview, choices)))),
    }
    return render(request, "ratings/members.html", context)


def _who(preview: ListPreview, choices: Choices) -> dict[int, str]:
    html = {choice.match.person.line: cell.html for choice, cell in zip(choices, who_cells(choices), strict=True)}
    known = {choice.player.pk: choice.match.person for choice in choices if choice.player}
    for speed in Speed:
        stays = _("%s: has played here, and keeps this site’s rating.") % LISTS[list_code("own", speed)]
        for person in map(known.__getitem__, openings(known, speed)[1]):
            if stated_start(person, preview.found.extras.get(person.line, {}), speed)[0]:
                html[person.line] += f'<div class="quiet">{escape(stays)}</div>'
    return html


def _national_preview(request: UserRequest, preview: ListPreview) -> HttpResponse:
    typed = {"day": date.today()} | {
        name: request.POST[name] for name in NationalListForm.base_fields & request.POST.keys()
    }
    form = NationalListForm(request.POST if "add" in request.POST else None, initial=typed)
    if form.is_valid() and preview.ready:
        try:
            found = {"people": preview.people, "extras": preview.found.extras, "file_name": preview.upload.name}
            load_national_list(**form.cleaned_data, **found)  # type: ignore[arg-type]
        except Refused as refusal:
            preview.refusal = refusal
        else:
            messages.success(request, _("The list is loaded."))
            return redirect("national-lists")
    context = {"preview": preview, "list_form": form, "table": _table(NationalTable, list(preview.rows({})))}
    return render(request, "ratings/national.html", context)


def _table(kind: type[PeopleTable], rows: list[dict[str, Any]]) -> PeopleTable:
    """Three speeds make a wide table, so columns that the list does not fill are left out."""
    table = kind(rows)
    table.exclude = [name for name in kind.base_columns if not any(row.get(name) for row in rows)]
    return table
