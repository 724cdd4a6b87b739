"""A stored tournament as the files that others ask for."""

from typing import Any

from django.contrib.auth.models import User

from players.rules.minors import public_birth_year
from tournaments.formats.trf.notes import write_notes
from tournaments.formats.trf.writer import write_trf
from tournaments.models import Tournament
from tournaments.models.history import with_history
from tournaments.models.standings import rank_stored
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.report import round_days, with_open_games_drawn

NOT_FINAL = "### This is not the final report: the games marked ? have no result yet.\r\n"


def report_table(tournament: Tournament, table: Crosstable, user: User | None) -> Crosstable:
    """With its history, and the full dates of birth that were supplied for this tournament or by this user.

    None is the command line. A year that was corrected in the entry overrules the date.
    """
    with_dates = tournament.entries.exclude(birth_date=None, player__birth_date=None).select_related("player")
    born = {entry.pk: entry.birth_date or entry.player.birth_date_for(user) for entry in with_dates}
    players = {
        number: player._replace(birth_date=day)
        for number, player in table.players.items()
        if (day := born.get(player.id)) and player.birth_year in (0, day.year)
    }
    return with_history(tournament, table._replace(players={**table.players, **players}))


def public_table(table: Crosstable) -> Crosstable:
    """Without children's years of birth, and without what was arranged with the arbiter and has not yet shown."""
    unarranged: dict[str, Any] = {"byes_ahead": (), "no_half_point_byes": False}
    players = {
        number: player._replace(birth_year=public_birth_year(player.birth_year) or 0, birth_date=None, **unarranged)
        for number, player in table.players.items()
    }
    if table.teams:
        teams = {number: team._replace(captain="", **unarranged) for number, team in table.teams.by_number.items()}
        table = table._replace(teams=table.teams._replace(by_number=teams, separations=()))
    paired_on = {number: then._replace(apart=None) for number, then in table.paired_on.items()}
    return table._replace(players=players, separations=(), paired_on=paired_on)


def rating_report(table: Crosstable) -> str:
    """FIDE's records, and the comments on what happened along the way."""
    ranks = {
        standing.player.number: standing.rank for standing in rank_stored(with_open_games_drawn(table).competitors)
    }
    return write_trf(table._replace(details=table.details._replace(round_dates=round_days(table))), ranks)


def complete_trf(tournament: Tournament, table: Crosstable) -> str:
    """The report, and in comments what Arpad needs to read the same tournament back."""
    not_final = NOT_FINAL if awaits_results(tournament) else ""
    return rating_report(table) + not_final + write_notes(table, tournament.speed, tournament.rated_on)


def awaits_results(tournament: Tournament) -> bool:
    """Whether FIDE mode holds back the final report: every round is paired, and a game is still open."""
    if not tournament.in_fide_mode:
        return False
    return tournament.progress.round >= tournament.rounds_planned and not tournament.progress.finished
