"""Tie-breaks on a player's own results (7)."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from tournaments.rules.crosstable import PLAYED, POINT, Colour, Outcome, Scoring, Turn
from tournaments.rules.tiebreaks.modifiers import Modifiers
from tournaments.rules.tiebreaks.opposition import VOLUNTARY
from tournaments.rules.tiebreaks.scoreboard import Scoreboard
from tournaments.rules.tiebreaks.working import Sums, Working, Workings


def _sums(scoreboard: Scoreboard, terms_of_each: Iterable[Sequence[int]]) -> Workings:
    return Sums(dict(zip(scoreboard.turns, terms_of_each, strict=True)))


def _count_games(scoreboard: Scoreboard, outcomes: Iterable[Outcome], colour: Colour | None = None) -> Workings:
    """For a team, its matches count if it goes by match points, and its boards if it goes by game points."""
    if not scoreboard.several_games and scoreboard.score != "GP":
        return _count_rounds(scoreboard, outcomes, colour)
    counted, by_round = frozenset(outcomes), scoreboard.boards if scoreboard.score == "GP" else scoreboard.games
    return _sums(
        scoreboard,
        (
            [sum([game.outcome in counted and colour in (None, game.colour) for game in games]) for games in rounds]
            for rounds in by_round.values()
        ),
    )


def _count_rounds(scoreboard: Scoreboard, outcomes: Iterable[Outcome], colour: Colour | None = None) -> Workings:
    counted = frozenset(outcomes)
    return _sums(
        scoreboard,
        (
            [1 if turn.outcome in counted and (colour is None or turn.colour is colour) else 0 for turn in turns]
            for turns in scoreboard.turns.values()
        ),
    )


def wins(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """7.1: games that brought a win's points, played or not."""
    worth = scoreboard.worth.per_game
    return _count_games(scoreboard, (outcome for outcome, points in worth.items() if points == worth[Outcome.WIN]))


def games_won(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """7.2"""
    return _count_games(scoreboard, [Outcome.WIN])


def games_with_black(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """7.3"""
    return _count_games(scoreboard, PLAYED, Colour.BLACK)


def wins_with_black(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """7.4"""
    return _count_games(scoreboard, [Outcome.WIN], Colour.BLACK)


def progressive_score(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """7.5. A cut removes the earliest totals (14.1)."""
    cut = range(min(modifiers.low_cuts, scoreboard.rounds))
    workings = {}
    for number, earned in scoreboard.earned.items():
        totals = list(accumulate(earned))
        for round_number, points in scoreboard.table.players[number].adjustments:
            totals = [total + points * (after >= round_number) for after, total in enumerate(totals, 1)]
        workings[number] = Working(sum(totals[len(cut) :]), totals, cut)
    return workings


def rounds_elected(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """7.6"""
    count = _count_games if scoreboard.score == "GP" else _count_rounds
    return count(scoreboard, set(Outcome) - VOLUNTARY)


def standard_points(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """7.7: a game is measured against the opponent's points, an unplayed round against a draw's."""

    if scoreboard.score == "GP":
        worth = Scoring().by_outcome()
        boards = scoreboard.boards.values()
        return _sums(scoreboard, ([sum([worth[game.outcome] for game in games]) for games in own] for own in boards))

    def standard(turn: Turn, index: int) -> int:
        if turn.outcome is Outcome.PENDING:
            return 0
        own = scoreboard.worth.of(turn)
        other = scoreboard.earned[turn.opponent][index] if turn.opponent and turn.played else scoreboard.scoring.draw
        return POINT if own > other else POINT // 2 if own == other else 0

    return _sums(
        scoreboard, ([standard(turn, index) for index, turn in enumerate(turns)] for turns in scoreboard.turns.values())
    )


def pairing_number(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """7.8"""
    return {number: Working(number) for number in scoreboard.turns}


def typed_value(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    return {number: Working(player.typed_tiebreak) for number, player in scoreboard.table.players.items()}
