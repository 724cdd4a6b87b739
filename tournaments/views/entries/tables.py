"""The staff's lists of a tournament's entries."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.rules.names import sort_key
from players.shared.tables import Cell, LeanTable, Markup, Name, Named, Number, Text
from tournaments.models import Entry, Tournament

_FIELDS = (
    *("id", "number", "name", "title", "rating", "club", "federation", "fide_id", "birth_year"),
    *("checked_in", "no_show", "withdrawn_from", "expelled", "fixed_board"),
)


class EntryTable(LeanTable):
    number = Number(_("No."), title=_("Pairing number"), css="tight")
    player = Name(_("Name"))
    team_name = Text(_("Team"), css="quiet")
    rating = Number(_("Rating"))
    federation = Text(_("Fed."), title=_("Federation"), css="wide quiet")
    club = Text(_("Club"), css="wide quiet club")
    birth_year = Number(_("Born"), css="wide quiet")
    fide_id = Number(_("FIDE ID"), css="wide quiet")
    notes = Markup(_("Notes"))


class TickTable(LeanTable):
    tick = Markup(_("Name"), css="name tick")
    rating = Number(_("Rating"))
    birth_year = Number(_("Born"), css="wide quiet")
    club = Text(_("Club"), css="wide quiet club")
    notes = Markup(_("Notes"))
    payment = Markup(_("Paid"), css="tick fee")


def entry_rows(tournament: Tournament, entries: QuerySet[Entry] | None = None) -> list[dict[str, Any]]:
    """The players unless other entries are given: by pairing number, with those left out last."""
    link = entry_links(tournament)
    left_out, withdrawn, board = gettext("left out"), gettext("withdrawn"), gettext("board %d")
    leaves = gettext("leaves after round %d")
    listed = (tournament.entries if entries is None else entries).order_by("no_show", "number", "id")
    teams = {"team_name": F("roster_place__team__entry__name")} if tournament.for_teams else {}
    rows: list[dict[str, Any]] = [dict(row) for row in listed.values(*_FIELDS, **teams)]
    for row in rows:
        notes = [left_out] * row["no_show"]
        if row["expelled"]:
            notes.append(gettext("expelled"))
        elif first := row["withdrawn_from"]:
            notes.append(withdrawn if first <= tournament.progress.round + 1 else leaves % (first - 1))
        if row["fixed_board"]:
            notes.append(board % row["fixed_board"])
        row["notes"] = tags(notes)
        row["player"] = link(row["id"], row["name"], row["title"])
        for name in ("number", "rating", "club", "federation"):
            row[name] = row[name] or None
    return rows


def entry_links(tournament: Tournament) -> Callable[[int, str, str], Named]:
    entries = reverse("entries", args=[tournament.slug])
    return lambda entry_id, name, title: Named(name, f"{entries}{entry_id}/", title)


def tags(words: list[str]) -> Cell | None:
    return Cell(", ".join(words), " ".join(f'<span class="tag">{escape(w)}</span>' for w in words)) if words else None


def without_empty_columns(table: type[LeanTable], rows: list[dict[str, Any]], **options: Any) -> LeanTable:
    empty = [name for name in table.base_columns if all(row.get(name) is None for row in rows)]
    return table(rows, exclude=empty, **options)


def tick_table(rows: list[dict[str, Any]], ticked: Iterable[int | str]) -> LeanTable:
    """Everyone in alphabetical order, with a box that is posted as `entries`."""
    chosen = set(map(str, ticked))
    for row in rows:
        box = f'<input type="checkbox" name="entries" value="{row["id"]}"{" checked" * (str(row["id"]) in chosen)}>'
        row["tick"] = Cell(row["name"], f"<label>{box} {Named(row['name']).html()}</label>")
    return without_empty_columns(TickTable, sorted(rows, key=lambda row: sort_key(row["name"])), attrs={"id": "ticks"})
