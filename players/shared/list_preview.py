"""The preview of a list of people, whatever it is imported into: how it is read, and what the user says about that.

A view makes a ListPreview with its own Columns, includes players/list_preview.html in its form, and builds its table
from `rows()`. It may store `people` once the preview is `ready`.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.formats.columns import Column, Places, find_columns
from players.formats.entry_list import Decisions, Note, read_entry_list, text_of
from players.formats.sheets import Sheet, read_sheet, read_typed
from players.shared.files.text import CHOOSABLE_ENCODINGS
from players.shared.previews import Upload, encoding_help
from players.shared.refusals import Refused
from players.shared.tables import Cell, LeanTable, Markup, Name, Named, Number, Text

MISTAKES_LISTED = 12
VALUES_ASKED = 30  # of one column; one with more is no column of codes
_CELL = re.compile(r"cell-([0-9]{1,6})-([0-9]{1,3})")


class PeopleTable(LeanTable):
    """Subclasses add the columns of their own, which stand after the name."""

    line = Number(gettext_lazy("Line"), css="tight")
    name = Name(gettext_lazy("Name"))
    federation = Text(gettext_lazy("Fed"), css="wide", title=gettext_lazy("Federation"))
    club = Text(gettext_lazy("Club"), css="wide")
    born = Text(gettext_lazy("Born"), css="wide c")
    sex = Text(gettext_lazy("Sex"), css="wide")
    fide_id = Number(gettext_lazy("FIDE ID"), css="wide")
    who = Markup(gettext_lazy("On this site"), css="who")
    skip = Markup(gettext_lazy("Leave out"), css="skip-line")

    def __init__(self, rows: Sequence[Mapping[str, Any]]) -> None:
        own = [name for name in self.base_columns if name not in PeopleTable.base_columns]
        super().__init__(rows, sequence=("line", "name", *own, "..."))


class NoteGroup(NamedTuple):
    """Notes of one kind, so that fifty junk IDs do not bury one hidden row."""

    first: Note
    others: int


class ListPreview:
    def __init__(self, upload: Upload, posted: QueryDict, columns: Sequence[Column], typed: bool = False) -> None:
        """Text that is `typed` has a player to each line, unless it plainly has cells."""
        self.upload, self.columns = upload, columns
        self.refusal: Refused | None = None
        self.sheet = read_typed(upload.data.decode(errors="replace")) if typed else self._read_sheet(posted)
        # Columns and lines mean something else in another sheet, and so do cells in another encoding.
        self.layout = f"{self.sheet.encoding} {self.sheet.name}"
        self.answers = posted if posted.get("layout", self.layout) == self.layout else QueryDict()
        self.places = self._posted_places() if "layout" in self.answers else find_columns(self.sheet, columns)
        self._rows = {row.line: row for row in self.sheet.rows}
        self.decisions = self._decisions()
        self.found = read_entry_list(self.sheet, columns, self.places, self.decisions)
        self.people = [person for person in self.found.people if person.line not in self.decisions.left_out]
        self.shown = f"{self.layout} {sorted(self.places.items())}"
        # What is stored must be what was shown: after another choice of columns, the preview comes first.
        self.as_shown = posted.get("shown") == self.shown and not self.refusal

    @property
    def ready(self) -> bool:
        return self.as_shown and not self.found.mistakes

    def _read_sheet(self, posted: QueryDict) -> Sheet:
        encoding = posted.get("encoding") if self.upload.name else "utf_8"
        try:
            chosen = encoding if encoding in CHOOSABLE_ENCODINGS else None
            return read_sheet(self.upload.data, chosen, posted.get("sheet", ""))
        except Refused as refusal:
            if "carried" not in posted:
                raise
            # The choice of encoding or sheet is at fault, so the preview goes back to how it began.
            self.refusal = refusal
            return read_sheet(self.upload.data)

    def _posted_places(self) -> Places:
        if self.sheet.width == 1:
            return find_columns(self.sheet, self.columns)
        places = {str(place): place for place in range(self.sheet.width)}
        chosen = {column.key: self.answers.get(column.key, "") for column in self.columns}
        return {key: places[place] for key, place in chosen.items() if place in places}

    def _decisions(self) -> Decisions:
        answers, lines = self.answers, {str(line): line for line in self._rows}
        left_out, kept = ({lines[line] for line in answers.getlist(name) if line in lines} for name in ("skip", "keep"))
        corrections = {}
        for name in answers:
            if (cell := _CELL.fullmatch(name)) and cell[1] in lines and int(cell[2]) < self.sheet.width:
                line, place, text = lines[cell[1]], int(cell[2]), answers.get(name, "")[:500]
                if text != self._rows[line].cell(place)[:500]:
                    corrections[line, place] = text
        meanings = {
            (column.key, value): answers.get(name, "").strip()
            for column in self.columns
            if column.code and column.key in self.places
            for value in {row.cell(self.places[column.key]) for row in self.sheet.rows}
            if (name := _meaning_field(column, value)) in answers
        }
        day_first = {"day": True, "month": False}.get(answers.get("date_order", ""))
        decisions = Decisions(left_out, kept, corrections, meanings, day_first)
        if "empty_cells" in answers:
            mistakes = read_entry_list(self.sheet, self.columns, self.places, decisions).mistakes
            corrections |= {(note.line, note.place or 0): "" for note in self._emptiable(mistakes)}
        return decisions

    def _emptiable(self, mistakes: list[Note]) -> list[Note]:
        places = {self.places.get(column.key) for column in self.columns if column.essential} - {None}
        return [note for note in mistakes if note.place in places]

    @property
    def emptiable(self) -> int:
        return len(self._emptiable(self.found.mistakes))

    def form(self) -> forms.Form:
        """How the file is read. Everything starts as the reader's own guess."""
        sheet = self.sheet
        form = forms.Form(initial={"encoding": sheet.encoding, "sheet": sheet.name, **self.places})
        if len(sheet.names) > 1:
            form.fields["sheet"] = forms.ChoiceField(label=_("Sheet"), choices=[(name, name) for name in sheet.names])
        if sheet.encoding and self.upload.name:
            texts = [person.name for person in self.found.people]
            help_text = encoding_help(sheet.encoding, texts) or encoding_help(
                sheet.encoding, (cell for row in sheet.rows for cell in row.cells)
            )
            form.fields["encoding"] = forms.ChoiceField(
                label=_("Encoding"), choices=CHOOSABLE_ENCODINGS, help_text=escape(help_text)
            )
        filled = {place for row in sheet.rows for place, cell in enumerate(row.cells) if cell}
        choices = [
            ("", "–"),
            *((place, sheet.column_name(place)) for place in sorted({*filled, *self.places.values()})),
        ]
        for column in self.columns if sheet.width > 1 else ():
            if column.key in self.places or not column.rare:
                form.fields[column.key] = forms.ChoiceField(label=str(column.label), choices=choices, required=False)
        return form

    def meanings_form(self) -> forms.Form:
        """What the values mean that the reader does not know, or had to guess."""
        form = forms.Form(initial={"date_order": self.answers.get("date_order")})
        for column in self.columns:
            for value, guess in list(self.found.guesses.get(column.key, {}).items())[:VALUES_ASKED]:
                assert column.code
                options: dict[str, Any] = {
                    "label": _("%(fact)s: “%(value)s” means") % {"fact": column.label, "value": value[:30]},
                    "label_suffix": "",
                    "initial": self.decisions.meanings.get((column.key, value), guess),
                    "required": False,
                }
                choices = [("", _("Nothing")), *((code, str(label)) for code, label in column.code.options.items())]
                field = (
                    forms.ChoiceField(choices=choices, **options)
                    if choices[1:]
                    else forms.CharField(max_length=30, **options)
                )
                form.fields[_meaning_field(column, value)] = field
        if self.found.dates_ambiguous:
            orders = [("", _("Not known")), ("day", _("1 February")), ("month", _("January 2"))]
            label = _("A date like 01/02/2003 means")
            form.fields["date_order"] = forms.ChoiceField(label=label, label_suffix="", choices=orders, required=False)
        return form

    def listed_mistakes(self) -> list[tuple[Note, str]]:
        names = {person.line: person.name for person in self.found.people}
        return [(note, names.get(note.line, "")[:60]) for note in self.found.mistakes[:MISTAKES_LISTED]]

    def warning_groups(self) -> list[NoteGroup]:
        groups = defaultdict(list)
        for note in self.found.warnings:
            groups[(note.kind, note.place, note.column) if note.line else note.message].append(note)
        return [NoteGroup(notes[0], len(notes) - 1) for notes in groups.values()]

    def rows(self, who: Mapping[int, str]) -> Iterator[dict[str, Any]]:
        """For a PeopleTable. `who` has, by line, the HTML that stands above that line's notes."""
        notes, people = self._notes(), {person.line: person for person in self.found.people}
        leave_out, keep = _("Leave out line %d"), escape(_("It is a player"))
        sexes = {"w": _("Woman"), "m": _("Man")}
        for line in sorted({*people, *self.found.other_rows}):
            html = who.get(line, "") + notes.get(line, "")
            row: dict[str, Any] = {"attributes": f'id="line-{line}"', "line": line}
            if line in self.found.other_rows:
                html += f'<label class="tick">{_tick("keep", line, line in people)} {keep}</label>'
            if person := people.get(line):
                tick = _tick("skip", line, line in self.decisions.left_out, leave_out % line)
                row |= self.found.extras.get(line, {}) | {
                    "name": Named(person.name, title=person.title),
                    "rating": person.rating or None,
                    "federation": person.federation,
                    "club": person.club,
                    "born": person.birth_date or person.birth_year or None,
                    "sex": sexes.get(person.sex),
                    "fide_id": person.fide_id or None,
                    "skip": Cell("", tick),
                }
            else:
                row["name"] = Named(text_of(self._rows[line]))
            if not person or line in self.decisions.left_out:
                row["attributes"] += ' class="left-out"'
            yield row | {"who": Cell("", html)}

    def _notes(self) -> dict[int, str]:
        """By line: each note, and a box for each cell that a note is about or that has been corrected."""
        notes: dict[int, str] = defaultdict(str)
        cells = dict.fromkeys(self.decisions.corrections, False)
        for css, listed in (("quiet", self.found.warnings), ("down", self.found.mistakes)):
            for note in listed:
                notes[note.line] += f'<div class="{css}">{escape(str(note.message))}</div>'
                if note.place is not None and note.line:
                    cells[note.line, note.place] = css == "down"
        label = _("Correct line %(line)d, column %(place)d")
        for (line, place), wrong in cells.items():
            text = self.decisions.corrections.get((line, place), self._rows[line].cell(place)[:500])
            named = f'name="cell-{line}-{place}" id="cell-{line}-{place}" autocomplete="off"'
            named += ' aria-invalid="true"' * wrong
            described = escape(label % {"line": line, "place": place + 1})
            notes[line] += f'<input {named} value="{escape(text)}" aria-label="{described}">'
        return notes


def _tick(name: str, line: int, ticked: bool, label: str = "") -> str:
    labelled = f' aria-label="{escape(label)}"' if label else ""
    return f'<input type="checkbox" id="{name}-{line}" name="{name}" value="{line}"{labelled}{" checked" * ticked}>'


def _meaning_field(column: Column, value: str) -> str:
    """A cell may hold anything, and a field's name may not."""
    return f"{column.key}-{hashlib.sha256(value.encode()).hexdigest()[:8]}"
