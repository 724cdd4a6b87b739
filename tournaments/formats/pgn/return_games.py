"""Blitz events whose files give both games of a match the same round."""

from collections import Counter

from tournaments.formats.pgn.games import PgnGame


def with_return_games_apart(games: list[PgnGame]) -> list[PgnGame]:
    """If most games have a return game in their round, round 1 becomes rounds 1 and 2, and so on."""
    keys = [(game.written.round, game.written.tags["white"], game.written.tags["black"]) for game in games]
    counts = Counter(keys)
    returned = sum([(round_number, black, white) in counts for round_number, white, black in keys])
    if 2 * returned <= len(games) or len(counts) < len(games) or not all(key[0] for key in keys):
        return games
    apart, seen = [], set()
    for game, (round_number, white, black) in zip(games, keys, strict=True):
        is_return = (round_number, black, white) in seen
        seen.add((round_number, white, black))
        apart.append(game._replace(written=game.written._replace(round=2 * round_number - 1 + is_return)))
    return apart
