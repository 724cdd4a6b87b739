"""Tie-breaks on a team's two scores (13)."""

from collections.abc import Callable, Sequence

from tournaments.rules.crosstable import Outcome
from tournaments.rules.tiebreaks import opposition
from tournaments.rules.tiebreaks.encounter import Steps, order_by_encounter, places_among_tied
from tournaments.rules.tiebreaks.modifiers import BY_FORE_BUCHHOLZ, FORFEITS_COUNT, Modifiers
from tournaments.rules.tiebreaks.on_boards import Criteria, order_by_own_match
from tournaments.rules.tiebreaks.scoreboard import Scoreboard
from tournaments.rules.tiebreaks.working import Working, Workings, total

Calculation = Callable[[Scoreboard, Modifiers], Workings]


def secondary_score(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """13.1"""
    other = scoreboard.on_other_score
    return {number: Working(other.scores[number], earned) for number, earned in other.earned.items()}


def extended_sonneborn_berger(opponents_score: str, own_score: str) -> Calculation:
    """13.2"""

    def calculate(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
        faced, earned = (
            opposition.faced_by_each(scoreboard.on(opponents_score), modifiers),
            scoreboard.on(own_score).earned,
        )
        return opposition.products_added_up(
            {n: each._replace(earned=earned[n]) for n, each in faced.items()}, modifiers
        )

    return calculate


def olympiad_sonneborn_berger(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """EMGSB without the round of the pairing-allocated bye, or else without the weakest opponent."""
    workings = {}
    for number, working in extended_sonneborn_berger("MP", "GP")(scoreboard, modifiers).items():
        scores, terms = working.opposition.scores if working.opposition else (), working.terms
        byes = [at for at, turn in enumerate(scoreboard.turns[number]) if turn.outcome is Outcome.PAIRING_BYE]
        weakest = sorted((score, terms[at], at) for at, score in enumerate(scores) if score is not None)
        cut = (byes or [at for _score, _term, at in weakest])[:1]
        workings[number] = working._replace(value=total(terms, cut), cut=cut)
    return workings


def extended_direct_encounter(*chain: Criteria) -> Calculation:
    """13.3. The chain has the criteria of article 12 that separate two teams who are level on both scores."""

    def calculate(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
        forfeits_count = scoreboard.all_play_all or modifiers.flag == FORFEITS_COUNT

        def order(group: Sequence[int], steps: Steps) -> list[Sequence[int]]:
            for on_score in (scoreboard, scoreboard.on_other_score):
                if len(parts := order_by_encounter(on_score, group, forfeits_count, steps)) > 1:
                    return [ordered for part in parts for ordered in order(part, steps)]
            if len(group) == 2 and chain:
                return order_by_own_match(scoreboard, group, chain, forfeits_count, steps)
            return [group]

        return places_among_tied(scoreboard, order)

    return calculate


def schedule_divisor(scoreboard: Scoreboard, modifiers: Modifiers) -> int:
    """13.4: the most primary points in the event, over the most secondary points in a match, rounded down."""
    usual = scoreboard.table.rounds * scoreboard.scoring.win // scoreboard.on_other_score.scoring.win
    return modifiers.divisor or max(usual, 1)


def score_and_schedule_strength(scoreboard: Scoreboard, modifiers: Modifiers) -> Workings:
    """13.4. The value is multiplied by the divisor, so that it needs no rounding."""
    buchholz = opposition.fore_buchholz if BY_FORE_BUCHHOLZ in modifiers.flag else opposition.buchholz
    schedules = scoreboard.once(buchholz, Modifiers(flag=modifiers.flag.replace(BY_FORE_BUCHHOLZ, "")))
    divisor, secondary = schedule_divisor(scoreboard, modifiers), scoreboard.on_other_score.scores
    return {
        number: each._replace(
            value=secondary[number] * divisor + (each.value or 0), base=secondary[number], divisor=divisor
        )
        for number, each in schedules.items()
    }
