"""The crosstable: round by round for a Swiss, and a grid for a round robin."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.html import escape
from django.utils.translation import gettext as _

from players.shared.tables import Cell, LeanTable, Markup, Name, Number, Text, table_page
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.rules.crosstable import Colour, Crosstable, Outcome, Player
from tournaments.rules.standings import Ranking
from tournaments.tables import Score, card_links
from tournaments.views.public import public_page
from tournaments.views.standings.ranked import (
    asked_ranking,
    ranking_context,
    result_marks,
    running_round,
    tiebreak_cells,
    tiebreak_columns,
)

Cells = Callable[[Player], dict[str, Cell]]


@public_page
def crosstable(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    ranking = asked_ranking(request, tournament)
    by_number = request.GET.get("order") == "number"
    context = ranking_context(tournament, ranking) | {
        "by_number": by_number,
        "grid": ranking.table.structure.all_play_all,
    }
    table = crosstable_table(tournament, ranking, by_number)
    return table_page(request, "tournaments/standings/crosstable.html", context, table, f"{tournament.slug} crosstable")


def crosstable_table(tournament: Tournament, ranking: Ranking, by_number: bool = False) -> LeanTable:
    """Opponents go by the number in the first column, which follows the order. A running round is included."""
    table = published_crosstable(tournament) if running_round(tournament, ranking) else ranking.table
    shown = sorted(ranking, key=lambda standing: standing.player.number) if by_number or not ranking.round else ranking
    row_of = {each.player.number: each.player.number if by_number else row for row, each in enumerate(shown, 1)}

    grid = table.structure.all_play_all and table.rounds_paired > 0
    if grid:
        cells = _grid_cells(table, ranking.round)
        middle = [(f"cell{number}", Markup(str(row), css="c")) for number, row in row_of.items()]
    else:
        cells = _round_cells(table, row_of)
        middle = [
            (f"cell{number}", Markup(_("Rd %d") % number, css="n running" if number > ranking.round else "n"))
            for number in range(1, table.rounds_paired + 1)
        ]
    link = card_links(tournament)
    rows: list[dict[str, Any]] = [
        {
            "attributes": f'data-entry="{standing.player.id}"',
            "row": row_of[standing.player.number],
            "name": link(standing.player),
            "rating": standing.player.rating or None,
            **cells(table.players[standing.player.number]),
            "points": standing.points,
            "rank": standing.rank or None,
            **tiebreak_cells(standing),
        }
        for standing in shown
    ]
    columns: list[tuple[str, Text]] = [
        ("row", Number(_("No."), title=_("The number by which this table names the player"), css="tight")),
        ("name", Name(_("Name"))),
        ("rating", Number(_("Rating"), css="wide")),
        *middle,
    ]
    if ranking.round:
        columns += [
            ("points", Score(_("Pts"), title=_("Points"), css="strong")),
            ("rank", Number(_("Rk"), title=_("Rank"))),
            *tiebreak_columns(ranking, lambda _index: "quiet"),
        ]
    return LeanTable(rows, extra_columns=columns, attrs={"class": "crosstable grid" if grid else "crosstable"})


def _round_cells(table: Crosstable, row_of: Mapping[int, int]) -> Cells:
    marks, bye = result_marks(table.scoring), escape(_("bye"))
    letters = {Colour.WHITE: escape(_("w")), Colour.BLACK: escape(_("b")), None: " "}
    names = [f"cell{number}" for number in range(1, table.rounds_paired + 1)]

    @cache
    def cell(outcome: Outcome, opponent: int, colour: Colour | None) -> Cell:
        mark = marks[outcome]
        if opponent:
            row, letter = row_of[opponent], letters[colour]
            return Cell(f"{row}{letter}{mark}", f"{row}{letter}<b>{mark}</b>")
        return Cell(None, "·") if outcome is Outcome.ZERO_BYE else Cell(f"{bye} {mark}", f"{bye}<b>{mark}</b>")

    return lambda player: {name: cell(*turn[:3]) for name, turn in zip(names, player.turns, strict=True)}


def _grid_cells(table: Crosstable, rounds_counted: int) -> Cells:
    marks = result_marks(table.scoring)

    def cells(player: Player) -> dict[str, Cell]:
        found = {f"cell{player.number}": Cell("X", '<span class="self">✕</span>')}
        for number, turn in enumerate(player.turns, 1):
            if not turn.opponent:
                continue
            mark = html = marks[turn.outcome] or "·"
            if player.struck_out or table.players[turn.opponent].struck_out:
                mark, html = f"({mark})", f"<s>{mark}</s>"
            elif number > rounds_counted:
                html = f'<span class="running">{mark}</span>'
            first = found.get(f"cell{turn.opponent}")
            found[f"cell{turn.opponent}"] = (
                Cell(f"{first.plain} {mark}", f"{first.html} {html}") if first else Cell(mark, html)
            )
        return found

    return cells
