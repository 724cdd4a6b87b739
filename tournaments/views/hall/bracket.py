"""A knockout's bracket, cut into parts that each fit a screen or half a sheet of paper."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from players.shared.messages import Message
from players.shared.tables import Named
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.rules.crosstable import Outcome, Player, Turn, points_text
from tournaments.rules.knockout.bracket import NOBODY, Bracket, Meeting
from tournaments.rules.knockout.match_rules import stage_name
from tournaments.rules.teams.projection import team_table
from tournaments.rules.teams.rules import Score
from tournaments.tables import card_links
from tournaments.views.public import public_page

ROUNDS_IN_A_PART = 4


class Side(NamedTuple):
    entry: int = 0
    seed: int = 0
    name: Named | None = None
    score: str = ""
    won: bool = False
    lost: bool = False
    bye: bool = False  # nobody will ever stand here, so the other side has a bye


class Box(NamedTuple):
    sides: tuple[Side, ...] = ()  # none for a place that the bracket does not use
    note: Message | str = ""

    @property
    def empty(self) -> bool:
        return not any(side.entry for side in self.sides)


class Column(NamedTuple):
    name: Message
    boxes: list[Box]

    @property
    def empty(self) -> bool:
        return all(box.empty for box in self.boxes)


class Part(NamedTuple):
    title: str  # none if it is the whole bracket
    first_round: int
    columns: list[Column]
    third_place: Box | None


@public_page
def bracket(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    playing = tournament.round_being_played
    # The parts in which play has got furthest come first, and those that it has not reached come last.
    parts = sorted(bracket_parts(tournament), key=lambda part: (part.first_round > playing, -part.first_round))
    return render(request, "tournaments/hall/bracket.html", {"tournament": tournament, "parts": parts})


def parts_in_play(tournament: Tournament) -> list[Part]:
    """For the projector, whose names lead nowhere."""
    playing, parts = tournament.round_being_played, bracket_parts(tournament, linked=False)
    return [part for part in parts if 0 <= playing - part.first_round < ROUNDS_IN_A_PART]


def bracket_parts(tournament: Tournament, *, linked: bool = True) -> list[Part]:
    """There are none before round 1 is published, since the draw is not public until then."""
    table = published_crosstable(tournament)
    if not (table.structure.eliminates and table.rounds_paired):
        return []
    tree = Bracket(team_table(table, Score.GAME_POINTS) if table.teams else table)
    return list(_Drawing(tree, card_links(tournament) if linked else _unlinked).parts())


def _unlinked(player: Player) -> Named:
    return Named(player.name, "", player.title)


class _Drawing:
    def __init__(self, tree: Bracket, link: Callable[[Player], Named]) -> None:
        self.tree, self.link, self.worth = tree, link, tree.table.worth

    def parts(self) -> Iterator[Part]:
        tree, rounds = self.tree, len(self.tree.rounds)
        for first in range(1, rounds + 1, ROUNDS_IN_A_PART):
            last = min(first + ROUNDS_IN_A_PART - 1, rounds)
            ends = tree.from_the_top(last)
            for place, end in enumerate(ends, 1):
                columns, meetings = [], [end]
                for number in range(last, first - 1, -1):
                    columns.append(Column(tree.name(number), list(map(self._box, meetings))))
                    meetings = [feeder for each in meetings for feeder in each.feeders or (NOBODY, NOBODY)]
                third = self._box(tree.third_place) if end is tree.final and tree.third_place else None
                yield Part(self._title(first, last, place, len(ends)), first, columns[::-1], third)

    def _title(self, first: int, last: int, place: int, parts: int) -> str:
        if parts == 1:
            return _("The last rounds") if first > 1 else ""
        numbers = {"first": first, "last": last, "place": place, "parts": parts}
        return _("Rounds %(first)d to %(last)d, part %(place)d of %(parts)d") % numbers

    def _box(self, meeting: Meeting) -> Box:
        if meeting is NOBODY:
            return Box()
        turns = [self.tree.turn(side, meeting.round) for side in meeting.sides] if self.tree.seated(meeting) else []
        scores = [self._score(turn) for turn in turns] or ["", ""]
        return Box(tuple(map(self._side, [meeting] * 2, meeting.sides, scores)), _note(turns, self.tree.table.of_teams))

    def _side(self, meeting: Meeting, number: int, score: str) -> Side:
        if not number:
            return Side(bye=bool(meeting.winner))
        player, won = self.tree.table.players[number], number == meeting.winner
        return Side(player.id, number, self.link(player), score, won, not (won or meeting.undecided))

    def _score(self, turn: Turn) -> str:
        if all(game.outcome is Outcome.PENDING for game in turn.each_game):
            return ""
        forfeits = {Outcome.FORFEIT_WIN: "+", Outcome.FORFEIT_LOSS: "−"}
        return forfeits.get(turn.outcome) or points_text(self.worth.of(turn))


def _note(turns: list[Turn], of_teams: bool) -> Message | str:
    """Where an open match is being played, or what decided one that its regular games did not."""
    if not turns:
        return ""
    if ruling := turns[0].ruling or turns[1].ruling:
        return ruling
    turn = turns[0]
    stage = stage_name(turn.each_game[-1].stage)
    if turn.outcome is not Outcome.PENDING:
        return stage
    place = _("Table %d") if of_teams else _("Board %d")
    where = _("Postponed") if turn.is_postponed else place % turn.board
    return f"{where} · {stage}" if stage else where
