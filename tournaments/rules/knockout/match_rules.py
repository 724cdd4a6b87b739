"""A match that must have a winner: its regular games, then tie-breaks, until one player is ahead."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from players.shared.messages import Message
from tournaments.rules.crosstable import ARMAGEDDON, Colour, Outcome, Turn
from tournaments.rules.matches import MatchRules, half_points

_PAIRS_BEFORE_ARMAGEDDON = {"armageddon": 0, "pair-armageddon": 1, "two-pairs-armageddon": 2}


class DueGame(NamedTuple):
    colour: Colour  # of the player from whose side the match is seen
    stage: int


class MatchState(NamedTuple):
    """Where a match stands, from one player's side."""

    outcome: Outcome
    keep: int  # so many of its games belong to it, counted from the first
    due: tuple[DueGame, ...] = ()  # and these are to follow them


class KnockoutMatchRules(MatchRules):
    """A match that is not decided always has an open game, so a round is over when it has none."""

    until_decided = True

    @property
    def several_games(self) -> bool:
        return True

    def bye_games(self, bye: Outcome) -> list[Outcome]:
        return [bye] + [Outcome.ZERO_BYE] * (self.games - 1)

    def outcome(self, own: Sequence[Turn], other: Sequence[Turn]) -> Outcome:
        return self.state(own, other).outcome

    def state(self, own: Sequence[Turn], other: Sequence[Turn]) -> MatchState:
        entered = max((order for order, game in enumerate(own, 1) if game.outcome is not Outcome.PENDING), default=0)
        if own[0].ruling or other[0].ruling:
            return MatchState(_result(bool(own[0].ruling), own), entered)
        end = 0
        for stage, games in groupby(own, lambda game: game.stage):
            end += len(list(games))
            played = min(entered, end)
            if any(game.outcome is Outcome.PENDING for game in own[:played]):
                # An earlier result is missing, perhaps in the middle of a correction. Later ones are kept meanwhile.
                return MatchState(Outcome.PENDING, max(end, sum(game.stage <= own[entered - 1].stage for game in own)))
            lacking = 0 if stage else max(self.games - end, 0)
            to_play = end - played + lacking
            lead = half_points(own[:end]) - half_points(other[:end])
            if abs(lead) > 2 * to_play:
                return MatchState(_result(lead > 0, own[:played]), played)
            if to_play:
                return MatchState(Outcome.PENDING, end, _after(own[end - 1], lacking, stage))
            if all(game.outcome is Outcome.FORFEIT_LOSS for game in (*own[:end], *other[:end])):
                return MatchState(Outcome.FORFEIT_LOSS, end)
            if stage == ARMAGEDDON:
                return MatchState(_result(own[end - 1].colour is Colour.BLACK, own[:end]), end)
        return MatchState(Outcome.PENDING, end, self._tiebreak_after(own[-1]))

    def _turn(self, own: Sequence[Turn], other: Sequence[Turn]) -> Turn:
        turn = super()._turn(own, other)
        return turn._replace(ruling=own[0].ruling) if own[0].ruling else turn

    def _tiebreak_after(self, last: Turn) -> tuple[DueGame, ...]:
        plan = self.options["level_match"]
        if last.stage >= _PAIRS_BEFORE_ARMAGEDDON.get(plan, ARMAGEDDON - 1):
            return _after(last, 1, ARMAGEDDON)
        return _after(last, 1 if plan == "singles" else 2, last.stage + 1)


def _after(last: Turn, games: int, stage: int) -> tuple[DueGame, ...]:
    colour = last.colour or Colour.WHITE
    return tuple(DueGame(colour if index % 2 else colour.other, stage) for index in range(games))


def _result(won: bool, games: Sequence[Turn]) -> Outcome:
    if any(game.played for game in games):
        return Outcome.WIN if won else Outcome.LOSS
    return Outcome.FORFEIT_WIN if won else Outcome.FORFEIT_LOSS


def stage_name(stage: int) -> Message | str:
    """Nothing for a regular game."""
    return Message("Armageddon") if stage == ARMAGEDDON else Message("Tie-break") if stage else ""
