"""Who may be shown in public.

A player is public while something public names them, such as the start list of a listed tournament. Each app says what
counts by answering `public_appearances_asked`. The outcome is stored in `Player.public`, so that a query needs only
`Player.objects.public()` or `player__public=True`.
"""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q

from players.models import Player
from players.signals import answers, public_appearances_asked


@transaction.atomic(savepoint=False)
def review_publicity(player_ids: Iterable[int]) -> None:
    """Call it in every action that makes these players appear in something public, or disappear from it."""
    players = Player.objects.filter(pk__in=list(player_ids))
    # With the rows locked, two tournaments that both drop a player cannot each rely on the other's start list.
    list(players.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    appears = Q(pk__in=[])
    for condition in answers(public_appearances_asked):
        appears |= condition
    players.filter(appears, public=False).update(public=True)
    players.filter(~appears, public=True).update(public=False)
