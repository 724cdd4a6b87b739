"""Tie-breaks on the boards on which a team made its game points (12)."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from players.shared.messages import Counted, Message
from tournaments.rules.crosstable import POINT, Points
from tournaments.rules.tiebreaks.encounter import Steps, places_among_tied
from tournaments.rules.tiebreaks.modifiers import Modifiers
from tournaments.rules.tiebreaks.scoreboard import Scoreboard
from tournaments.rules.tiebreaks.working import MiniTable, Working, Workings

ByBoard = Mapping[int, Sequence[Points]]
"""By team number, the game points on each board."""

Criteria = Callable[[ByBoard, int], Iterator[MiniTable]]
"""Given the number of boards too, it yields what to compare for as long as teams are level."""


def by_board_count(points: ByBoard, boards: int) -> Iterator[MiniTable]:
    yield _step({team: _count(own) for team, own in points.items()}, Message("Board count"), lower_first=True)


def by_top_boards(points: ByBoard, boards: int) -> Iterator[MiniTable]:
    for index in range(boards):
        yield _step({team: own[index] for team, own in points.items()}, Message("Board %(board)d", board=index + 1))


def without_bottom_boards(points: ByBoard, boards: int) -> Iterator[MiniTable]:
    for kept in range(boards - 1, 0, -1):
        heading = Counted("The top board", "The top %(count)d boards", count=kept)
        yield _step({team: sum(own[:kept]) for team, own in points.items()}, heading)


def board_count(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """12.1. Tied teams have no value unless they all have the same game points."""
    game_points, rounds = scoreboard.on("GP").scores, scoreboard.once(_points_by_round)
    workings = {}
    for group in scoreboard.tied_groups():
        applies = len({game_points[team] for team in group}) == 1
        for team in group:
            terms = list(map(_count, rounds[team]))
            workings[team] = Working(sum(terms), terms) if applies else Working(None)
    return workings


def top_board_results(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """12.2"""
    return _over_all_rounds(scoreboard, by_top_boards)


def bottom_board_elimination(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """12.3"""
    return _over_all_rounds(scoreboard, without_bottom_boards)


def order_by_own_match(
    scoreboard: Scoreboard, pair: Sequence[int], chain: Iterable[Criteria], forfeits_count: bool, steps: Steps
) -> list[Sequence[int]]:
    """13.3.2 looks only at what the two teams did against each other."""
    turns = enumerate(scoreboard.turns[pair[0]])
    met = [at for at, turn in turns if turn.opponent == pair[1] and (turn.played or forfeits_count)]
    if not met:
        return [pair]
    rounds, boards = scoreboard.once(_points_by_round), scoreboard.table.format.team_rules.boards
    points = {team: _added_up([rounds[team][at] for at in met], boards) for team in pair}
    return _order(pair, (step for criteria in chain for step in criteria(points, boards)), steps)


def _over_all_rounds(scoreboard: Scoreboard, criteria: Criteria) -> Workings:
    rounds, boards = scoreboard.once(_points_by_round), scoreboard.table.format.team_rules.boards

    def order(group: Sequence[int], steps: Steps) -> list[Sequence[int]]:
        return _order(group, criteria({team: _added_up(rounds[team], boards) for team in group}, boards), steps)

    return places_among_tied(scoreboard, order)


def _order(group: Sequence[int], tables: Iterable[MiniTable], steps: Steps) -> list[Sequence[int]]:
    parts = [group]
    for table in tables:
        finer: list[Sequence[int]] = []
        for part in parts:
            step = _step({team: table.scores[team] for team in part}, table.heading, table.lower_first)
            for team in part if len(part) > 1 else ():
                steps[team].append(step)
            by_score = sorted(part, key=table.scores.__getitem__, reverse=not table.lower_first)
            finer += [list(level) for _, level in groupby(by_score, table.scores.__getitem__)]
        parts = finer
    return parts


def _step(scores: Mapping[int, int], heading: Message | None, lower_first: bool = False) -> MiniTable:
    return MiniTable(scores, dict.fromkeys(scores, 0), POINT, heading, lower_first)


def _count(points: Sequence[Points]) -> int:
    return sum([board * made for board, made in enumerate(points, 1)])


def _added_up(rounds: Sequence[Sequence[Points]], boards: int) -> list[Points]:
    return [sum([points[index] for points in rounds]) for index in range(boards)]


def _points_by_round(scoreboard: Scoreboard) -> dict[int, list[list[Points]]]:
    """By team and round, the game points on each board."""
    worth = scoreboard.table.game_scoring.by_outcome()
    return {
        team: [[worth[game.outcome] for game in games] for games in rounds]
        for team, rounds in scoreboard.boards.items()
    }
