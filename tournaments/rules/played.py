"""How much each player has played, for events in which not everyone plays every round."""

from typing import NamedTuple

from ratings.rules.tables import half_up
from tournaments.rules.crosstable import PLAYED, Crosstable, Outcome


class Played(NamedTuple):
    """At the board, so without byes and forfeits. A draw is half a win, whatever the tournament awards."""

    games: int
    percentage: int | None  # None without a game


def games_played(table: Crosstable) -> dict[int, Played]:
    """By pairing number. As in the standings, a game against someone who is struck out does not count."""
    found, several = {}, table.match_rules.several_games
    for number, player in {**table.players, **table.without_struck_out().players}.items():
        games = [game for turn in player.turns for game in turn.games] if several else player.turns
        outcomes = [game.outcome for game in games if game.outcome in PLAYED]
        halves = 2 * outcomes.count(Outcome.WIN) + outcomes.count(Outcome.DRAW)
        found[number] = Played(len(outcomes), half_up(50 * halves, len(outcomes)) if outcomes else None)
    return found
