"""Tie-breaks on the opponents' scores (8, 9), with the rules for unplayed rounds (15, 16)."""

from collections.abc import Mapping, Sequence

from tournaments.rules.crosstable import FORFEITS, PLAYED, POINT, REQUESTED_BYES, Outcome, Points, Turn
from tournaments.rules.tiebreaks.codes import TieBreak
from tournaments.rules.tiebreaks.field import Edition, Field
from tournaments.rules.tiebreaks.working import Basis, Faced, Working, Workings, cut_extremes, kept

VOLUNTARY = REQUESTED_BYES | {Outcome.FORFEIT_LOSS}  # 16.1.2
AT_THE_BOARD = PLAYED | {Outcome.PENDING}  # an adjourned game has a real opponent


def buchholz(field: Field, tiebreak: TieBreak) -> Workings:
    """8.1, and Fore Buchholz (8.3)."""
    low, high = tiebreak.low_cuts, tiebreak.high_cuts
    workings = {}
    for number, faced in _opposition(field, tiebreak).items():
        cut = cut_extremes(faced.scores, low, high, faced.voluntary)
        workings[number] = Working(sum(kept(faced.scores, cut)), faced.scores, cut, faced)
    return workings


def sonneborn_berger(field: Field, tiebreak: TieBreak) -> Workings:
    """9.1"""
    low = tiebreak.low_cuts
    workings = {}
    for number, faced in _opposition(field, tiebreak).items():
        terms = [
            None if score is None else score * earned for score, earned in zip(faced.scores, faced.earned, strict=True)
        ]
        cut = _least_significant(faced, low) if low else ()
        workings[number] = Working(sum(kept(terms, cut)), terms, cut, faced)
    return workings


def _least_significant(faced: Faced, count: int) -> list[int]:
    """The weakest opponent's product (14.1), or a voluntary unplayed round's if that is no smaller (16.5)."""
    left = sorted(
        (score, score * faced.earned[index], index) for index, score in enumerate(faced.scores) if score is not None
    )
    cut = []
    for _ in range(min(count, len(left))):
        unplayed = min((item for item in left if item[2] in faced.voluntary), key=lambda item: item[1], default=None)
        chosen = unplayed if unplayed and unplayed[1] >= left[0][1] else left[0]
        left.remove(chosen)
        cut.append(chosen[2])
    return cut


def koya(field: Field, tiebreak: TieBreak) -> Workings:
    """9.2. The maximum score leaves out the free rounds of an odd field."""
    games = field.rounds
    if field.all_play_all:
        games = max((sum([1 for turn in turns if turn.opponent]) for turns in field.turns.values()), default=0)
    limit = games * field.table.scoring.win + tiebreak.limit * POINT
    strong = {number for number, score in field.scores.items() if 2 * score >= limit}
    workings = {}
    for number, turns in field.turns.items():
        terms = [field.worth[turn.outcome] if turn.opponent in strong else None for turn in turns]
        workings[number] = Working(sum(kept(terms)), terms, limit=limit)
    return workings


def _opposition(field: Field, tiebreak: TieBreak) -> dict[int, Faced]:
    fore = tiebreak.name == "FB" and field.rounds >= field.table.rounds > 0
    forfeits_count = field.all_play_all or tiebreak.flag == "P"
    if (fore, forfeits_count) not in field.opposition:
        turns, scores, earned = field.turns, field.scores, field.earned
        if fore:
            draw = field.table.scoring.draw
            turns, scores, earned = dict(turns), dict(scores), dict(earned)
            for number, (*before, last) in field.turns.items():
                if last.opponent:
                    turns[number] = (*before, Turn(Outcome.DRAW, last.opponent))
                    scores[number] += draw - earned[number][-1]
                    earned[number] = [*earned[number][:-1], draw]
        field.opposition[fore, forfeits_count] = _faced(field, turns, scores, earned, forfeits_count)
    return field.opposition[fore, forfeits_count]


def _faced(
    field: Field,
    turns_of: Mapping[int, Sequence[Turn]],
    scores: Mapping[int, Points],
    earned: Mapping[int, Sequence[Points]],
    forfeits_count: bool,
) -> dict[int, Faced]:
    adjusted = scores
    if not field.all_play_all:
        adjusted = {number: scores[number] + _closing_byes_as_draws(field, turns) for number, turns in turns_of.items()}
    basis_of = {number: Basis.OPPONENT if adjusted[number] == scores[number] else Basis.ADJUSTED for number in scores}
    opposition = {}
    for number, turns in turns_of.items():
        values: list[int | None] = []
        bases, voluntary = [], []
        value: int | None
        for turn in turns:
            if turn.outcome in AT_THE_BOARD and turn.opponent:
                value, basis = adjusted[turn.opponent], basis_of[turn.opponent]
            elif forfeits_count and turn.outcome in FORFEITS and turn.opponent:
                value, basis = adjusted[turn.opponent], Basis.FORFEIT
            elif field.all_play_all:
                value, basis = None, Basis.FREE
            else:
                value, basis = _dummy(field, scores[number], adjusted.get(turn.opponent))
                if turn.outcome in VOLUNTARY:
                    voluntary.append(len(values))
            values.append(value)
            bases.append(basis)
        opposition[number] = Faced(values, bases, earned[number], voluntary)
    return opposition


def _closing_byes_as_draws(field: Field, turns: Sequence[Turn]) -> Points:
    """What a score gains, for the opponents, from requested byes with only voluntary rounds after them (16.3)."""
    gain = 0
    for turn in reversed(turns):
        if turn.outcome in REQUESTED_BYES:
            gain += field.table.scoring.draw - field.worth[turn.outcome]
        elif turn.outcome is not Outcome.FORFEIT_LOSS:
            break
    return gain


def _dummy(field: Field, own: Points, scheduled: Points | None) -> tuple[Points, Basis]:
    """The score of the opponent imagined for one's own unplayed round (16.4). The caps date from March 2026."""
    if field.edition is Edition.AUGUST_2024:
        return own, Basis.OWN_SCORE
    if scheduled is None:
        cap, basis = field.table.scoring.draw * field.rounds, Basis.CAPPED_BY_DRAWS
    else:
        cap, basis = scheduled, Basis.CAPPED_BY_OPPONENT
    return (cap, basis) if cap < own else (own, Basis.OWN_SCORE)
