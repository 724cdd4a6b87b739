"""Where tournaments stand, without loading their games."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import Count

from ratings.rules.category import Strength, strength
from tournaments.models.entry import Entry
from tournaments.models.round import Round, Seat
from tournaments.models.tournament import Tournament
from tournaments.rules.crosstable import Outcome


class Progress(NamedTuple):
    ratings: list[int]  # of every player, 0 for the unrated
    round: int  # the last one published
    has_draft: bool
    missing: dict[int, int]  # games without a result, by published round
    finished: bool

    @property
    def players(self) -> int:
        return len(self.ratings)

    @property
    def strength(self) -> Strength:
        return strength(self.ratings)

    @property
    def missing_now(self) -> int:
        return self.missing.get(self.round, 0)


def progress_of(tournaments: Sequence[Tournament]) -> dict[int, Progress]:
    """Three queries, however many tournaments."""
    ids = [tournament.pk for tournament in tournaments]
    ratings: dict[int, list[int]] = {pk: [] for pk in ids}
    entries = Entry.objects.filter(tournament__in=ids, no_show=False).order_by()
    for pk, rating in entries.values_list("tournament", "rating"):
        ratings[pk].append(rating)

    rounds = Round.objects.filter(tournament__in=ids).values_list("id", "tournament", "number", "published")
    published = {round_id: (pk, number) for round_id, pk, number, shown in rounds if shown}
    last_published = dict(published.values())
    drafts = {pk for _id, pk, _number, shown in rounds if not shown}

    missing: dict[int, dict[int, int]] = {pk: {} for pk in ids}
    pending = Seat.objects.filter(round__in=published, outcome=Outcome.PENDING).values_list("round")
    for round_id, seats in pending.annotate(Count("id")):
        pk, number = published[round_id]
        missing[pk][number] = seats // 2

    def one(pk: int, planned: int) -> Progress:
        last = last_published.get(pk, 0)
        return Progress(ratings[pk], last, pk in drafts, missing[pk], 0 < planned <= last and not missing[pk])

    return {tournament.pk: one(tournament.pk, tournament.rounds_planned) for tournament in tournaments}


def with_progress(tournaments: Iterable[Tournament]) -> list[Tournament]:
    listed = list(tournaments)
    progress = progress_of(listed)
    for tournament in listed:
        tournament.progress = progress[tournament.pk]
    return listed
