"""Which events are being played, to come or over: for thousands of tournaments, in one query."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.game import Game
from tournaments.models.round import Round
from tournaments.models.tournament import TournamentQuerySet
from tournaments.rules.crosstable import Result

# A tournament that was called off or never completed must not head the list for ever.
GIVEN_UP_AFTER = timedelta(days=60)


class Stage(models.IntegerChoices):
    PLAYING = 1, _("Playing now")
    UPCOMING = 2, _("Upcoming")
    FINISHED = 3, _("Finished")


class Listing(NamedTuple):
    """An event, or a tournament that stands alone."""

    stage: Stage
    first_day: date
    last_day: date
    ids: list[int]  # of its sections


def listings(tournaments: TournamentQuerySet) -> list[Listing]:
    """By stage. The next to start leads those to come, and the last to end leads the others."""
    rounds = Round.objects.filter(tournament=OuterRef("pk"), published=True)
    games = Game.objects.filter(round__tournament=OuterRef("pk"), round__published=True)
    lately = timezone.localdate() - GIVEN_UP_AFTER
    rounds_left = ~Exists(rounds.filter(number__gte=OuterRef("rounds_planned"))) | Q(rounds_planned=0)
    unfinished = rounds_left | Exists(games.filter(result=Result.PENDING))
    alive = Q(end_date__gte=lately) | Exists(games.filter(result_day__gte=lately))
    rows = tournaments.annotate(
        started=Exists(rounds), going_on=models.Case(models.When(unfinished & alive, then=True), default=False)
    ).values_list("pk", "event", "start_date", "end_date", "started", "going_on")

    events: dict[object, list[tuple[object, ...]]] = {}
    for pk, event, *facts in rows.order_by("pk"):
        events.setdefault(event or ("alone", pk), []).append((pk, *facts))
    found = []
    for sections in events.values():
        ids, firsts, lasts, started, going_on = zip(*sections, strict=True)
        stage = Stage.FINISHED if not any(going_on) else Stage.PLAYING if any(started) else Stage.UPCOMING
        found.append(Listing(stage, min(firsts), max(lasts), list(ids)))
    return sorted(found, key=_place_in_list)


def _place_in_list(listing: Listing) -> tuple[int, int, int]:
    day = listing.first_day.toordinal() if listing.stage is Stage.UPCOMING else -listing.last_day.toordinal()
    return listing.stage, day, -listing.ids[0]
