"""The ranking that the public sees, worked out once per revision."""

from ratings.rules.elo import Rules
from tournaments.models.loading import published_crosstable
from tournaments.models.rating import games_elsewhere, rules_of
from tournaments.models.revisions import carried_over, per_revision
from tournaments.models.tournament import Tournament
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.rating import PlayerRating, rate
from tournaments.rules.standings import Ranking, rank
from tournaments.rules.tiebreaks.codes import TieBreak, choose, usable


@per_revision
def published_rules(tournament: Tournament) -> Rules | None:
    return rules_of(tournament)


def published_ranking(tournament: Tournament, after: int | None = None) -> Ranking:
    """After that round, by default the last complete one. For pages only, and shared: do not change it."""
    return _ranking(tournament, _rounds_complete(tournament) if after is None else after)


@per_revision
def published_ratings(tournament: Tournament, after: int) -> dict[int, PlayerRating]:
    """Rating changes and performances by pairing number, from the games up to that round."""
    table = _table_after(tournament, after)
    source = table, published_rules(tournament), games_elsewhere(tournament, table)
    return carried_over(tournament, ("ratings", after), source, lambda: rate(*source))


def tiebreaks_of(tournament: Tournament) -> tuple[TieBreak, ...]:
    structure = tournament.structure
    return choose(usable(tournament.tiebreaks, structure), structure)


def rank_stored(table: Crosstable, after: int | None = None) -> Ranking:
    """A change of system must not cost a tournament its standings, so tie-breaks that it rules out are passed over."""
    return rank(table._replace(tiebreaks=usable(table.tiebreaks, table.structure)), after=after)


@per_revision
def _rounds_complete(tournament: Tournament) -> int:
    return published_crosstable(tournament).rounds_complete


@per_revision
def _ranking(tournament: Tournament, after: int) -> Ranking:
    table = _table_after(tournament, after)
    # A result in the round being played raises the revision, but leaves the complete rounds as they were.
    return carried_over(tournament, ("ranking", after), table, lambda: rank_stored(table, after))


@per_revision
def _table_after(tournament: Tournament, after: int) -> Crosstable:
    return published_crosstable(tournament).after(after)
