"""What happened along the way: the departures from FIDE's rules, and what each round was paired on."""

import json
from collections.abc import Iterator
from itertools import zip_longest

from django.utils import translation

from tournaments.models.tournament import Tournament
from tournaments.rules.crosstable import Crosstable, Departure
from tournaments.rules.fide_mode import LEFT
from tournaments.rules.pairing.paired_on import PairedOn, Snapshot, changes_since


def with_history(tournament: Tournament, table: Crosstable) -> Crosstable:
    return table._replace(departures=tuple(_departures(tournament, table)), paired_on=paired_on(tournament, table))


def paired_on(tournament: Tournament, table: Crosstable) -> dict[int, PairedOn]:
    """By round, what has changed since each was paired."""
    if not rests_on_results(table):
        return {}
    stored = tournament.rounds.filter(number__lte=table.rounds_paired).exclude(paired_on="")
    taken: dict[int, Snapshot] = {}
    for number, text in stored.values_list("number", "paired_on"):
        snapshot = Snapshot(*json.loads(text))
        cells = [row or taken[number - 1].cells[index] for index, row in enumerate(snapshot.cells)]
        taken[number] = snapshot._replace(cells=cells)
    return changes_since(table, taken)


def rests_on_results(event: Crosstable | Tournament) -> bool:
    """Whether a round stands when what it was paired on changes. In a knockout it is undone instead."""
    return event.engine.uses_results and not event.structure.eliminates


def as_stored(snapshot: Snapshot, previous: Snapshot | None = None) -> str:
    """Rounds that the snapshot of the round before has too are left empty, or an import would grow by the square."""
    if previous:
        rows = zip_longest(snapshot.cells, previous.cells)
        snapshot = snapshot._replace(cells=["" if row == earlier else row for row, earlier in rows])
    return json.dumps(snapshot, separators=(",", ":"))


def _departures(tournament: Tournament, table: Crosstable) -> list[Departure]:
    if not (tournament.in_fide_mode or tournament.left_fide_mode):
        return []
    with translation.override(None):
        found = list(_logged(tournament, table))
    if tournament.left_fide_mode and not any(each.rule == LEFT.code for each in found):
        found.append(Departure(LEFT.code))  # It was outside the mode from the outset.
    return found


def _logged(tournament: Tournament, table: Crosstable) -> Iterator[Departure]:
    competitors = table.teams.by_number if table.teams else table.players
    number_of = {each.id: number for number, each in competitors.items()}
    for line in tournament.log.exclude(departure="").order_by("id"):
        numbers = tuple(number_of[pk] for pk in (line.entry_id, line.opponent_id) if pk in number_of)
        place = line.round_number or 0, line.board or 0
        yield Departure(line.departure, *place, numbers, line.before_text, line.after_text)
