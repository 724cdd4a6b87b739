"""Which of a player's ratings decides the pairing number."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

START = "start"
"""Among the lists: the rating with which the player starts, from the list on which the tournament is rated."""
NATIONAL = "national"


class SeedBy(StrEnum):
    FIRST = "first"
    HIGHEST = "highest"
    LOWEST = "lowest"


class Seeding(NamedTuple):
    lists: tuple[str, ...] = (START,)  # START, NATIONAL, and the codes of the site's rating lists
    by: SeedBy = SeedBy.FIRST

    def choose(self, ratings: Mapping[str, int]) -> tuple[str, int]:
        """The list that seeds a player who has these ratings, and the rating there. 0 for someone on none of them."""
        held = [(code, ratings[code]) for code in self.lists if ratings.get(code)] or [(self.lists[0], 0)]
        if self.by is SeedBy.FIRST:
            return held[0]
        return (max if self.by is SeedBy.HIGHEST else min)(held, key=lambda pair: pair[1])

    def trf_method(self, starts_from_fide: bool) -> str:
        plain = Seeding(self.lists) if len(self.lists) == 1 else self
        if self.by is not SeedBy.FIRST and {*self.lists} == {START, NATIONAL}:
            plain = Seeding((START, NATIONAL), self.by)
        method = next((name for name, seeding in TRF_METHODS.items() if seeding == plain), "OTHER")
        return method if starts_from_fide or START not in self.lists else "OTHER"


TRF_METHODS = {
    "FIDE": Seeding((START,)),
    "NRO": Seeding((NATIONAL,)),
    "FIDON": Seeding((START, NATIONAL)),
    "NIDOF": Seeding((NATIONAL, START)),
    "HBFN": Seeding((START, NATIONAL), SeedBy.HIGHEST),
    "LBFN": Seeding((START, NATIONAL), SeedBy.LOWEST),
}
"""Those of record 172. Any other order is OTHER."""
