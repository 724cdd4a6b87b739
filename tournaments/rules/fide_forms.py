"""The figures that FIDE's forms ask for: IT1 certifies a title norm, and IT3 reports a tournament."""

from collections.abc import Sequence
from typing import NamedTuple

from ratings.rules.norms import COUNTING_TITLES, FIDE_FLAG, Attempt, Check, Norm, counted_ratings, half_points_needed
from tournaments.rules.crosstable import POINT, Crosstable, Player, Points
from tournaments.rules.game_by_game import game_by_game

TITLES = ("GM", "IM", "FM", "WGM", "WIM", "WFM")


class CertifiedGame(NamedTuple):
    round: int
    opponent: Player
    title: str
    rating: int
    counts_as: int  # an unrated or the lowest opponent may count with more than their rating (B.01 art. 1.4.6)
    points: Points
    forfeited: bool  # by the opponent in the last round, and so taken as a loss (art. 1.4.2c)


class Certificate(NamedTuple):
    player: Player
    norm: Norm
    games: list[CertifiedGame]
    average: int
    performance: int
    score: Points
    score_needed: Points
    federations: int  # of the opponents
    from_other_federations: int
    from_host: int
    rated: int
    titled: int
    by_title: list[tuple[str, int]]


def certificate(table: Crosstable, number: int, norm: Norm) -> Certificate:
    """Of the games that the norm rests on."""
    players = game_by_game(table).players
    player, games = players[number], []
    for game, counts_as in zip(norm.games, counted_ratings(norm.title, norm.games), strict=True):
        turn, points = player.turns[game.round - 1], game.half_points * POINT // 2
        opponent = players[turn.opponent]
        games.append(CertifiedGame(game.round, opponent, game.title, game.rating, counts_as, points, not turn.played))
    has = {condition.check: condition.value for condition in norm.conditions}
    federations, titles = [game.federation for game in norm.games], [game.title for game in norm.games]
    return Certificate(
        player,
        norm,
        games,
        average=has[Check.AVERAGE],
        performance=has[Check.PERFORMANCE],
        score=sum(game.points for game in games),
        score_needed=(half_points_needed(norm.title, Attempt(norm.games, player.federation)) or 0) * POINT // 2,
        federations=len({*federations} - {FIDE_FLAG}),
        from_other_federations=len(games) - federations.count(player.federation),
        from_host=federations.count(table.details.federation),
        rated=sum(game.rating > 0 for game in games),
        titled=sum(title in COUNTING_TITLES for title in titles),
        by_title=[(title, titles.count(title)) for title in TITLES],
    )


class HeadCount(NamedTuple):
    players: int
    federations: int
    from_host: int
    others: int


def head_count(players: Sequence[Player], host: str) -> HeadCount:
    federations = [player.federation for player in players if player.federation]
    from_host = federations.count(host)
    return HeadCount(len(players), len({*federations} - {FIDE_FLAG}), from_host, len(players) - from_host)


def head_counts(table: Crosstable) -> dict[str, HeadCount]:
    """Of those who played a game: under "rated", "unrated" and each title. Whoever has two titles counts for both."""
    played = [player for player in table.players.values() if any(game.played for *_when, game in player.games())]
    groups = {
        "rated": [each for each in played if each.rating],
        "unrated": [each for each in played if not each.rating],
    }
    groups |= {title: [each for each in played if title in (each.title, each.womens_title)] for title in TITLES}
    return {name: head_count(group, table.details.federation) for name, group in groups.items()}
