"""FIDE's special rules applied to a stored tournament, game by game. In most tournaments none of them applies."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date

from ratings.models import LedgerRow, list_code
from ratings.rules.elo import ESTABLISHED, Rules, fide_period, month_after
from ratings.rules.rows import Kind
from ratings.rules.special import (
    Listing,
    SpecialRule,
    Terms,
    games_to_decide,
    in_force,
    is_long,
    newly_rated,
    report_day,
)
from ratings.rules.time_control import Speed
from tournaments.models.rated_games import DatedResult, GameTerms, results_and_pairings
from tournaments.models.tournament import Tournament
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.rating import PlayerTerms

_POINTS = {"1": 2, "+": 2, "=": 1}


def applies(tournament: Tournament, rule: SpecialRule) -> bool:
    return tournament.rated_on == "fide" and rule not in tournament.fide_rules_off


def is_rated_monthly(tournament: Tournament) -> bool:
    return applies(tournament, SpecialRule.MONTHS) and is_long(tournament.start_date, tournament.end_date)


def game_terms(tournament: Tournament, games: Sequence[DatedResult]) -> GameTerms:
    """Empty if every game is rated from the start ratings. `games` hold all games of some entries, in order."""
    games = [game for game in games if game.white and game.black] if tournament.rated_on == "fide" else []
    starts = {game.white: game.white_rating for game in games} | {game.black: game.black_rating for game in games}
    monthly, end = is_rated_monthly(tournament), tournament.end_date
    is_match = len(starts) == 2 and _is_match(tournament)
    newcomers = [entry for entry, rating in starts.items() if not rating] if _spans_a_list(tournament) else []
    later = _later_lists(tournament, starts if monthly else newcomers)
    if not (games and (monthly or is_match or later)):
        return {}
    first = _start_listings(tournament, starts)
    counted = _games_of_match(tournament, games) if is_match else len(games)
    terms = {}
    for place, game in enumerate(games):
        day = game.day if monthly else tournament.start_date
        reported = report_day(game.day, end) if monthly else end
        listed = {entry: in_force(first[entry], later.get(entry, ()), day) for entry in (game.white, game.black)}
        rated = place < counted and not (is_match and not all(each.rating for each in listed.values()))
        for entry, opponent in ((game.white, game.black), (game.black, game.white)):
            own = listed[entry]
            if not own.rating and applies(tournament, SpecialRule.FIRST_RATING):
                own = newly_rated(later.get(entry, ()), day, reported) or own
            terms[game.id, entry] = Terms(own.rating, own.k, listed[opponent].rating, reported, rated)
    return terms


def terms_by_number(tournament: Tournament, table: Crosstable) -> dict[int, PlayerTerms]:
    """`game_terms` for the players of this tournament's crosstable. A game without a result counts as played today."""
    if not (is_rated_monthly(tournament) or _spans_a_list(tournament) or _is_match(tournament)):
        return {}
    games = results_and_pairings(tournament)
    if not (terms := game_terms(tournament, games)):
        return {}
    rows = LedgerRow.objects.filter(event__link__tournament=tournament, elsewhere__gt=0)
    elsewhere = {(entry, day): count for entry, day, count in rows.values_list("entry", "reported", "elsewhere")}
    by_entry: dict[int, dict[tuple[int, int], Terms]] = defaultdict(dict)
    places: dict[tuple[int, int], int] = defaultdict(int)
    for game in games:
        for entry in (game.white, game.black):
            if found := terms.get((game.id, entry)):
                places[entry, game.round] += 1
                found = found._replace(elsewhere=elsewhere.get((entry, found.reported), 0))
                by_entry[entry][game.round, places[entry, game.round]] = found
    return {number: by_entry[player.id] for number, player in table.players.items() if player.id in by_entry}


def _spans_a_list(tournament: Tournament) -> bool:
    """Whether a list has appeared since the start that comes too early to hold the tournament."""
    following = month_after(tournament.start_date)
    in_time = following < fide_period(tournament.end_date) and following <= date.today()
    return in_time and applies(tournament, SpecialRule.FIRST_RATING)


def _is_match(tournament: Tournament) -> bool:
    return applies(tournament, SpecialRule.MATCH) and tournament.entries.filter(no_show=False)[:3].count() == 2


def _games_of_match(tournament: Tournament, games: Sequence[DatedResult]) -> int:
    """How many of them are rated. A match without a set length is never decided early."""
    if tournament.open_ended:
        return len(games)
    gains = [(_POINTS.get(game.result[0], 0) - _POINTS.get(game.result[1], 0), game.white) for game in games]
    leads = [(gain if white == games[0].white else -gain) / 2 for gain, white in gains]
    return games_to_decide(leads, max(len(games), tournament.rounds_planned * tournament.match_rules.games))


def _start_listings(tournament: Tournament, entries: Collection[int]) -> dict[int, Listing]:
    rules = Rules(True, tournament.start_date, Speed(tournament.speed))
    rows = tournament.entries.filter(pk__in=entries).values_list("id", "rating", "k", "birth_year")
    return {
        entry: Listing(tournament.start_date, rating, k or (rating and rules.k(rating, ESTABLISHED, born or 0).value))
        for entry, rating, k, born in rows
    }


def _later_lists(tournament: Tournament, entries: Collection[int]) -> dict[int, list[Listing]]:
    """By entry, the lists that appeared between the first day and the last report. A typed rating corrects its list."""
    if not entries:
        return {}
    rows = LedgerRow.objects.filter(
        player__entries__in=entries,
        rating_list=list_code("fide", tournament.speed),
        kind=Kind.PUBLISHED,
        withdrawn_on=None,
        day__gt=tournament.start_date,
        day__lt=fide_period(tournament.end_date),
    )
    if tournament.speed != Speed.STANDARD:
        rows = rows.filter(amount__gt=0)  # without a rating at this speed, the player goes on with the standard one
    months: dict[int, dict[date, Listing]] = defaultdict(dict)
    found = rows.values_list("day", "by", "id", "player__entries", "amount", "k")
    for month, _by, _id, entry, rating, k in sorted(found, key=lambda row: (row[0], bool(row[1]), row[2])):
        months[entry][month] = Listing(month, rating, k)
    return {entry: list(listings.values()) for entry, listings in months.items()}
