"""Tournaments for tests, stored as an import stores them."""

from itertools import count

from tournaments.actions.importing import prepare, store_prepared
from tournaments.rules import crosstable

_serial = count(1)


def field(size):
    """A Crosstable of invented players, strongest first, before round 1."""
    players = {
        n: crosstable.Player(n, f"Player{n:04}, Pat", max(2300 - 10 * n, 1000), k=20) for n in range(1, size + 1)
    }
    return crosstable.Crosstable(players, rounds=5)


def store_tournament(table, user, chosen=None, **settings):
    return store_prepared(prepare(table), user, chosen, **settings)


def store(table, owner=None, **settings):
    """Stores a Crosstable with players new to the registry, and otherwise as a tournament made on this site."""
    defaults = {
        "name": "Test Open",
        "slug": f"test-open-{next(_serial)}",
        "initial_colour": table.initial_colour or "w",
        "numbering": "rating",
        "rated_on": "own",
    }
    return store_tournament(table, owner, [None] * len(table.players), **defaults | settings)
