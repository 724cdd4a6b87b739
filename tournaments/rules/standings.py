"""The ranking: the score, then each tie-break among those still tied, then a play-off or lots (C.07 art. 4.2)."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise, repeat, takewhile
from math import inf
from operator import ne
from typing import NamedTuple

from tournaments.rules.crosstable import Crosstable, Player, Points
from tournaments.rules.format import SWISS
from tournaments.rules.structures.tally import Tally
from tournaments.rules.tiebreaks.codes import TieBreak, choose
from tournaments.rules.tiebreaks.column import Column, work_out
from tournaments.rules.tiebreaks.edition import Edition
from tournaments.rules.tiebreaks.scoreboard import Scoreboard
from tournaments.rules.tiebreaks.working import values_of


class Standing(NamedTuple):
    rank: int  # shared by players who are still tied; 0 for one who is expelled, or struck out of a round robin
    player: Player
    points: Points
    tiebreaks: tuple[int | None, ...]  # one for each of the ranking's columns, whose `text` writes it
    score: int  # what the structure ranks by, which the ranking's `tally` writes; in most formats the points


class Gap(NamedTuple):
    """What puts one player above another."""

    level_on: Sequence[Column]
    by_points: bool = False
    by_column: Column | None = None
    by_play_off: bool = False


class Ranking(list[Standing]):
    """The standings, best first, together with the calculation behind them."""

    table: Crosstable  # the rounds that were counted
    tally: Tally
    edition: Edition
    chosen: tuple[TieBreak, ...]
    columns: tuple[Column, ...]  # the chosen ones that apply
    dropped: tuple[TieBreak, ...]  # left out because some player has no rating (art. 10)
    played_off: dict[int, int]  # by pairing number, the places from play-offs that go before the tie-breaks

    @property
    def round(self) -> int:
        return self.table.rounds_paired

    @cached_property
    def index_of_entry(self) -> dict[int, int]:
        """Where each stored entry stands in this list."""
        return {standing.player.id: index for index, standing in enumerate(self)}

    @cached_property
    def deciding(self) -> set[int]:
        """The indexes of the columns that put somebody above somebody else."""
        found, place = set(), self.played_off.get
        for one, other in pairwise(self):
            tied = one.score == other.score and one.tiebreaks != other.tiebreaks and other.rank
            if tied and place(one.player.number) == place(other.player.number):
                found.add(list(map(ne, one.tiebreaks, other.tiebreaks)).index(True))
        return found

    @property
    def took_part(self) -> list[Standing]:
        """Those who are ranked and have had an opponent."""
        return [each for each in self if each.rank and any(turn.opponent for turn in each.player.turns)]

    def texts(self, standing: Standing) -> list[str]:
        return [each.text(value) for each, value in zip(self.columns, standing.tiebreaks, strict=True)]

    def gap(self, one: Standing, other: Standing) -> Gap:
        if one.score != other.score:
            return Gap((), by_points=True)
        if self.played_off.get(one.player.number) != self.played_off.get(other.player.number):
            return Gap((), by_play_off=True)
        level = len(list(takewhile(lambda two: two[0] == two[1], zip(one.tiebreaks, other.tiebreaks, strict=True))))
        if level < len(self.columns):
            return Gap(self.columns[:level], by_column=self.columns[level])
        return Gap(self.columns, by_play_off=one.rank != other.rank)

    def level_on_points(self) -> list[list[Standing]]:
        return self._ties(lambda each: each.score)

    def unbroken_ties(self) -> list[list[Standing]]:
        """The groups that no tie-break separates, whether or not a play-off or lots have ordered them since."""
        return self._ties(lambda each: (each.score, self.played_off.get(each.player.number), each.tiebreaks))

    def _ties(self, key: Callable[[Standing], Hashable]) -> list[list[Standing]]:
        groups: dict[Hashable, list[Standing]] = {}
        for standing in self:
            if standing.rank:
                groups.setdefault(key(standing), []).append(standing)
        return [group for group in groups.values() if len(group) > 1]


def rank(
    table: Crosstable, tiebreaks: Iterable[str] = (), *, after: int | None = None, edition: Edition | None = None
) -> Ranking:
    """The standings after a round, by default the last complete one and by the tournament's own list and edition."""
    ranking = Ranking()
    if table.teams and not table.of_teams:  # The event's own list is for its teams, and these are its players.
        ranking.chosen = chosen = choose(tuple(tiebreaks) or ("PTS",), SWISS.structure)
    else:
        ranking.chosen = chosen = choose(tuple(tiebreaks) or table.tiebreaks, table.structure)
    ranking.table = table = table.after(table.rounds_complete if after is None else after)
    ranking.edition = edition or Edition.on(table.details.start)
    scoreboard = Scoreboard(table.without_struck_out(), ranking.edition)
    ranking.tally = tally = scoreboard.tally
    by_ratings = table.rating_tiebreaks_apply
    ranking.dropped = tuple(each for each in chosen if each.definition.needs_ratings and not by_ratings)

    keys = scoreboard.sort_keys
    ranking.played_off = _places_in_force(scoreboard, {n: p.play_off_on_points for n, p in table.players.items()})
    columns, values = [], []
    for tiebreak in chosen:
        if tiebreak not in ranking.dropped:
            columns.append(work_out(tiebreak, scoreboard))
            values.append(values_of(columns[-1].workings))
            sign = 1 if tiebreak.lower_first else -1
            for number, value in values[-1].items():
                keys[number].append(inf if value is None else sign * value)
    # It goes in only now, so that a play-off changes no tie-break's value.
    for number, place in ranking.played_off.items():
        keys[number].insert(1, place)
    for number, place in _places_in_force(scoreboard, {n: p.play_off for n, p in table.players.items()}).items():
        keys[number].append(place)
    ranking.columns = tuple(columns)

    order = sorted(keys, key=keys.__getitem__)
    values_of_each = zip(*(map(each.__getitem__, order) for each in values), strict=True) if columns else repeat(())
    previous, shared = None, 0
    for place, (number, own_values) in enumerate(zip(order, values_of_each, strict=False), 1):
        if keys[number] != previous:
            previous, shared = keys[number], place
        points, score = scoreboard.scores[number], tally.scores[number]
        if (player := table.players[number]).expelled:
            ranking.append(Standing(0, player, points, (None,) * len(columns), score))
        else:
            ranking.append(Standing(shared, player, points, own_values, score))
    if len(keys) < len(table.players):
        leavers = [(table.players[number], score) for number, score in table.scores().items() if number not in keys]
        ranking += [Standing(0, player, score, (None,) * len(columns), score) for player, score in leavers]
    return ranking


def _places_in_force(scoreboard: Scoreboard, recorded: Mapping[int, int]) -> dict[int, int]:
    """The recorded places of those who are tied so far.

    If a correction has since changed who is in a tie, the places no longer fit it and are ignored.
    """
    in_force: dict[int, int] = {}
    if any(recorded.values()):
        for group in scoreboard.tied_groups():
            places = [recorded[number] for number in group]
            if len(group) > 1 and places == shared_places(places):
                in_force.update(zip(group, places, strict=True))
    return in_force


def status_of(player: Player) -> str:
    """Why they no longer play, or empty."""
    return "expelled" if player.expelled else "withdrawn" if player.withdrawn_from else ""


def own_ranks(standings: Sequence[Standing]) -> list[int]:
    """Ranks within a selection from the standings. Those who share a rank overall share one here."""
    first_place: dict[int, int] = {0: 0}
    return [first_place.setdefault(standing.rank, place) for place, standing in enumerate(standings, 1)]


def shared_places(order: Sequence[int]) -> list[int]:
    """Any numbers as places, the lowest first: 5, 9, 5 becomes 1, 3, 1."""
    ascending = sorted(order)
    return [bisect_left(ascending, number) + 1 for number in order]
