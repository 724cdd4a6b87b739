"""The crosstable: round by round for a Swiss, and a grid for a round robin."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from players.shared.files.downloads import Value
from players.shared.tables import Cell, LeanTable, Markup, Name, Number, Text
from tournaments.models import Tournament
from tournaments.models.loading import published_competitors, published_crosstable
from tournaments.models.revisions import despite_results
from tournaments.rules.crosstable import Colour, Crosstable, Outcome, Player, Turn
from tournaments.rules.standings import Ranking
from tournaments.rules.teams.projection import team_table
from tournaments.rules.teams.rules import Score
from tournaments.tables import row_marks, standing_links
from tournaments.views.frames import framed_table_page
from tournaments.views.public import public_page
from tournaments.views.standings.ranked import (
    asked_ranking,
    idle_tiebreaks,
    ranking_context,
    result_marks,
    running_round,
    score_columns,
    tiebreak_columns,
    turn_marks,
)
from tournaments.views.teams.standings import team_cells

TEMPLATE = "tournaments/standings/crosstable.html"
Cells = Callable[[Player], Iterable[tuple[str, Cell]]]


class TurnWriter:
    """Writes a Turn as "12w1": the opponent's row, the colour and the result."""

    def __init__(self, table: Crosstable, row_of: Mapping[int, int]) -> None:
        self.marks, self.mark_of = {**result_marks(table.round_scoring), **table.structure.bye_marks}, turn_marks(table)
        self.row_of, self.bye = {number: str(row) for number, row in row_of.items()}, _("bye")
        self.letters = {
            Colour.WHITE: pgettext("letter for White", "w"),
            Colour.BLACK: pgettext("letter for Black", "b"),
            None: " ",
        }
        self.endings = {
            colour: {outcome: f"{escape(letter)}<b>{mark}</b>" for outcome, mark in self.marks.items()}
            for colour, letter in self.letters.items()
        }

    def cells(self, start_tag: str, turns: Sequence[Turn]) -> list[str]:
        row_of, endings = self.row_of, self.endings
        return [
            f"{start_tag}{row_of[turn.opponent]}{endings[turn.colour][turn.outcome]}"
            if turn.opponent and not turn.games and turn.points is None
            else start_tag + self._match_or_bye(turn)
            for turn in turns
        ]

    def _match_or_bye(self, turn: Turn) -> str:
        if turn.opponent:
            return f"{self.row_of[turn.opponent]}{escape(self.letters[turn.colour])}<b>{self.mark_of(turn)}</b>"
        return "·" if turn.outcome is Outcome.ZERO_BYE else f"{escape(self.bye)}<b>{self.marks[turn.outcome]}</b>"

    def plain(self, turn: Turn) -> Value:
        if turn.opponent:
            return f"{self.row_of[turn.opponent]}{self.letters[turn.colour]}{self.mark_of(turn)}"
        return None if turn.outcome is Outcome.ZERO_BYE else f"{self.bye} {self.marks[turn.outcome]}"


class RoundColumn(Text):
    """Its rows hold a player's turns under the key "turns"."""

    def __init__(self, number: int, css: str, writer: TurnWriter) -> None:
        super().__init__(_("Rd %d") % number, css=css, part=("turns", number - 1))
        self.writer = writer

    def cells(self, values: Sequence[Turn]) -> list[str]:
        return self.writer.cells(self.start_tag, values)

    def plain(self, value: Turn) -> Value:
        return self.writer.plain(value)


