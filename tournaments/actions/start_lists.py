"""Until round 1 is published, a start list follows the rating list."""

from collections import defaultdict

from django.db import transaction
from django.dispatch import receiver

from players.shared.plain_sql import fetch
from ratings.actions.book import ratings_moved
from tournaments.actions.change import changing
from tournaments.actions.numbering import renumber
from tournaments.actions.rating import refresh_start_ratings
from tournaments.models import Tournament

_COMING = """
    SELECT entry.tournament_id, entry.player_id FROM tournaments_entry entry
    WHERE entry.player_id IN ({players}) AND NOT EXISTS (
        SELECT 1 FROM tournaments_round WHERE tournament_id = entry.tournament_id AND published
    )
"""


@receiver(ratings_moved)
def follow_the_list(players: set[int], **_others: object) -> None:
    coming: dict[int, set[int]] = defaultdict(set)
    for tournament, player in fetch(_COMING.format(players=",".join(["%s"] * len(players))), list(players)):
        coming[tournament].add(player)
    if coming:
        # Afterwards, because whoever holds one of those tournaments may be waiting for the ledger.
        transaction.on_commit(lambda: _refresh(coming), robust=True)


def _refresh(coming: dict[int, set[int]]) -> None:
    for tournament in Tournament.objects.visible().filter(pk__in=coming):
        with changing(tournament):
            if changed := refresh_start_ratings(tournament, coming[tournament.pk]):
                renumber(tournament, corrected=changed)
            else:
                transaction.set_rollback(True)  # the revision stays, and with it the pages that are kept
