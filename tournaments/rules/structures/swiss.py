"""A set number of rounds, each paired among those who are present (C.04.1)."""

from tournaments.rules.crosstable import Outcome
from tournaments.rules.structures.structure import Structure


class Swiss(Structure):
    fixed_field = False
    fixed_schedule = False
    all_play_all = False
    takes_requests = True
    odd_one_out = Outcome.PAIRING_BYE
    meetings = 1
    # C.07 prescribes no list (art. 4.1). These do not depend on ratings, so they hold with unrated players too.
    default_tiebreaks: tuple[str, ...] = ("BH/C1", "BH", "SB", "DE", "WIN")
    forbidden_tiebreaks = frozenset[str]()

    def rounds_for(self, players: int) -> None:
        return None

    def strikes_out(self, games: int, players: int) -> bool:
        return False

    def trf_type(self, *, by_hand: bool) -> tuple[str, str]:
        if self.options.get("games") == 2:
            return "Individual: Double Swiss", "CUSTOM_DOUBLESWISS" if by_hand else "FIDE_DOUBLESWISS"
        return ("Individual: Paired by hand", "CUSTOM_SWISS") if by_hand else ("Individual: Swiss-System", "FIDE_DUTCH")
