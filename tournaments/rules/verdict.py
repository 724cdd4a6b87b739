"""All that is recorded about one game's result."""

import re
from typing import NamedTuple

from tournaments.rules.crosstable import FORFEITS, Crosstable, Result

_RESULT = "|".join(re.escape(result) for result in Result)
_CODE = re.compile(f"({_RESULT})(u?)({_RESULT})?")


class Verdict(NamedTuple):
    result: Result = Result.PENDING
    rated: bool = True
    rated_as: Result | None = None  # a correction for rating only (C.04.2 art. 4.3)

    @property
    def code(self) -> str:
        """The result, then "u" if it is not rated, then the result that is rated in its place."""
        return f"{self.result}{'' if self.rated else 'u'}{self.rated_as or ''}"

    @classmethod
    def from_code(cls, code: str) -> "Verdict":
        match = _CODE.fullmatch(code)
        if match is None:
            raise ValueError(code)
        return cls(Result(match[1]), not match[2], Result(match[3]) if match[3] else None)

    @property
    def pending(self) -> bool:
        return self.result is Result.PENDING

    def tidied(self) -> "Verdict":
        """Without marks that say nothing, so that verdicts which mean the same are equal."""
        idle = self.pending or not self.rated or self.rated_as in (self.result, Result.PENDING)
        return Verdict(self.result, self.rated or self.result.outcomes[0] in FORFEITS, None if idle else self.rated_as)


def with_verdict(table: Crosstable, round_number: int, white: int, verdict: Verdict) -> Crosstable:
    """The tournament as it would be if the game that this player had with White had ended so."""
    players, index = dict(table.players), round_number - 1
    for side, number in enumerate((white, players[white].turns[index].opponent)):
        turns = list(players[number].turns)
        turns[index] = turns[index]._replace(
            outcome=verdict.result.outcomes[side],
            rated=verdict.rated,
            rated_as=verdict.rated_as.outcomes[side] if verdict.rated_as else None,
        )
        players[number] = players[number]._replace(turns=tuple(turns))
    return table._replace(players=players)
