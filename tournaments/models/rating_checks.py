"""Where the entries' ratings differ from the lists that were in force on the tournament's first day."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import F, QuerySet

from ratings.models import LedgerRow, list_code
from ratings.models.fide_list import fide_months
from ratings.models.national import NationalList, national_ratings
from ratings.rules.rows import Kind
from ratings.rules.time_control import Speed
from tournaments.models.entry import Entry
from tournaments.models.tournament import Tournament
from tournaments.rules.seeding import NATIONAL, START


class Difference(NamedTuple):
    entry: Entry
    of: str  # START or NATIONAL
    entered: int
    listed: int

    @property
    def key(self) -> str:
        """It holds both figures, so that an answer from an old page fits no later difference."""
        return f"{self.entry.pk}-{self.of}-{self.entered}-{self.listed}"

    @property
    def declined(self) -> bool:
        return bool(self.entry.declined_ratings.get(self.of) == self.listed)


def rating_differences(tournament: Tournament) -> list[Difference]:
    """By pairing number. A list that is not loaded, and a player whom it does not know, yield none."""
    return sorted([*_from_fide(tournament), *_from_national_list(tournament)], key=lambda each: each.entry.number)


def _from_fide(tournament: Tournament) -> Iterator[Difference]:
    if tournament.rated_on != "fide" or tournament.speed not in fide_months():
        return
    entries, month = tournament.entries.filter(no_show=False), tournament.start_date.replace(day=1)
    rows = LedgerRow.objects.filter(player__in=entries.values("player"), kind=Kind.PUBLISHED, withdrawn_on=None)
    own = rows.filter(rating_list=list_code("fide", tournament.speed))
    listed = _by_player(own.filter(day=month))
    if tournament.speed != Speed.STANDARD:
        # Whoever has no rating at this speed plays with the standard one.
        rated_earlier = set(own.filter(day__lt=month, amount__gt=0).values_list("player", flat=True))
        standard = _by_player(rows.filter(rating_list=list_code("fide", Speed.STANDARD), day=month))
        listed |= {pk: rating for pk, rating in standard.items() if not listed.get(pk, pk in rated_earlier)}
    stored = entries.values_list("id", "player", "rating")
    differing = [pk for pk, player, rating in stored if listed.get(player, rating) != rating]
    for entry in entries.in_bulk(differing).values():
        yield Difference(entry, START, entry.rating, listed[entry.record_id])


def _by_player(rows: QuerySet[LedgerRow]) -> dict[int, int]:
    """A rating that was typed for the month corrects the list."""
    return dict(rows.order_by(F("by").asc(nulls_first=True), "id").values_list("player", "amount"))


def _from_national_list(tournament: Tournament) -> Iterator[Difference]:
    in_force = NationalList.objects.filter(federation=tournament.national_list, day__lte=tournament.start_date)
    if not (tournament.national_list and in_force.exists()):
        return
    entries = {entry.record_id: entry for entry in tournament.entries.filter(no_show=False)}
    ids = {player: entry.national_id for player, entry in entries.items()}
    for player, row in national_ratings(tournament.national_list, entries, ids).items():
        if (listed := row.rating(tournament.speed)) != entries[player].national_rating:
            yield Difference(entries[player], NATIONAL, entries[player].national_rating, listed)
