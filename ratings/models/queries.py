"""What the public pages and the API read from the ledger. Each function makes a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from players.models import Player
from players.models.player import club_key
from ratings.models.ledger import Line, RatedEvent
from ratings.models.lists import LISTS
from ratings.rules.elo import JUNIOR_AGE
from ratings.rules.ledger import NOW, Career, Kind, Posting, follow, is_fide, unpack_results

ACTIVE_FOR = timedelta(days=365)  # B.02 art. 7.2.2
RECORDS = 10
_FEW = 1000  # members of a club or federation; with more, a page of them is soon found from the top of the list
_RECORD_LINES = 3000  # the best players hold many of the highest lines each
_OF_PUBLIC_PLAYERS = Q(player__public=True, player__anonymised=False)


class Filters(NamedTuple):
    women: bool = False
    juniors: bool = False
    from_age: int = 0  # reached in the list's year
    club: str = ""
    federation: str = ""
    active: bool = False


def _listed() -> Q:
    """`Line.listed` as a condition, which spares a long list the join to the events."""
    return Q(event=None) | ~Q(event__in=RatedEvent.objects.filter(listed=False))


def first_list_in_use() -> str:
    rated = Line.objects.filter(_listed(), rating__gt=0)
    return next((code for code in LISTS if rated.filter(rating_list=code).exists()), "own-standard")


def ranking(rating_list: str, day: date | None = None, filters: Filters = Filters()) -> QuerySet[Line]:  # noqa: B008
    """The list as it is now, or as it stood on a day: highest first. Slice it, and take `values` rather than rows."""
    lines = Line.objects.filter(_OF_PUBLIC_PLAYERS, rating_list=rating_list).exclude(rating=0)
    # A rating that comes from unlisted tournaments alone is on no list. Most lists have none, and are spared the test.
    if RatedEvent.objects.filter(rating_list=rating_list, listed=False).exists():
        others = Line.objects.filter(_listed(), player=OuterRef("player"), rating_list=rating_list)
        lines = lines.filter(_listed() | Exists(others))
    lines = lines.filter(since__lte=day, until__gt=day) if day else lines.filter(until=NOW)
    day = day or date.today()
    conditions = (
        (filters.women, "player__sex", "w"),
        (filters.juniors, "player__birth_year__gte", day.year - JUNIOR_AGE),
        (filters.from_age, "player__birth_year__lte", day.year - filters.from_age),
        (filters.federation, "player__federation__iexact", filters.federation),
        (filters.active, "last_played__gte", day - ACTIVE_FOR),
    )
    lines = lines.filter(**{lookup: value for wanted, lookup, value in conditions if wanted})
    if filters.club or filters.federation:
        wanted = Q(club_key=club_key(filters.club)) if filters.club else Q(federation=filters.federation.upper())
        members = Player.objects.filter(wanted)
        if members[:_FEW].count() < _FEW:
            # With no order or range of ratings to take from the list's index, SQLite starts from the members.
            return lines.filter(player__in=members).order_by(-F("rating"), "player")
        lines = lines.filter(Exists(members.filter(pk=OuterRef("player"))))
    return lines.order_by("-rating", "player")


def highest_ratings(rating_list: str) -> list[Line]:
    """The best published rating of each of the ten players who came highest."""
    lines = Line.objects.filter(_OF_PUBLIC_PLAYERS, _listed(), rating_list=rating_list, rating__gt=0, final=True)
    if is_fide(rating_list):
        lines = lines.exclude(kind=Kind.EVENT)
    best: dict[int, int] = {}
    for player, line in lines.order_by("-rating", "player", "until").values_list("player", "pk")[:_RECORD_LINES]:
        if len(best) < RECORDS:
            best.setdefault(player, line)
    return list(Line.objects.filter(pk__in=best.values()).select_related("player").order_by("-rating", "since"))


def biggest_gains(rating_list: str) -> list[Line]:
    lines = Line.objects.filter(rating_list=rating_list, change__gt=0, kind=Kind.EVENT, final=True)
    return list(
        lines.filter(_OF_PUBLIC_PLAYERS, _listed()).select_related("player", "event").order_by("-change")[:RECORDS]
    )


def strongest_events(rating_list: str) -> list[RatedEvent]:
    events = RatedEvent.objects.filter(rating_list=rating_list, listed=True, mean__isnull=False)
    return list(events.order_by("-mean")[:RECORDS])


def lines_of(player_ids: Collection[int]) -> list[Line]:
    """All that the ledger holds of these players, oldest first. A line's `by` and `note` are not for the public."""
    return list(Line.objects.filter(player__in=player_ids).select_related("event").order_by("day", "event", "pk"))


def public_lines_of(player_ids: Collection[int]) -> list[Line]:
    """As `lines_of`, but only on the lists where a player is public. Show a line itself only if it is `listed`."""
    lines = lines_of(player_ids)
    public = {(line.player_id, line.rating_list) for line in lines if line.listed}
    return [line for line in lines if (line.player_id, line.rating_list) in public]


def career_of(lines: Iterable[Line], rating_list: str) -> Career:
    """From one player's lines."""
    own = (line for line in lines if line.rating_list == rating_list)
    return follow(rating_list, [Posting._make(getattr(line, name) for name in Posting._fields) for line in own])


@dataclass
class Score:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def add(self, half_points: int) -> None:
        self.wins += half_points == 2
        self.draws += half_points == 1
        self.losses += half_points == 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def half_points(self) -> int:
        return 2 * self.wins + self.draws


def score_by_colour(lines: Iterable[Line]) -> dict[str, Score]:
    """By "w" and "b", over every game played, rated or not."""
    scores: dict[str, Score] = defaultdict(Score)
    for line in lines:
        for colour, half_points, _entry in unpack_results(line.results):
            scores[colour].add(half_points)
    return scores


def head_to_head(lines: Iterable[Line], limit: int) -> list[tuple[Player, Score]]:
    """One player's score against the opponents met most often."""
    games = [game for line in lines for game in unpack_results(line.results)]
    opponents = dict(Line.objects.filter(entry__in={entry for *_, entry in games}).values_list("entry", "player"))
    scores: dict[int, Score] = defaultdict(Score)
    for _colour, half_points, entry in games:
        if entry in opponents:
            scores[opponents[entry]].add(half_points)
    closest = sorted(scores, key=lambda player: -scores[player].games)[:limit]
    players = Player.objects.in_bulk(closest)
    return [(players[player], scores[player]) for player in closest]
