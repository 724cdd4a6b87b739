"""How an entry list is to be read. Everything starts as the reader's own guess."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from players.formats.columns import Column, Columns
from players.formats.sheets import Sheet
from players.shared.files.text import CHOOSABLE_ENCODINGS

LABELS = {
    Column.NAME: _("Name or surname"),
    Column.GIVEN_NAME: _("Given name"),
    Column.RATING: _("Rating"),
    Column.SECOND_RATING: _("Fallback rating"),
    Column.TITLE: _("Title"),
    Column.FIDE_ID: _("FIDE ID"),
    Column.FEDERATION: _("Federation"),
    Column.CLUB: _("Club"),
    Column.BIRTH: _("Born"),
    Column.SEX: _("Sex"),
}


def layout(sheet: Sheet) -> str:
    """Chosen columns hold for one sheet in one encoding."""
    return f"{sheet.encoding} {sheet.name}"


def posted_columns(posted: Mapping[str, Any], sheet: Sheet) -> Columns | None:
    if sheet.width == 1 or posted.get("layout") != layout(sheet):
        return None
    places = {str(place): place for place in range(sheet.width)}
    return {column: places[posted[column]] for column in Column if posted.get(column) in places}


def reading_form(sheet: Sheet, columns: Columns, pasted: bool) -> forms.Form:
    places = {column.value: place for column, place in columns.items()}
    form = forms.Form(initial={"encoding": sheet.encoding, "sheet": sheet.name, "layout": layout(sheet), **places})
    form.fields["layout"] = forms.CharField(widget=forms.HiddenInput)
    if len(sheet.names) > 1:
        form.fields["sheet"] = forms.ChoiceField(label=_("Sheet"), choices=[(name, name) for name in sheet.names])
    if sheet.encoding and not pasted:
        form.fields["encoding"] = forms.ChoiceField(label=_("Encoding"), choices=CHOOSABLE_ENCODINGS)
    choices = [("", "–"), *((str(place), _column_label(sheet, place)) for place in range(sheet.width))]
    for column, label in LABELS.items() if sheet.width > 1 else ():
        form.fields[column] = forms.ChoiceField(label=label, choices=choices, required=False)
    return form


def _column_label(sheet: Sheet, place: int) -> str:
    if place < len(sheet.headings) and sheet.headings[place]:
        return f"{place + 1}: {sheet.headings[place][:30]}"
    example = next(filter(None, (row.cell(place) for row in sheet.rows[:50])), "")
    return f"{place + 1}: {example[:24]}…"
