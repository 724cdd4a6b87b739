"""Stored tournaments for tests, written straight to the database."""

from itertools import count

from players.models import Player
from tournaments.actions.importing import _store_rounds
from tournaments.models import Entry, Tournament
from tournaments.rules import crosstable

_serial = count(1)


def field(size):
    """A Crosstable of invented players, strongest first, before round 1."""
    players = {
        n: crosstable.Player(n, f"Player{n:04}, Pat", max(2300 - 10 * n, 1000), k=20) for n in range(1, size + 1)
    }
    return crosstable.Crosstable(players, rounds=5)


def store(table, owner=None, **settings):
    """Stores the players and published rounds of a Crosstable. It leaves the ratings alone."""
    defaults = {
        "name": "Test Open",
        "slug": f"test-open-{next(_serial)}",
        "system": table.format.code,
        "format_options": dict(table.format.options),
        "rounds_planned": table.rounds,
        "scoring_points": table.scoring._asdict(),
        "initial_colour": table.initial_colour or "w",
        "tiebreaks": list(table.tiebreaks),
    }
    tournament = Tournament.objects.create(owner=owner, **defaults | settings)
    players = table.players.values()
    people = Player.objects.bulk_create(Player(name=player.name) for player in players)
    entries = Entry.objects.bulk_create(
        Entry(
            tournament=tournament,
            player=person,
            birth_year=player.birth_year or None,
            **{
                name: getattr(player, name)
                for name in ("number", "name", "rating", "k", "title", "sex", "club", "federation")
            },
        )
        for player, person in zip(players, people, strict=True)
    )
    ids = {entry.number: entry.pk for entry in entries}
    _store_rounds(tournament, table, ids)
    return tournament
