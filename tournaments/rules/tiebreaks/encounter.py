"""Direct encounter (6). It orders a tied group; it is not a number that a player owns."""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import lcm

from tournaments.rules.crosstable import FORFEITS, PLAYED, POINT
from tournaments.rules.tiebreaks.modifiers import FORFEITS_COUNT, SCORES, Modifiers
from tournaments.rules.tiebreaks.scoreboard import Scoreboard
from tournaments.rules.tiebreaks.working import MiniTable, Working, Workings

Steps = dict[int, list[MiniTable]]
"""By pairing number, the comparisons in which someone took part."""


def direct_encounter(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    forfeits_count = scoreboard.all_play_all or modifiers.flag == FORFEITS_COUNT
    return places_among_tied(
        scoreboard, lambda group, steps: order_by_encounter(scoreboard, group, forfeits_count, steps)
    )


def places_among_tied(scoreboard: Scoreboard, order: Callable[[Sequence[int], Steps], list[Sequence[int]]]) -> Workings:
    """A competitor's value is their place within the tied group, or 0 where `order` separates nobody in it."""
    workings = dict.fromkeys(scoreboard.turns, Working(0))
    for group in scoreboard.tied_groups():
        if len(group) == 1:
            continue
        steps: Steps = {number: [] for number in group}
        parts = order(group, steps)
        place = 1
        for part in parts:
            for number in part:
                workings[number] = Working(place if len(parts) > 1 else 0, steps=steps[number])
            place += len(part)
    return workings


def order_by_encounter(
    scoreboard: Scoreboard, group: Sequence[int], forfeits_count: bool, steps: Steps
) -> list[Sequence[int]]:
    if len(group) == 1:
        return [group]
    table = _mini_table(scoreboard, group, forfeits_count)
    if table not in steps[group[0]]:  # Extended direct encounter can come back to a group.
        for number in group:
            steps[number].append(table)
    by_score = sorted(group, key=table.scores.__getitem__, reverse=True)
    # An unfinished round robin goes by the games so far.
    if scoreboard.all_play_all or not any(table.missing.values()):  # 6.2
        parts = [list(level) for _, level in groupby(by_score, table.scores.__getitem__)]
    else:  # 6.3
        placed = _certain_leaders(table, by_score, scoreboard.scoring.win * table.unit // POINT)
        parts = [[number] for number in by_score[:placed]] + [by_score[placed:]]
    if len(parts) == 1:
        return [group]
    return [ordered for part in parts for ordered in order_by_encounter(scoreboard, part, forfeits_count, steps)]


def _certain_leaders(table: MiniTable, by_score: Sequence[int], win: int) -> int:
    """How many, from the top, stay ahead of all below them however the missing games might have ended."""
    for place, leader in enumerate(by_score):
        score = table.scores[leader]
        if any(table.scores[rival] + win * table.missing[rival] >= score for rival in by_score[place + 1 :]):
            return place
    return len(by_score) - 1


def _mini_table(scoreboard: Scoreboard, group: Sequence[int], forfeits_count: bool) -> MiniTable:
    """6.1. Repeated games count as their average (6.1.2). Scores are scaled up to keep that a whole number."""
    games = PLAYED | FORFEITS if forfeits_count else PLAYED
    members = set(group)
    results: dict[int, dict[int, list[int]]] = {}
    scale = 1
    for number in group:
        against = results[number] = {}
        for turn in scoreboard.turns[number]:
            if turn.opponent in members and turn.outcome in games:
                against.setdefault(turn.opponent, []).append(scoreboard.worth.of(turn))
                scale = lcm(scale, len(against[turn.opponent]))
    return MiniTable(
        {number: sum([sum(met) * scale // len(met) for met in results[number].values()]) for number in group},
        {number: len(group) - 1 - len(results[number]) for number in group},
        POINT * scale,
        SCORES.get(scoreboard.score),
    )
