"""The type-ahead for adding a player: the registry first, then FIDE's list."""

from typing import NamedTuple

from django.contrib.auth.models import User

from players.actions.matching import match_players, search_players
from players.models import Player
from players.rules.people import PersonDetails
from ratings.actions.fide import listed_records
from ratings.models import current_ratings
from ratings.models.fide_list import search_fide


class Suggestion(NamedTuple):
    person: PersonDetails  # with the rating on the list asked for, or else FIDE's
    player: Player | None  # None for someone whom only FIDE's list knows


def suggest(
    query: str, list_code: str = "", speed: str = "standard", limit: int = 10, *, user: User | None
) -> list[Suggestion]:
    """No one appears twice: FIDE's row for a player of the registry stands as that player."""
    players = search_players(query, user, limit)
    listed = [record.described(speed) for record in search_fide(query, limit)]
    strangers = []
    for match in match_players(listed, user) if listed else ():
        if match.sure_player is None:
            strangers.append(Suggestion(match.person, None))
        elif match.sure_player not in players:
            players.append(match.sure_player)
    # A large registry must not crowd FIDE's players out.
    del players[limit - min(len(strangers), limit // 3) :]

    records = listed_records({player.pk: player for player in players})
    current = current_ratings([player.pk for player in players], list_code) if list_code else {}
    known = []
    for player in players:
        record = records.get(player.pk)
        fide = record.described(speed) if record else PersonDetails("")
        rating = current.get(player.pk) or fide.rating
        known.append(Suggestion(player.described()._replace(rating=rating, k=fide.k), player))
    return (known + strangers)[:limit]