@public_page
def crosstable(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    ranking = asked_ranking(request, tournament)
    by_number = request.GET.get("order") == "number"

    def context() -> dict[str, Any]:
        grid = ranking.table.structure.all_play_all
        return ranking_context(tournament, ranking) | {"by_number": by_number, "grid": grid}

    table = crosstable_table(tournament, ranking, by_number, deciding_only="format" not in request.GET)
    name = f"{tournament.slug} crosstable"
    return framed_table_page(request, tournament, TEMPLATE, context, table, name, idle_tiebreaks(ranking))


def crosstable_table(
    tournament: Tournament, ranking: Ranking, by_number: bool = False, *, deciding_only: bool = False
) -> LeanTable:
    """Opponents go by the number in the first column, which follows the order. A running round is included."""
    table = published_crosstable(tournament) if running_round(tournament, ranking) else ranking.table
    if table.teams:  # A match is written as the game points made in it.
        table = team_table(table, Score.GAME_POINTS)
    shown = sorted(ranking, key=lambda standing: standing.player.number) if by_number or not ranking.round else ranking
    row_of = {each.player.number: each.player.number if by_number else row for row, each in enumerate(shown, 1)}

    grid = table.structure.all_play_all and table.rounds_paired > 0
    middle: list[tuple[str, Text]]
    people, players = _people(tournament, get_language()), table.players
    rows = [
        {
            "row": row,
            "points": standing.points,
            "score": standing.score,
            "rank": standing.rank or None,
            "turns": players[number].turns,
            "tiebreaks": standing.tiebreaks,
            **people[number],
        }
        for (number, row), standing in zip(row_of.items(), shown, strict=True)
    ]
    if grid:
        cells = _grid_cells(table, ranking.round)
        middle = [(f"cell{number}", Markup(str(row), css="c")) for number, row in row_of.items()]
        for number, row in zip(row_of, rows, strict=True):
            row.update(cells(players[number]))
    else:
        writer = TurnWriter(table, row_of)
        middle = [
            (f"cell{number}", RoundColumn(number, "n running" if number > ranking.round else "n", writer))
            for number in range(1, table.rounds_paired + 1)
        ]
    if table.of_teams:
        scores = team_cells(tournament, ranking)
        rows = [row | scores(standing.player) for row, standing in zip(rows, shown, strict=True)]
    columns: list[tuple[str, Text]] = [
        ("row", Number(_("No."), title=_("The number by which this table names the opponents"), css="tight")),
        ("name", Name(_("Team") if table.of_teams else _("Name"))),
        ("rating", Number(_("Rating"), css="wide")),
        *middle,
    ]
    if ranking.round:
        columns += [
            *score_columns(ranking),
            ("rank", Number(_("Rk"), title=_("Rank"))),
            *tiebreak_columns(ranking, lambda _index: "quiet", deciding_only),
        ]
    return LeanTable(rows, extra_columns=columns, attrs={"class": "crosstable grid" if grid else "crosstable"})


@despite_results
def _people(tournament: Tournament, _language: str | None) -> dict[int, dict[str, Any]]:
    """The cells that no result changes, by pairing number. They hold words, so each language has its own."""
    link, marks = standing_links(tournament), row_marks(tournament)
    return {
        number: {"attributes": marks[number], "name": link(player), "rating": player.rating or None}
        for number, player in published_competitors(tournament).players.items()
    }


def _grid_cells(table: Crosstable, rounds_counted: int) -> Cells:
    marks, mark_of = result_marks(table.scoring), turn_marks(table)

    def cells(player: Player) -> Iterable[tuple[str, Cell]]:
        found = {f"cell{player.number}": Cell("X", '<span class="self">✕</span>')}
        for number, _order, turn in player.games():
            mark = html = (marks[turn.outcome] if turn.points is None else mark_of(turn)) or "·"
            if player.struck_out or table.players[turn.opponent].struck_out:
                mark, html = f"({mark})", f"<s>{mark}</s>"
            elif number > rounds_counted:
                html = f'<span class="running">{mark}</span>'
            first = found.get(f"cell{turn.opponent}")
            found[f"cell{turn.opponent}"] = (
                Cell(f"{first.plain} {mark}", f"{first.html} {html}") if first else Cell(mark, html)
            )
        return found.items()

    return cells
