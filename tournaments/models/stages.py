"""Which events are being played, to come or over: for thousands of tournaments, in one query."""

from collections.abc import Collection
from datetime import timedelta

from django.db import models
from django.db.models import Q, prefetch_related_objects
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.shared.plain_sql import fetch
from tournaments.models.tournament import Tournament, revision_now, with_progress
from tournaments.models.visibility import Visibility
from tournaments.rules.crosstable import Result

# A tournament that was called off or never completed must not head the list for ever.
GIVEN_UP_AFTER = timedelta(days=60)


class Stage(models.IntegerChoices):
    PLAYING = 1, _("Playing now")
    UPCOMING = 2, _("Upcoming")
    FINISHED = 3, _("Finished")


_ROUNDS = "SELECT 1 FROM tournaments_round r WHERE r.tournament_id = t.id AND r.published"
_GAMES = (
    "SELECT 1 FROM tournaments_round r JOIN tournaments_game g ON g.round_id = r.id "
    "WHERE r.tournament_id = t.id AND r.published"
)
# A result raises the revision, so the games of a tournament that has long been left alone need not be read.
_RECENT = "(t.end_date >= %s OR t.revision >= %s)"
_GOING_ON = f"""{_RECENT}
    AND (t.rounds_planned = 0 OR NOT EXISTS ({_ROUNDS} AND r.number >= t.rounds_planned)
        OR EXISTS ({_GAMES} AND g.result = '{Result.PENDING.value}'))
    AND (t.end_date >= %s OR EXISTS ({_GAMES} AND g.result_day >= %s))"""
# This is only asked of what is going on, which an old tournament can be as a section of a longer event.
_STARTED = f"(t.event_id IS NOT NULL OR {_RECENT}) AND EXISTS ({_ROUNDS})"
_LISTINGS = f"""SELECT listing, stage FROM (
    SELECT COALESCE(t.event_id, -t.id) AS listing, MIN(t.id) AS first_id,
        MIN(t.start_date) AS first_day, MAX(t.end_date) AS last_day,
        CASE WHEN MAX(CASE WHEN {_GOING_ON} THEN 1 ELSE 0 END) = 0 THEN {Stage.FINISHED.value}
            WHEN MAX(CASE WHEN {_STARTED} THEN 1 ELSE 0 END) = 1 THEN {Stage.PLAYING.value}
            ELSE {Stage.UPCOMING.value} END AS stage
    FROM tournaments_tournament t WHERE t.deleted_at IS NULL AND t.visibility = '{Visibility.LISTED.value}' GROUP BY 1
) listings ORDER BY stage, CASE WHEN stage = {Stage.UPCOMING.value} THEN first_day END, last_day DESC, first_id DESC"""


def listing_of(tournament_id: int, event_id: int | None) -> int:
    """A number that an event's sections share, and that a tournament which stands alone has to itself."""
    return event_id or -tournament_id


def listings() -> list[tuple[int, int]]:
    """Each listing with its stage, by stage. The next to start leads those to come, and the last to end the others."""
    lately = (timezone.localdate() - GIVEN_UP_AFTER).isoformat()
    changed_lately = revision_now() - (GIVEN_UP_AFTER + timedelta(days=2)) // timedelta(microseconds=1)
    return fetch(_LISTINGS, [lately, changed_lately, lately, lately, lately, changed_lately])


def sections_of(wanted: Collection[int]) -> dict[int, list[Tournament]]:
    """By listing, with their progress."""
    chosen = Q(event__in=[each for each in wanted if each > 0]) | Q(pk__in=[-each for each in wanted if each < 0])
    found: dict[int, list[Tournament]] = {}
    sections = with_progress(Tournament.objects.listed().filter(chosen).order_by("pk"))
    prefetch_related_objects([section for section in sections if section.event_id], "event")
    for section in sections:
        found.setdefault(listing_of(section.pk, section.event_id), []).append(section)
    return found
