"""A stored tournament as the files that others ask for."""

from tournaments.formats.trf.notes import write_notes
from tournaments.formats.trf.writer import write_trf
from tournaments.models import Tournament
from tournaments.models.standings import rank_stored
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.report import with_round_dates


def report_table(tournament: Tournament, table: Crosstable) -> Crosstable:
    """With full dates of birth, so for staff alone. A year corrected in the entry overrules the registry."""
    entries = tournament.entries.exclude(player__birth_date=None)
    born = dict(entries.values_list("id", "player__birth_date"))
    players = {
        number: player._replace(birth_date=day)
        for number, player in table.players.items()
        if (day := born.get(player.id)) and player.birth_year in (0, day.year)
    }
    return with_round_dates(table._replace(players={**table.players, **players}))


def rating_report(table: Crosstable) -> str:
    """FIDE's records alone."""
    return write_trf(table, {standing.player.number: standing.rank for standing in rank_stored(table)})


def complete_trf(tournament: Tournament, table: Crosstable) -> str:
    """The report, and in comments what Arpad needs to read the same tournament back."""
    return rating_report(table) + write_notes(table, tournament.speed, tournament.rated_on)
