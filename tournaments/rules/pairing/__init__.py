"""Pairing: FIDE's Dutch system for a Swiss, and the Berger tables for a round robin."""

from collections.abc import Callable

from players.shared.refusals import Refused
from tournaments.rules.crosstable import Crosstable, System
from tournaments.rules.pairing.berger import pair_round_robin
from tournaments.rules.pairing.dutch.round import pair_swiss
from tournaments.rules.pairing.result import NoLegalPairing, Pairing

__all__ = ["NoLegalPairing", "Pairing", "pair_round"]

_SYSTEMS: dict[System, Callable[[Crosstable], Pairing]] = {
    System.SWISS: pair_swiss,
    System.ROUND_ROBIN: pair_round_robin,
    System.DOUBLE_ROUND_ROBIN: pair_round_robin,
}


def pair_round(table: Crosstable) -> Pairing:
    """Pair the next round by the tournament's system."""
    if table.system not in _SYSTEMS:
        raise Refused("This tournament is paired by hand, or by a system other than FIDE’s Dutch or Berger tables.")
    return _SYSTEMS[table.system](table)
