"""Everybody meets everybody, once in each cycle (C.05)."""

from players.shared.messages import Message
from tournaments.rules.crosstable import Outcome
from tournaments.rules.format import Options
from tournaments.rules.structures.structure import Structure


def cycle_length(players: int) -> int:
    """An odd field needs one round more, in which each player is free once."""
    return max(players + players % 2 - 1, 0)


class RoundRobin(Structure):
    fixed_field = True
    fixed_schedule = True
    all_play_all = True
    takes_requests = False
    odd_one_out = Outcome.ZERO_BYE
    bye_names = {Outcome.ZERO_BYE: Message("Free this round")}
    default_tiebreaks = ("DE", "WIN", "SB", "KS")
    forbidden_tiebreaks = frozenset({"BH", "AOB", "FB"})  # Everybody has the same opponents (C.07 art. 8).

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.meetings = options.get("cycles", 1)

    def rounds_for(self, players: int) -> int:
        return self.meetings * cycle_length(players)

    def strikes_out(self, games: int, players: int) -> bool:
        """With fewer than half their games played, a leaver's results leave the standings."""
        return 2 * games < self.meetings * (players - 1)

    def trf_type(self, *, by_hand: bool) -> tuple[str, str]:
        description = "Individual: Double Round-Robin" if self.meetings == 2 else "Individual: Round-Robin"
        if self.options.get("games") == 2:  # TRF has no code for it, and its games are not in Berger's order.
            return f"{description}, two games a match", "CUSTOM_ROUNDROBIN"
        if by_hand:
            return description, "CUSTOM_ROUNDROBIN"
        if self.options.get("swap_rounds"):
            return description, "FIDE_DOUBLEROUNDROBIN"
        named = {1: "FIDE_ROUNDROBIN", 2: "BERGER_DOUBLEROUNDROBIN"}
        return description, named.get(self.meetings, f"BERGER_ROUNDROBIN_G{self.meetings}")
