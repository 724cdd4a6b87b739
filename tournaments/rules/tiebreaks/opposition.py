"""Tie-breaks on the opponents' scores (8, 9), with the rules for unplayed rounds (15, 16)."""

from collections.abc import Mapping, Sequence

from tournaments.rules.crosstable import FORFEITS, PLAYED, POINT, REQUESTED_BYES, Outcome, Points, Turn
from tournaments.rules.tiebreaks.edition import Edition
from tournaments.rules.tiebreaks.modifiers import BY_FORE_BUCHHOLZ, FORFEITS_COUNT, UNMODIFIED, Modifiers
from tournaments.rules.tiebreaks.scoreboard import Scoreboard
from tournaments.rules.tiebreaks.working import (
    Basis,
    Opposition,
    Sums,
    Working,
    Workings,
    cut_extremes,
    exact_mean_scale,
    mean_of_opponents,
    total,
)

VOLUNTARY = REQUESTED_BYES | {Outcome.FORFEIT_LOSS}  # 16.1.2
AT_THE_BOARD = PLAYED | {Outcome.PENDING}  # an adjourned game has a real opponent


def buchholz(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """8.1"""
    return _scores_added_up(faced_by_each(scoreboard, modifiers), modifiers)


def average_buchholz(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """8.2"""
    source = scoreboard.once(fore_buchholz if modifiers.flag == BY_FORE_BUCHHOLZ else buchholz, UNMODIFIED)
    return mean_of_opponents(source, scoreboard.met, exact_mean_scale(scoreboard.rounds))


def fore_buchholz(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """8.3. Before the final round it is plain Buchholz."""
    final_round_drawn = scoreboard.rounds >= scoreboard.table.rounds > 0
    return _scores_added_up(faced_by_each(scoreboard, modifiers, final_round_drawn), modifiers)


def _scores_added_up(opposition: Mapping[int, Opposition], modifiers: Modifiers) -> Workings:
    low, high = modifiers.low_cuts, modifiers.high_cuts
    cuts = {n: cut_extremes(faced.scores, low, high, faced.voluntary) for n, faced in opposition.items() if low}
    return Sums({number: faced.scores for number, faced in opposition.items()}, cuts, opposition)


def sonneborn_berger(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """9.1"""
    return products_added_up(faced_by_each(scoreboard, modifiers), modifiers)


def products_added_up(opposition: Mapping[int, Opposition], modifiers: Modifiers) -> Workings:
    low = modifiers.low_cuts
    terms = {
        number: [score and score * earned for score, earned in zip(faced.scores, faced.earned, strict=True)]
        for number, faced in opposition.items()
    }
    return Sums(terms, {n: _least_significant(faced, low) for n, faced in opposition.items() if low}, opposition)


def _least_significant(faced: Opposition, count: int) -> list[int]:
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


def koya(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """9.2. The maximum score leaves out the free rounds of an odd field."""
    games = scoreboard.rounds
    if scoreboard.all_play_all:
        games = max((sum([1 for turn in turns if turn.opponent]) for turns in scoreboard.turns.values()), default=0)
    limit = games * scoreboard.scoring.win + modifiers.limit * POINT
    strong = {number for number, score in scoreboard.scores.items() if 2 * score >= limit}
    workings = {}
    for number, turns in scoreboard.turns.items():
        terms = [scoreboard.worth.of(turn) if turn.opponent in strong else None for turn in turns]
        workings[number] = Working(total(terms), terms, limit=limit)
    return workings


def faced_by_each(
    scoreboard: Scoreboard, modifiers: Modifiers, final_round_drawn: bool = False
) -> dict[int, Opposition]:
    forfeits_count = scoreboard.all_play_all or modifiers.flag == FORFEITS_COUNT
    return scoreboard.once(_opposition_of_each, forfeits_count, final_round_drawn)


def _opposition_of_each(scoreboard: Scoreboard, forfeits_count: bool, final_round_drawn: bool) -> dict[int, Opposition]:
    turns_of, scores, earned = scoreboard.turns, scoreboard.scores, scoreboard.earned
    if final_round_drawn:
        turns_of, scores, earned = _with_final_round_drawn(scoreboard)
    gains = {
        number: gain
        for number, turns in turns_of.items()
        if turns and turns[-1].outcome in VOLUNTARY and not scoreboard.all_play_all
        if (gain := _closing_byes_as_draws(scoreboard, turns))
    }
    adjusted = {**scores, **{number: scores[number] + gain for number, gain in gains.items()}}
    opposition, score_of = {}, adjusted.get
    for number, turns in turns_of.items():
        # Nearly every round is a game at the board, so all are taken as such and the few others put right.
        opponents = [turn.opponent if turn.outcome in AT_THE_BOARD else 0 for turn in turns]
        values, unplayed, voluntary = list(map(score_of, opponents)), {}, []
        for index, turn in enumerate(turns) if 0 in opponents else ():
            if opponents[index]:
                continue
            if forfeits_count and turn.outcome in FORFEITS and turn.opponent:
                values[index], unplayed[index] = adjusted[turn.opponent], Basis.FORFEIT
            elif scoreboard.all_play_all:
                unplayed[index] = Basis.FREE
            else:
                values[index], unplayed[index] = _dummy(scoreboard, scores[number], score_of(turn.opponent))
                if turn.outcome in VOLUNTARY:
                    voluntary.append(index)
        faced = Opposition(values, earned[number], voluntary, final_round_drawn, opponents, gains, unplayed)
        opposition[number] = faced
    return opposition


def _with_final_round_drawn(
    scoreboard: Scoreboard,
) -> tuple[dict[int, tuple[Turn, ...]], dict[int, Points], dict[int, list[Points]]]:
    draw = scoreboard.scoring.draw
    turns, scores, earned = dict(scoreboard.turns), dict(scoreboard.scores), dict(scoreboard.earned)
    for number, (*before, last) in scoreboard.turns.items():
        if last.opponent:
            turns[number] = (*before, Turn(Outcome.DRAW, last.opponent))
            scores[number] += draw - earned[number][-1]
            earned[number] = [*earned[number][:-1], draw]
    return turns, scores, earned


def _closing_byes_as_draws(scoreboard: Scoreboard, turns: Sequence[Turn]) -> Points:
    """For the opponents, a requested bye counts as a draw if the player never came back (16.3). Gives the gain."""
    gain = 0
    for turn in reversed(turns):
        if turn.outcome in REQUESTED_BYES:
            gain += scoreboard.scoring.draw - scoreboard.worth.of(turn)
        elif turn.outcome is not Outcome.FORFEIT_LOSS:
            break
    return gain


def _dummy(scoreboard: Scoreboard, own: Points, scheduled: Points | None) -> tuple[Points, Basis]:
    """The score of the opponent imagined for one's own unplayed round (16.4). The caps date from March 2026."""
    if scoreboard.edition is Edition.AUGUST_2024:
        return own, Basis.OWN_SCORE
    if scheduled is None:
        cap, basis = scoreboard.scoring.draw * scoreboard.rounds, Basis.CAPPED_BY_DRAWS
    else:
        cap, basis = scheduled, Basis.CAPPED_BY_OPPONENT
    return (cap, basis) if cap < own else (own, Basis.OWN_SCORE)
