"""A game's result, together with how it is rated."""

import re
from typing import NamedTuple

from players.shared.messages import Message
from tournaments.rules.crosstable import FORFEITS, Colour, Crosstable, Result, Turn

_RESULT = "|".join(re.escape(result) for result in Result)
_CODE = re.compile(f"({_RESULT})(u?)({_RESULT})?(p?)")

PLAYED_RESULTS = tuple(r for r in Result if r is not Result.PENDING and r.outcomes[0] not in FORFEITS)
FORFEIT_RESULTS = tuple(r for r in Result if r.outcomes[0] in FORFEITS)


class RecordedResult(NamedTuple):
    result: Result = Result.PENDING
    rated: bool = True
    rated_as: Result | None = None  # a correction for rating only (C.04.2 art. 4.3)
    postponed: bool = False  # only while there is no result

    @classmethod
    def from_columns(cls, result: str, rated: bool, rated_as: str, postponed: bool = False) -> "RecordedResult":
        return cls(Result(result), bool(rated), Result(rated_as) if rated_as else None, bool(postponed))

    @classmethod
    def from_turns(cls, white: Turn, black: Turn) -> "RecordedResult":
        rated_as = white.rated_as + black.rated_as if white.rated_as and black.rated_as else ""
        return cls.from_columns(white.outcome + black.outcome, white.rated, rated_as, white.postponed)

    @classmethod
    def from_code(cls, code: str) -> "RecordedResult":
        match = _CODE.fullmatch(code)
        if match is None:
            raise ValueError(code)
        return cls.from_columns(match[1], not match[2], match[3], bool(match[4]))

    @property
    def code(self) -> str:
        """The result, "u" if it is not rated, the result that is rated in its place, and "p" if it is postponed."""
        return f"{self.result}{'' if self.rated else 'u'}{self.rated_as or ''}{'p' if self.postponed else ''}"

    @property
    def text(self) -> Message | str:
        text = self.result.label or (Message("postponed") if self.postponed else Message("no result"))
        if self.rated_as:
            return Message("%(result)s, rated as %(other)s", result=text, other=self.rated_as.label)
        return text if self.rated else Message("%(result)s, not rated", result=text)

    @property
    def pending(self) -> bool:
        return self.result is Result.PENDING

    def tidied(self) -> "RecordedResult":
        """Without marks that have no effect, so that two which mean the same are equal."""
        idle = self.pending or not self.rated or self.rated_as in (self.result, Result.PENDING)
        rated = self.rated or self.result in FORFEIT_RESULTS
        return RecordedResult(self.result, rated, None if idle else self.rated_as, self.postponed and self.pending)

    def with_colours_swapped(self) -> "RecordedResult":
        """Both players keep what they scored."""
        return self.from_columns(self.result[::-1], self.rated, (self.rated_as or "")[::-1], self.postponed)

    def turn(self, colour: Colour, opponent: int, board: int) -> Turn:
        """What the game brought the player of that colour."""
        side = colour is Colour.BLACK
        rated_as = self.rated_as.outcomes[side] if self.rated_as else None
        return Turn(self.result.outcomes[side], opponent, colour, self.rated, board, rated_as, postponed=self.postponed)


def with_result(
    table: Crosstable, round_number: int, white: int, recorded: RecordedResult, order: int = 1
) -> Crosstable:
    """The tournament as it would be if this game of a match, in which that player had White, had ended so."""
    players, index = dict(table.players), round_number - 1
    pair = players[white], players[players[white].turns[index].opponent]
    sides = [list(player.turns[index].each_game) for player in pair]
    for colour, games in zip(Colour, sides, strict=True):
        old = games[order - 1]
        games[order - 1] = recorded.turn(colour, old.opponent, old.board)._replace(stage=old.stage, ruling=old.ruling)
    for player, turn in zip(pair, table.match_rules.turns(*sides), strict=True):
        players[player.number] = player._replace(turns=(*player.turns[:index], turn, *player.turns[round_number:]))
    teams = table.teams and table.teams.with_result(round_number, white, recorded.result, recorded.postponed)
    return table._replace(players=players, teams=teams)
