"""What stands between a tournament and a rating report that FIDE takes (C.02.03, Annex A)."""

from collections import Counter
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from tournaments.rules.crosstable import Crosstable, Outcome, Player, Turn


class Missing(Enum):
    GAMES = auto()
    RESULTS = auto()
    PLACE = auto()
    FEDERATION = auto()
    CHIEF_ARBITER = auto()
    TIME_CONTROL = auto()
    ROUND_DATES = auto()
    FIDE_IDS = auto()
    DISTINCT_IDS = auto()
    ARBITERS_ID = auto()
    PLAYERS_FEDERATIONS = auto()
    BIRTH_YEARS = auto()
    SEXES = auto()

    @property
    def rejected(self) -> bool:
        """About the others, FIDE only warns."""
        return self not in (Missing.ARBITERS_ID, Missing.PLAYERS_FEDERATIONS, Missing.BIRTH_YEARS, Missing.SEXES)


class Finding(NamedTuple):
    missing: Missing
    players: tuple[Player, ...] = ()
    rounds: tuple[int, ...] = ()


def check_report(table: Crosstable, time_control_understood: bool) -> list[Finding]:
    details = table.details
    general = {
        Missing.GAMES: table.rounds_paired,
        Missing.PLACE: details.place,
        Missing.FEDERATION: details.federation,
        Missing.CHIEF_ARBITER: details.chief_arbiter,
        Missing.TIME_CONTROL: time_control_understood,
        Missing.ARBITERS_ID: not details.chief_arbiter or sum(map(str.isdigit, details.chief_arbiter)) >= 6,
    }
    findings = [Finding(missing) for missing, present in general.items() if not present]

    dates = dict(enumerate(round_days(table), 1))
    paired = range(1, table.rounds_paired + 1)
    by_round = {
        Missing.RESULTS: [
            n for n in range(1, table.rounds + 1) if paired and not (n in paired and table.is_complete(n))
        ],
        Missing.ROUND_DATES: [
            n for n in paired if not ((day := dates.get(n)) and (details.start or day) <= day <= (details.end or day))
        ],
    }
    findings += [Finding(missing, rounds=tuple(rounds)) for missing, rounds in by_round.items() if rounds]

    present = [p for p in table.players.values() if any(turn.outcome is not Outcome.ZERO_BYE for turn in p.turns)]
    present = present or list(table.players.values())
    holders = Counter(player.fide_id for player in present)
    by_player = {
        Missing.FIDE_IDS: [player for player in present if not player.fide_id],
        Missing.DISTINCT_IDS: [player for player in present if player.fide_id and holders[player.fide_id] > 1],
        Missing.PLAYERS_FEDERATIONS: [player for player in present if not player.federation],
        Missing.BIRTH_YEARS: [player for player in present if not player.birth_year],
        Missing.SEXES: [player for player in present if not player.sex],
    }
    findings += [Finding(missing, tuple(players)) for missing, players in by_player.items() if players]
    return sorted(findings, key=lambda finding: finding.missing.value)


def round_days(table: Crosstable) -> tuple[date | None, ...]:
    """A round without a day is on that of the round before, and round 1 on the first day.

    That holds once the organiser has dated any round, or if the event takes one day. Otherwise nothing is known.
    """
    details = table.details
    if details.start and details.start == details.end:
        return (details.start,) * table.rounds_paired
    if not any(details.round_dates):
        return ()
    days, day = [], details.start
    for index in range(max(table.rounds_paired, len(details.round_dates))):
        day = (details.round_dates[index] if index < len(details.round_dates) else None) or day
        days.append(day)
    return tuple(days)


def with_open_games_drawn(table: Crosstable) -> Crosstable:
    """In a report an unfinished game is worth a draw (record 162), and the ranks must agree with the points."""
    if table.teams:
        return table._replace(teams=table.teams.with_open_games_drawn())
    rules = table.match_rules

    def games_drawn(turn: Turn) -> list[Turn]:
        return [
            game._replace(outcome=Outcome.DRAW) if game.outcome is Outcome.PENDING else game for game in turn.each_game
        ]

    def drawn(turn: Turn, index: int) -> Turn:
        if turn.outcome is not Outcome.PENDING:
            return turn
        return rules.turns(games_drawn(turn), games_drawn(table.players[turn.opponent].turns[index]))[0]

    players = {
        number: player._replace(turns=tuple(drawn(turn, index) for index, turn in enumerate(player.turns)))
        for number, player in table.players.items()
        if any(turn.outcome is Outcome.PENDING for turn in player.turns)
    }
    return table._replace(players={**table.players, **players})
