"""The rating lists and their records. Each function makes a fixed number of queries."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from players.models import Player
from players.models.player import club_key
from ratings.models.ledger import LedgerRow, RatedEvent
from ratings.models.lists import LISTS
from ratings.rules.elo import JUNIOR_AGE
from ratings.rules.ledger import NOW, Kind, is_fide

ACTIVE_FOR = timedelta(days=365)  # B.02 art. 7.2.2
RECORDS = 10
_FEW = 1000  # members of a club or federation; with more, a page of them is soon found from the top of the list
_RECORD_ROWS = 3000  # the best players hold many of the highest rows each
_OF_PUBLIC_PLAYERS = Q(player__public=True, player__anonymised=False)


class Filters(NamedTuple):
    women: bool = False
    juniors: bool = False
    from_age: int = 0  # reached in the list's year
    club: str = ""
    federation: str = ""
    active: bool = False


def _listed() -> Q:
    """`LedgerRow.listed` as a condition, which spares a long list the join to the events."""
    return Q(event=None) | ~Q(event__in=RatedEvent.objects.filter(listed=False))


def first_list_in_use() -> str:
    rated = LedgerRow.objects.filter(_listed(), rating__gt=0)
    return next((code for code in LISTS if rated.filter(rating_list=code).exists()), "own-standard")


def ranking(rating_list: str, day: date | None = None, filters: Filters = Filters()) -> QuerySet[LedgerRow]:  # noqa: B008
    """The list as it is now, or as it stood on a day: highest first. Slice it, and take `values` rather than rows."""
    rows = LedgerRow.objects.filter(_OF_PUBLIC_PLAYERS, rating_list=rating_list).exclude(rating=0)
    # A rating that comes from unlisted tournaments alone is on no list. Most lists have none, and are spared the test.
    if RatedEvent.objects.filter(rating_list=rating_list, listed=False).exists():
        others = LedgerRow.objects.filter(_listed(), player=OuterRef("player"), rating_list=rating_list)
        rows = rows.filter(_listed() | Exists(others))
    rows = rows.filter(since__lte=day, until__gt=day) if day else rows.filter(until=NOW)
    day = day or date.today()
    conditions = (
        (filters.women, "player__sex", "w"),
        (filters.juniors, "player__birth_year__gte", day.year - JUNIOR_AGE),
        (filters.from_age, "player__birth_year__lte", day.year - filters.from_age),
        (filters.federation, "player__federation__iexact", filters.federation),
        (filters.active, "last_played__gte", day - ACTIVE_FOR),
    )
    rows = rows.filter(**{lookup: value for wanted, lookup, value in conditions if wanted})
    if filters.club or filters.federation:
        wanted = Q(club_key=club_key(filters.club)) if filters.club else Q(federation=filters.federation.upper())
        members = Player.objects.filter(wanted)
        if members[:_FEW].count() < _FEW:
            # With no order or range of ratings to take from the list's index, SQLite starts from the members.
            return rows.filter(player__in=members).order_by(-F("rating"), "player")
        rows = rows.filter(Exists(members.filter(pk=OuterRef("player"))))
    return rows.order_by("-rating", "player")


class Peak(NamedTuple):
    player: Player
    rating: int
    day: date


def highest_ratings(rating_list: str) -> list[Peak]:
    """The best published rating of each of the ten players who came highest."""
    rows = LedgerRow.objects.filter(_OF_PUBLIC_PLAYERS, _listed(), rating_list=rating_list, is_published=True)
    # On FIDE's lists `rating` also holds the changes that were still expected.
    figure = "published" if is_fide(rating_list) else "rating"
    highest = rows.order_by("-rating", "player", "until").values_list("player", figure, "since")[:_RECORD_ROWS]
    best: dict[int, tuple[int, date]] = {}
    for player, rating, day in sorted(highest, key=lambda row: (-row[1], row[2])):
        if rating and len(best) < RECORDS:
            best.setdefault(player, (rating, day))
    players = Player.objects.in_bulk(best)
    return [Peak(players[player], *peak) for player, peak in best.items()]


def biggest_gains(rating_list: str) -> list[LedgerRow]:
    rows = LedgerRow.objects.filter(rating_list=rating_list, change__gt=0, kind=Kind.EVENT, final=True)
    return list(
        rows.filter(_OF_PUBLIC_PLAYERS, _listed()).select_related("player", "event").order_by("-change")[:RECORDS]
    )


def strongest_events(rating_list: str) -> list[RatedEvent]:
    events = RatedEvent.objects.filter(rating_list=rating_list, listed=True, mean__isnull=False)
    return list(events.order_by("-mean")[:RECORDS])
