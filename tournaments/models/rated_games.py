"""A tournament's games as the ratings ledger takes them, each with its day.

The queries are plain SQL, because they run for every result and the ORM would take several times as long.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from players.shared.plain_sql import fetch
from ratings.models import RatedEvent
from ratings.rules.elo import ESTABLISHED, Rules
from ratings.rules.games import DatedGame, day_of_game, postings_by_day
from ratings.rules.rows import Kind, Posting
from ratings.rules.special import Terms
from tournaments.models.game import Game
from tournaments.models.tournament import Tournament
from tournaments.rules.crosstable import Result
from tournaments.rules.rating import HALF_POINTS

_STARTERS = "SELECT id, player_id, rating, k, birth_year, no_show FROM tournaments_entry WHERE {which}"
_GAMES = """
    SELECT game.day, meeting.day, starts.day, game.result_day, game.result, game.rated_as, game.rated,
        game.white_id, game.black_id, white.rating, black.rating, game.id, round.number
    FROM tournaments_game game
    JOIN tournaments_round round ON round.id = game.round_id
    JOIN tournaments_match meeting ON meeting.id = game.match_id
    LEFT JOIN tournaments_entry white ON white.id = game.white_id
    LEFT JOIN tournaments_entry black ON black.id = game.black_id
    LEFT JOIN tournaments_roundtime starts
        ON starts.tournament_id = round.tournament_id AND starts.number = round.number
    WHERE {which} AND round.published
    ORDER BY round.number, game."order"
"""
_OPEN_GAME = """
    SELECT 1 FROM tournaments_round round JOIN tournaments_game game ON game.round_id = round.id
    WHERE round.tournament_id = %s AND round.published AND game.result = %s LIMIT 1
"""
_HALF_POINTS = {outcome.value: half_points for outcome, half_points in HALF_POINTS.items()}

Pair = tuple[int, int]
"""The ids of two entries."""

GameTerms = Mapping[tuple[int, int], Terms]
"""By the ids of a game and of one of its entries."""


class Starter(NamedTuple):
    entry: int
    player: int
    rating: int
    k: int
    birth_year: int | None
    no_show: bool


class DatedResult(NamedTuple):
    day: date
    result: str  # as it is rated
    rated: bool
    white: int  # an entry's id
    black: int
    white_rating: int
    black_rating: int
    id: int
    round: int


def starters(tournament: Tournament, pair: Pair | None = None) -> list[Starter]:
    which = "id IN (%s, %s)" if pair else "tournament_id = %s AND player_id IS NOT NULL"
    return [Starter(*row) for row in fetch(_STARTERS.format(which=which), pair or [tournament.pk])]


def decided_games(tournament: Tournament, pair: Pair | None = None) -> list[DatedResult]:
    """All games that have a result, forfeits included, or those of two entries; in the order of the rounds."""
    which = "(game.white_id IN (%s, %s) OR game.black_id IN (%s, %s))" if pair else "round.tournament_id = %s"
    return _dated(tournament, f"{which} AND game.result_day IS NOT NULL", pair * 2 if pair else [tournament.pk])


def results_and_pairings(tournament: Tournament) -> list[DatedResult]:
    """All published games. One without a result is dated as if that came today."""
    return _dated(tournament, "round.tournament_id = %s", [tournament.pk])


def _dated(tournament: Tournament, which: str, values: Sequence[int]) -> list[DatedResult]:
    first, last, today = tournament.start_date, tournament.end_date, date.today()
    rows = fetch(_GAMES.format(which=which), values)
    return [
        DatedResult(
            day_of_game(typed, of_match or of_round, result_day or today, first, last), rated_as or result, *rest
        )
        for typed, of_match, of_round, result_day, result, rated_as, *rest in rows
    ]


def last_day_played(tournament: Tournament) -> date:
    """For a tournament that has a result."""
    games = Game.objects.filter(round__tournament=tournament, round__published=True)
    of_round = dict(tournament.round_times.values_list("number", "day"))
    first, last = tournament.start_date, tournament.end_date
    return max(
        day_of_game(typed, of_match or of_round.get(number), result_day, first, last)
        for typed, of_match, number, result_day in games.values_list(
            "day", "match__day", "round__number", "result_day"
        ).distinct()
        if result_day
    )


def day_played(tournament: Tournament, game: Game) -> date | None:
    """None for a game without a result."""
    of_round = tournament.round_times.filter(number=game.round.number).values_list("day", flat=True).first()
    first, last = tournament.start_date, tournament.end_date
    return game.result_day and day_of_game(game.day, game.match.day or of_round, game.result_day, first, last)


def has_open_game(tournament: Tournament) -> bool:
    return bool(fetch(_OPEN_GAME, [tournament.pk, Result.PENDING.value]))


def event_postings(
    event: RatedEvent, entries: Iterable[Starter], games: Iterable[DatedResult], rules: Rules | None, terms: GameTerms
) -> Iterator[Posting]:
    """For each of these entries, a posting for each day with a game."""
    newcomer = rules.start_rating(0) if rules else 0
    played: dict[int, list[DatedGame]] = defaultdict(list)
    for day, result, rated, white, black, white_rating, black_rating, game, _round in games:
        if result[0] in _HALF_POINTS:
            played[white].append(
                DatedGame(
                    day, "w", _HALF_POINTS[result[0]], black, black_rating or newcomer, rated, terms.get((game, white))
                )
            )
            played[black].append(
                DatedGame(
                    day, "b", _HALF_POINTS[result[1]], white, white_rating or newcomer, rated, terms.get((game, black))
                )
            )
    for entry in entries:
        if entry.entry not in played:
            continue
        start, k = entry.rating or newcomer, 0
        if rules and start:
            k = entry.k or rules.k(start, ESTABLISHED if entry.rating else 0, entry.birth_year or 0).value
        blank = Posting(
            *(entry.player, event.rating_list, Kind.EVENT, event.end, start, k),
            event_id=event.pk,
            entry=entry.entry,
            reported=event.end,
            imported=event.imported,
        )
        yield from postings_by_day(blank, played[entry.entry], rules, event.ended)
