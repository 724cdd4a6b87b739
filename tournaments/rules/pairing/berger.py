"""Round robins by the Berger tables (C.05 Annex 1)."""

from tournaments.rules.crosstable import Crosstable, System
from tournaments.rules.pairing.result import NoLegalPairing, Pairing


def rounds_needed(players: int, system: System = System.ROUND_ROBIN) -> int:
    cycle = max(players + players % 2 - 1, 0)
    return 2 * cycle if system is System.DOUBLE_ROUND_ROBIN else cycle


def berger_round(players: int, round_number: int, system: System = System.ROUND_ROBIN) -> list[tuple[int, int]]:
    """(White, Black) by board, for players numbered from 1. In an odd field, whoever meets `players + 1` is free."""
    cycle = rounds_needed(players)
    if round_number > cycle:
        return [(black, white) for white, black in berger_round(players, round_number - cycle)]
    if system is System.DOUBLE_ROUND_ROBIN and cycle > 1 and round_number >= cycle - 1:
        # The first cycle's last two rounds change places, so that nobody has one colour three times running.
        round_number = 2 * cycle - 1 - round_number
    last = cycle + 1
    pivot = (round_number - 1) * last // 2
    top_board = (pivot % cycle + 1, last) if round_number % 2 else (last, pivot % cycle + 1)
    return [top_board, *(((pivot + step) % cycle + 1, (pivot - step) % cycle + 1) for step in range(1, last // 2))]


def pair_round_robin(table: Crosstable) -> Pairing:
    """The table is fixed by the draw, so an absent player is paired all the same, and forfeits."""
    numbers = [*table.players, 0]
    players, round_number = len(table.players), table.rounds_paired + 1
    if players < 2:
        raise NoLegalPairing("A round robin needs at least two players.")
    if round_number > rounds_needed(players, table.system):
        raise NoLegalPairing(f"The round robin is complete after round {rounds_needed(players, table.system)}.")
    pairs = [
        (numbers[white - 1], numbers[black - 1]) for white, black in berger_round(players, round_number, table.system)
    ]
    return Pairing(tuple(pair for pair in pairs if all(pair)), sum(sum(pair) for pair in pairs if not all(pair)))
