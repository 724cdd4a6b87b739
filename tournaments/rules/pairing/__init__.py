"""Who meets whom. Each engine has a module or a folder here."""

from tournaments.rules.crosstable import Crosstable
from tournaments.rules.pairing.result import NoLegalPairing, Pairing

__all__ = ["NoLegalPairing", "Pairing", "pair_round"]


def pair_round(table: Crosstable) -> Pairing:
    """Pair the next round by the tournament's engine."""
    return table.engine.pair(table.competitors)
