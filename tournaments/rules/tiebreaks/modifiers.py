"""What may follow a tie-break's code and change its calculation, as in BH/C1 (14)."""

from typing import NamedTuple

from players.shared.messages import Message


class Cut(NamedTuple):
    low: int  # how many of the least significant values are left out
    high: int  # and how many of the most significant
    name: Message
    meaning: Message


CUTS = {
    "C1": Cut(1, 0, Message("Cut-1"), Message("The least significant value is left out.")),
    "C2": Cut(2, 0, Message("Cut-2"), Message("The two least significant values are left out.")),
    "M1": Cut(1, 1, Message("Median-1"), Message("The least and the most significant value are left out.")),
    "M2": Cut(2, 2, Message("Median-2"), Message("The two least and the two most significant values are left out.")),
}
FORFEITS_COUNT, BY_FORE_BUCHHOLZ, REVERSED = "P", "F", "R"
FLAGS = {
    FORFEITS_COUNT: Message("forfeits count as games"),
    BY_FORE_BUCHHOLZ: Message("by Fore Buchholz"),
    REVERSED: Message("reversed"),
}
SCORES = {"MP": Message("Match points"), "GP": Message("Game points")}


class Modifiers(NamedTuple):
    cut: str = ""  # a key of CUTS
    limit: int = 0  # half-points by which Koya's line moves
    flag: str = ""  # keys of FLAGS; only SSSC can have two
    score: str = ""  # a key of SCORES; without it, teams use their primary score
    divisor: int = 0  # SSSC's, where the event sets it

    @property
    def low_cuts(self) -> int:
        return CUTS[self.cut].low if self.cut else 0

    @property
    def high_cuts(self) -> int:
        return CUTS[self.cut].high if self.cut else 0


UNMODIFIED = Modifiers()
