"""What stands between a tournament and a rating report that FIDE takes (C.02.03, Annex A)."""

from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from tournaments.rules.crosstable import Crosstable, Outcome, Player


class Lack(Enum):
    GAMES = auto()
    RESULTS = auto()
    PLACE = auto()
    FEDERATION = auto()
    CHIEF_ARBITER = auto()
    TIME_CONTROL = auto()
    ROUND_DATES = auto()
    FIDE_IDS = auto()
    DISTINCT_IDS = auto()
    # For the rest, FIDE only warns.
    ARBITERS_ID = auto()
    PLAYERS_FEDERATIONS = auto()
    BIRTH_YEARS = auto()
    SEXES = auto()

    @property
    def rejected(self) -> bool:
        return self.value < Lack.ARBITERS_ID.value


class Finding(NamedTuple):
    lack: Lack
    players: tuple[Player, ...] = ()
    rounds: tuple[int, ...] = ()


def check_report(table: Crosstable, time_control_understood: bool) -> list[Finding]:
    details = table.details
    general = {
        Lack.GAMES: table.rounds_paired,
        Lack.PLACE: details.place,
        Lack.FEDERATION: details.federation,
        Lack.CHIEF_ARBITER: details.chief_arbiter,
        Lack.TIME_CONTROL: time_control_understood,
        Lack.ARBITERS_ID: not details.chief_arbiter or sum(map(str.isdigit, details.chief_arbiter)) >= 6,
    }
    findings = [Finding(lack) for lack, present in general.items() if not present]

    dates = dict(enumerate(details.round_dates, 1))
    paired = range(1, table.rounds_paired + 1)
    by_round = {
        Lack.RESULTS: [n for n in range(1, table.rounds + 1) if paired and not (n in paired and table.is_complete(n))],
        Lack.ROUND_DATES: [
            n for n in paired if not ((day := dates.get(n)) and (details.start or day) <= day <= (details.end or day))
        ],
    }
    findings += [Finding(lack, rounds=tuple(rounds)) for lack, rounds in by_round.items() if rounds]

    present = [p for p in table.players.values() if any(turn.outcome is not Outcome.ZERO_BYE for turn in p.turns)]
    present = present or list(table.players.values())
    holders = Counter(player.fide_id for player in present)
    by_player = {
        Lack.FIDE_IDS: [player for player in present if not player.fide_id],
        Lack.DISTINCT_IDS: [player for player in present if player.fide_id and holders[player.fide_id] > 1],
        Lack.PLAYERS_FEDERATIONS: [player for player in present if not player.federation],
        Lack.BIRTH_YEARS: [player for player in present if not player.birth_year],
        Lack.SEXES: [player for player in present if not player.sex],
    }
    findings += [Finding(lack, tuple(players)) for lack, players in by_player.items() if players]
    return sorted(findings, key=lambda finding: finding.lack.value)


def with_round_dates(table: Crosstable) -> Crosstable:
    """Every round of a one-day event is on that day."""
    details = table.details
    if details.start != details.end:
        return table
    return table._replace(details=details._replace(round_dates=(details.start,) * table.rounds_paired))
