"""A rating report under FIDE's special rules: which games it marks as not rated, and which it holds at all."""

from collections.abc import Mapping
from datetime import date, timedelta

from ratings.rules.elo import Rules, fide_period
from tournaments.rules.crosstable import ABSENT, Crosstable, Player, Turn
from tournaments.rules.rating import PlayerTerms


def with_unrated_games(table: Crosstable, rules: Rules | None, terms: Mapping[int, PlayerTerms]) -> Crosstable:
    """Marks the games that are too fast for their players, or that the rules for matches leave out."""
    if not (rules and rules.fide and (terms or rules.minutes)):
        return table

    def marked(player: Player, game: Turn, place: tuple[int, int]) -> Turn:
        if not game.played or not game.opponent:
            return game
        own, other = terms.get(player.number, {}).get(place), terms.get(game.opponent, {}).get(place)
        ratings = (own.rating, other.rating) if own and other else (player.rating, table.players[game.opponent].rating)
        return game._replace(rated=False) if rules.too_fast(max(ratings)) or (own and not own.rated) else game

    def turn_of(player: Player, turn: Turn, number: int) -> Turn:
        games = tuple(marked(player, game, (number, order)) for order, game in enumerate(turn.each_game, 1))
        return turn._replace(games=games) if turn.games else games[0]

    players = {
        number: player._replace(turns=tuple(turn_of(player, turn, at) for at, turn in enumerate(player.turns, 1)))
        for number, player in table.players.items()
    }
    return table._replace(players=players)


def report_months(table: Crosstable, terms: Mapping[int, PlayerTerms]) -> list[date]:
    """The lists for which a game has been played."""
    return sorted(
        {
            fide_period(own.reported)
            for number, of_player in terms.items()
            for at, order, game in table.players[number].games()
            if game.played and (own := of_player.get((at, order)))
        }
    )


def of_month(table: Crosstable, terms: Mapping[int, PlayerTerms], month: date) -> Crosstable:
    """Only the games that this month's list takes, with the ratings from which they were played."""
    players = {}
    for number, player in table.players.items():
        own = {place: each for place, each in terms.get(number, {}).items() if fide_period(each.reported) == month}
        turns = tuple(_games_among(turn, at, own) for at, turn in enumerate(player.turns, 1))
        # Opponents hold the rating as it was listed, where the player's own may be a later first rating.
        met = [(game.opponent, (at, order)) for at, order, game in player.games() if (at, order) in own]
        rating = terms[met[-1][0]][met[-1][1]].opponent_rating if met else player.rating
        players[number] = player._replace(rating=rating, turns=turns, adjustments=(), byes_ahead=())
    # The table's end is cut off, but earlier rounds stay as empty ones so that each round keeps its number.
    last = max((at for player in players.values() for at, _order, _game in player.games()), default=0)
    monthly = table._replace(players=players).after(last)
    end = min(table.details.end or month, month - timedelta(days=3))
    details = table.details._replace(end=end, round_dates=table.details.round_dates[:last])
    return monthly._replace(rounds=last, details=details)


def _games_among(turn: Turn, round_number: int, wanted: PlayerTerms) -> Turn:
    """In a match that spans two reports, the other report's games are marked as not rated."""
    taken = [game.played and (round_number, order) in wanted for order, game in enumerate(turn.each_game, 1)]
    if not any(taken):
        return ABSENT
    games = tuple(game if take else game._replace(rated=False) for game, take in zip(turn.games, taken, strict=False))
    return turn._replace(games=games)
