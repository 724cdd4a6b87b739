"""The ranking that the public sees, worked out once per revision."""

from tournaments.models.loading import published_crosstable
from tournaments.models.rating import rate_stored
from tournaments.models.revisions import per_revision
from tournaments.models.tournament import Tournament
from tournaments.rules.crosstable import Crosstable, System
from tournaments.rules.rating import PlayerRating
from tournaments.rules.standings import Ranking, rank
from tournaments.rules.tiebreaks.codes import TieBreak, choose, usable


def published_ranking(tournament: Tournament, after: int | None = None) -> Ranking:
    """After that round, by default the last complete one. For pages only, and shared: do not change it."""
    return _ranking(tournament, _rounds_complete(tournament) if after is None else after)


@per_revision
def published_ratings(tournament: Tournament, after: int) -> dict[int, PlayerRating]:
    """Rating changes and performances by pairing number, from the games up to that round."""
    return rate_stored(tournament, published_crosstable(tournament).after(after))


def tiebreaks_of(tournament: Tournament) -> tuple[TieBreak, ...]:
    system = System(tournament.system)
    return choose(usable(tournament.tiebreaks, system), system)


def rank_stored(table: Crosstable, after: int | None = None) -> Ranking:
    """A change of system must not cost a tournament its standings, so tie-breaks that it rules out are passed over."""
    return rank(table._replace(tiebreaks=usable(table.tiebreaks, table.system)), after=after)


@per_revision
def _rounds_complete(tournament: Tournament) -> int:
    return published_crosstable(tournament).rounds_complete


@per_revision
def _ranking(tournament: Tournament, after: int) -> Ranking:
    return rank_stored(published_crosstable(tournament), after)
