"""The day of a game, and a player's games in a tournament as postings, one for each day."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from ratings.rules.elo import Rules
from ratings.rules.rows import PlayedGame, Posting, pack_games
from ratings.rules.special import Terms


class DatedGame(NamedTuple):
    """A game that was played, as one of its two players saw it."""

    day: date
    colour: str
    half_points: int
    opponent: int  # an entry's id
    opponent_rating: int
    rated: bool
    terms: Terms | None = None  # under FIDE's special rules, which hold for all of a player's games or for none


def day_of_game(typed: date | None, of_round: date | None, result_day: date, first: date, last: date) -> date:
    """Kept within the tournament's dates. No game is later than its result, so none is dated in the future."""
    return min(max(typed or of_round or result_day, first), last, result_day)


def postings_by_day(
    blank: Posting, games: Sequence[DatedGame], rules: Rules | None, ended: date | None
) -> Iterator[Posting]:
    """`blank` names the player and the event, with the start rating and K. `games` are in the order of the rounds.

    The day on which the event `ended` has a posting even if this player had no game then.
    """
    if games and games[0].terms:
        yield from _postings_on_terms(blank, games, rules, ended)
        return
    ratings = [game.opponent_rating for game in games]
    counted = [n for n, game in enumerate(games) if game.rated and rules and rules.rates(blank.amount, ratings[n])]
    expected: dict[int, float | None] = dict.fromkeys(counted)
    if rules and blank.amount:
        expected.update(zip(counted, rules.expected(blank.amount, [ratings[n] for n in counted]), strict=True))
    places: dict[date, list[int]] = defaultdict(list)
    for place, game in enumerate(games):
        places[game.day].append(place)
    if ended and games:
        places.setdefault(ended, [])
    for day, of_day in places.items():
        count = half_points = opponents = 0
        surplus, played = 0.0, []
        for place in of_day:
            _day, colour, score, opponent, rating, _rated, _terms = games[place]
            due = expected.get(place)
            played.append(PlayedGame(colour, score, opponent, rating, due))
            if place in expected:
                count, half_points, opponents = count + 1, half_points + score, opponents + rating
                surplus += 0 if due is None else 50 * score - due
        yield blank._replace(
            day=day,
            games=count,
            half_points=half_points,
            opponents=opponents,
            surplus=surplus,
            results=pack_games(played),
            final=day == ended,
        )


def _postings_on_terms(
    blank: Posting, games: Sequence[DatedGame], rules: Rules | None, ended: date | None
) -> Iterator[Posting]:
    """Games with the same own rating, K and report are rated together, as if they were a tournament."""
    parts: dict[Posting, list[DatedGame]] = defaultdict(list)
    for game in games:
        assert game.terms
        rating, k, opponent_rating, reported, rated, _elsewhere = game.terms
        plain = game._replace(opponent_rating=opponent_rating, rated=game.rated and rated, terms=None)
        parts[blank._replace(amount=rating, k=k, reported=reported)].append(plain)
    last_day = max(game.day for game in games)
    for part, own in parts.items():
        yield from postings_by_day(part, own, rules, ended if any(game.day == last_day for game in own) else None)
