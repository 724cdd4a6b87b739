"""The ranking that the public sees, worked out once per revision."""

from ratings.rules.elo import Rules
from tournaments.models.fide_terms import terms_by_number
from tournaments.models.loading import published_crosstable
from tournaments.models.rating import games_elsewhere, rules_of
from tournaments.models.revisions import carried_over, despite_results, last_other_change, per_revision
from tournaments.models.tournament import Tournament
from tournaments.rules.crosstable import Crosstable, Points
from tournaments.rules.rating import PlayerRating, PlayerTerms, Rater
from tournaments.rules.standings import Ranking, rank
from tournaments.rules.tiebreaks.codes import TieBreak, choose, usable


@despite_results
def published_rules(tournament: Tournament) -> Rules | None:
    return rules_of(tournament)


@per_revision
def published_terms(tournament: Tournament) -> dict[int, PlayerTerms]:
    return terms_by_number(tournament, published_crosstable(tournament))


def published_ranking(tournament: Tournament, after: int | None = None) -> Ranking:
    """After that round, by default the last complete one. For pages only, and shared: do not change it."""
    return _ranking(tournament, _rounds_complete(tournament) if after is None else after)


@per_revision
def published_ratings(tournament: Tournament, after: int) -> dict[int, PlayerRating]:
    """Rating changes and performances by pairing number, from the games up to that round."""
    table = published_table(tournament, after)
    elsewhere = games_elsewhere(tournament, table)
    terms = published_terms(tournament)
    source = table, published_rules(tournament), elsewhere, terms
    return carried_over(
        tournament, ("ratings", after), source, lambda: _rater(tournament, after).rate(table, elsewhere, terms)
    )


def published_scores(tournament: Tournament, after: int) -> dict[int, Points]:
    """The competitors' points by number after that round, as the standings show them."""
    table = published_table(tournament, after)
    return carried_over(tournament, ("scores", after), table, lambda: table.competitors.standing_scores())


def tiebreaks_of(tournament: Tournament) -> tuple[TieBreak, ...]:
    structure = tournament.structure
    return choose(usable(tournament.tiebreaks, structure), structure)


def rank_stored(table: Crosstable, after: int | None = None) -> Ranking:
    """Of the competitors, which in a team event are the teams.

    A change of system must not cost a tournament its standings, so tie-breaks that it rules out are passed over.
    """
    return rank(table.competitors._replace(tiebreaks=usable(table.tiebreaks, table.structure)), after=after)


@despite_results
def _rounds_complete(tournament: Tournament) -> int:
    return published_crosstable(tournament).rounds_complete


@per_revision
def _ranking(tournament: Tournament, after: int) -> Ranking:
    table = published_table(tournament, after)
    # A result in the round being played raises the revision, but leaves the complete rounds as they were.
    return carried_over(tournament, ("ranking", after), table, lambda: rank_stored(table, after))


@per_revision
def published_table(tournament: Tournament, after: int) -> Crosstable:
    """As it stood when that round ended."""
    table = published_crosstable(tournament)
    if after >= table.rounds_paired:
        return table
    source = last_other_change(tournament), [player.turns[:after] for player in table.players.values()]
    return carried_over(tournament, ("table", after), source, lambda: table.after(after))


@despite_results
def _rater(tournament: Tournament, after: int) -> Rater:
    return Rater(published_table(tournament, after), published_rules(tournament))
