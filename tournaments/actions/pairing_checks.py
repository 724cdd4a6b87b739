"""Paired rounds held against the pairing rules, in the arbiter's words. A `table` here is the competitors'."""

from collections.abc import Iterable, Iterator

from players.shared.messages import Message, some_names
from tournaments.rules.crosstable import Colour, Crosstable
from tournaments.rules.pairing import NoLegalPairing
from tournaments.rules.pairing.broken_rules import broken_in_round
from tournaments.rules.pairing.history import entrants
from tournaments.rules.pairing.replay import differences

PAIRS_NAMED = 4


def faults_of(table: Crosstable, number: int, *, by_name: bool = False) -> list[Message]:
    """How the round differs from the system's pairing. Where the arbiter is the system, the rules that it breaks."""
    return _differences(table, number, by_name) if table.engine.automatic else _breaches(table, number)


def imported_faults(table: Crosstable) -> dict[int, list[Message]]:
    """By round. A round robin may follow any schedule, and FIDE has no rules for a ladder's or a knockout's pairs."""
    rounds = range(1, table.rounds_paired + 1)
    if table.structure.all_play_all:
        faults = {n: _breaches(table, n) for n in rounds if not table.engine.automatic or _differences(table, n)}
    elif table.engine.by_scoregroups or not table.engine.automatic:
        faults = {number: faults_of(table, number) for number in rounds}
    else:
        faults = {}
    return {number: found for number, found in faults.items() if found}


def wrong_colours(table: Crosstable, boards: Iterable[tuple[int, int]]) -> Iterator[Message]:
    """The boards of the next round on which each player is due the other's colour."""
    if not table.engine.by_scoregroups or table.of_teams or table.match_rules.several_games:
        return
    due = {entrant.number: entrant.preference.colour for entrant in entrants(table)}
    for white, black in boards:
        if (due.get(white), due.get(black)) == (Colour.BLACK, Colour.WHITE):
            one, other = table.players[white].name, table.players[black].name
            yield Message("%(one)s is due Black, and %(other)s is due White.", one=one, other=other)


def _differences(table: Crosstable, number: int, by_name: bool = False) -> list[Message]:
    """Where many rounds are listed, pairing numbers keep it short."""

    def who(competitor: int) -> str:
        return table.players[competitor].name if by_name else str(competitor)

    def named(pairs: list[tuple[int, int]]) -> Message | str:
        games = ((" – " if by_name else "–").join(who(n) if n else str(Message("bye")) for n in pair) for pair in pairs)
        return some_names(games, PAIRS_NAMED) or Message("nothing")

    try:
        played, due = differences(table, number)
    except NoLegalPairing as refusal:
        return [Message("Round %(round)d: %(cause)s", round=number, cause=refusal.message)]
    if not played and not due:
        return []
    return [
        Message(
            "Round %(round)d has: %(played)s. The rules give instead: %(due)s.",
            round=number,
            played=named(played),
            due=named(due),
        )
    ]


def _breaches(table: Crosstable, number: int) -> list[Message]:
    found = broken_in_round(table, number)
    return [Message("Round %(round)d: %(cause)s", round=number, cause=cause) for cause in found]
