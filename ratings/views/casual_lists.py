"""Adding many casual games, pasted or from a spreadsheet, by way of a preview."""

from datetime import date
from html import escape
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from players.formats.sheets import MAX_BYTES
from players.shared.access import UserRequest, organiser_page
from players.shared.files.text import CHOOSABLE_ENCODINGS
from players.shared.previews import Upload, encoding_help, posted_file, who_cells
from players.shared.refusals import Refused
from players.shared.tables import Cell, LeanTable, Markup, Name, Named, Number, Text
from ratings.actions.casual import check_day
from ratings.actions.casual_lists import NamedGames, add_listed_games
from ratings.casual_forms import DayAndListForm
from ratings.formats.casual_games import COLUMNS, find_places, read_game_sheet, read_games
from ratings.models.casual import RESULTS

MISTAKES_LISTED = 12


class GamesTable(LeanTable):
    line = Number(gettext_lazy("Line"), css="tight")
    game = Markup(gettext_lazy("Game"), css="name")
    result = Text(gettext_lazy("Result"), css="c tight strong")
    skip = Markup(gettext_lazy("Leave out"), css="skip-line")


class WhoTable(LeanTable):
    name = Name(gettext_lazy("Name in the list"))
    who = Markup(gettext_lazy("On this site"), css="who")


class GamesPreview:
    """How the list is read, with what the user has said about that."""

    def __init__(self, upload: Upload, posted: QueryDict, usual_day: date) -> None:
        encoding = posted.get("encoding") if upload.name else "utf_8"
        self.upload = upload
        self.sheet = sheet = read_game_sheet(
            upload.data, encoding if encoding in CHOOSABLE_ENCODINGS else None, posted.get("sheet", "")
        )
        # Columns and lines mean something else in another sheet.
        self.layout = f"{sheet.encoding} {sheet.name}"
        self.answers = answers = posted if posted.get("layout") == self.layout else QueryDict()
        numbers = {str(place): place for place in range(sheet.width)}
        chosen = {key: numbers[place] for key in COLUMNS if (place := answers.get(f"column-{key}")) in numbers}
        self.places = chosen if answers else find_places(sheet)
        self.order = answers.get("date_order", "")
        self.found = read_games(sheet, self.places, usual_day, {"day": True, "month": False}.get(self.order))
        self.left_out = set(answers.getlist("skip"))
        self.games = [game for game in self.found.games if str(game.line) not in self.left_out]
        self.mistakes = [each for each in self.found.others if each.mistake and str(each.line) not in self.left_out]
        self.undated = not any(row.cell(self.places.get("day")) for row in sheet.rows)
        # What is stored must be what was shown: after another choice of columns, the preview comes first.
        self.shown = f"{self.layout} {sorted(self.places.items())} {self.order} {usual_day}"

    def form(self) -> forms.Form:
        sheet = self.sheet
        columns = {f"column-{key}": place for key, place in self.places.items()}
        form = forms.Form(initial={"encoding": sheet.encoding, "sheet": sheet.name, "date_order": self.order} | columns)
        if len(sheet.names) > 1:
            form.fields["sheet"] = forms.ChoiceField(label=_("Sheet"), choices=[(name, name) for name in sheet.names])
        if sheet.encoding and self.upload.name:
            advice = escape(encoding_help(sheet.encoding, (cell for row in sheet.rows for cell in row.cells)))
            form.fields["encoding"] = forms.ChoiceField(
                label=_("Encoding"), choices=CHOOSABLE_ENCODINGS, help_text=advice
            )
        # Typed lines are given the columns' keys as their headings.
        worded = sheet._replace(headings=[str(COLUMNS.get(heading, heading)) for heading in sheet.headings])
        choices = [("", "–"), *((place, worded.column_name(place)) for place in range(sheet.width))]
        for key, label in COLUMNS.items():
            form.fields[f"column-{key}"] = forms.ChoiceField(label=str(label), choices=choices, required=False)
        if self.found.asks_order:
            orders = [("", _("Not known")), ("day", _("1 February")), ("month", _("January 2"))]
            question = _("A date like 01/02/2003 means")
            form.fields["date_order"] = forms.ChoiceField(
                label=question, label_suffix="", choices=orders, required=False
            )
        return form

    def table(self, stored: set[int]) -> GamesTable:
        rows: list[dict[str, Any]] = [
            {
                "line": game.line,
                "game": _cell(
                    f"{date_format(game.day, _('j M Y'))}: {game.white} – {game.black}",
                    _("Already entered.") if game.line in stored else "",
                ),
                "result": RESULTS[game.half_points],
            }
            for game in self.found.games
        ]
        rows += [
            {"line": each.line, "game": _cell(each.text, each.message, each.mistake)} for each in self.found.others
        ]
        no_games = stored | {each.line for each in self.found.others if not each.mistake}
        label = escape(_("Leave out line %d"))
        for row in rows:
            line, ticked = row["line"], str(row["line"]) in self.left_out
            row["attributes"] = f'id="line-{line}"' + ' class="left-out"' * (ticked or line in no_games)
            box = f'<input type="checkbox" id="skip-{line}" name="skip" value="{line}" aria-label="{label % line}"'
            row["skip"] = None if line in no_games else Cell("", f"{box}{' checked' * ticked}>")
        return GamesTable(sorted(rows, key=lambda row: row["line"]))


@organiser_page
def import_games(request: UserRequest) -> HttpResponse:
    form = DayAndListForm(request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {"form": form, "text": request.POST.get("text", "")}
    if form.is_valid():
        try:
            check_day(form.cleaned_data["day"])
            upload = posted_file(request, MAX_BYTES) or Upload("", context["text"].encode(errors="replace"))
            if not upload.name and not upload.data.strip():
                raise Refused(_("Choose a file, or paste some games."))
            return _preview(request, form, GamesPreview(upload, request.POST, form.cleaned_data["day"]))
        except Refused as refusal:
            context["refusal"] = refusal
    return render(request, "ratings/casual/choose.html", context)


def _preview(request: UserRequest, form: DayAndListForm, preview: GamesPreview) -> HttpResponse:
    rating_list, problem = form.cleaned_data["rating_list"], None
    if "add" in request.POST and request.POST.get("shown") != preview.shown:
        problem = _("The list was read again with your choices. Check it, then add the games.")
    elif "add" in request.POST and not preview.mistakes:
        try:
            added = add_listed_games(request.user, rating_list, preview.games, preview.answers)
        except Refused as refusal:
            problem = str(refusal)
        else:
            messages.success(request, ngettext("Added %d game.", "Added %d games.", added) % added)
            return redirect("casual-games")
    named = NamedGames(preview.games, request.user, rating_list, preview.answers)
    who = [{"name": Named(p.name), "who": cell} for p, cell in zip(named.people, who_cells(named.choices), strict=True)]
    context = {
        "form": form,
        "preview": preview,
        "problem": problem,
        "mistakes": preview.mistakes[:MISTAKES_LISTED],
        "named": named,
        "table": preview.table(named.stored),
        "who": WhoTable(who),
    }
    return render(request, "ratings/casual/preview.html", context)


def _cell(text: str, note: object, mistake: bool = False) -> Cell:
    below = f'<div class="{"down" if mistake else "quiet"}">{escape(str(note))}</div>' if note else ""
    return Cell(text, f'<span class="players">{escape(text)}</span>{below}')
