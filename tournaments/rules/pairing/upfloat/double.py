"""FIDE's double Swiss (C.04.5)."""

from collections.abc import Collection

from tournaments.rules.crosstable import PLAYED, Crosstable, Outcome, Player, Points, Turn, Worth
from tournaments.rules.pairing.history import pairing_worth
from tournaments.rules.pairing.initial_colour import initial_colour
from tournaments.rules.pairing.upfloat.competitors import DOUBLE_SWISS, RoundToPair
from tournaments.rules.pairing.upfloat.engine import BAR_THE_BYE, Upfloat
from tournaments.rules.pairing.upfloat.history import PastRound, Record, competitors_from

_CONTESTED = PLAYED | {Outcome.PENDING}


class DoubleSwiss(Upfloat):
    def round_to_pair(self, table: Crosstable, present: Collection[int]) -> RoundToPair:
        worth = pairing_worth(table)
        records = [
            Record(number, player.name, _past_rounds(player, worth), player.virtual_points, number in present)
            for number, player in table.players.items()
        ]
        competitors, number = competitors_from(records), table.rounds_paired + 1
        return RoundToPair(DOUBLE_SWISS, competitors, number, table.rounds, initial_colour(table), table.separations)


def _past_rounds(player: Player, worth: Worth) -> list[PastRound]:
    rounds = [_past_round(turn, worth.of(turn)) for turn in player.turns]
    for number, points in player.adjustments if rounds else ():
        index = min(max(number, 1), len(rounds)) - 1
        rounds[index] = rounds[index]._replace(score=rounds[index].score + points)
    return rounds


def _past_round(turn: Turn, score: Points) -> PastRound:
    """Only after a forfeited match may the two meet again. A colour counts if a game was played (art. 1.6)."""
    if turn.outcome not in _CONTESTED:
        return PastRound(score, bars_bye=turn.outcome in BAR_THE_BYE)
    at_the_board = not _CONTESTED.isdisjoint([game.outcome for game in turn.games])
    return PastRound(score, 0, turn.opponent, turn.colour if at_the_board else None)
