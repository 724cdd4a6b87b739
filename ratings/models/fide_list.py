"""FIDE's rating list, as loaded from its files. A new list is stored beside the old one and then takes its place."""

from collections import Counter
from collections.abc import Collection
from datetime import date, timedelta
from heapq import nlargest
from itertools import chain
from string import ascii_lowercase
from typing import NamedTuple

from django.db import models
from django.db.models import Sum
from django.utils import timezone

from players.rules.names import words
from players.rules.people import PersonDetails, with_sex_of_title

STEM = 3
"""The number of first letters under which a name's words are indexed."""

_MANY = 60_000
_SILENCE = timedelta(minutes=2)


class FideList(models.Model):
    """One loaded file. A file of one speed replaces that speed alone, so up to three are in use together."""

    file_name = models.CharField(max_length=200)
    month = models.DateField(null=True)
    speeds = models.CharField(max_length=30, blank=True)  # those for which it is in use, separated by spaces
    loading = models.BooleanField(default=True)
    percent = models.PositiveSmallIntegerField(default=0)
    size = models.PositiveIntegerField(default=0)
    problem = models.TextField(blank=True)
    updated = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["loading"], condition=models.Q(loading=True), name="one_fide_list_loading")
        ]

    def __str__(self) -> str:
        return self.file_name

    @property
    def abandoned(self) -> bool:
        """Its loader has stopped reporting: the process was ended, or the machine switched off."""
        return self.loading and self.updated < timezone.now() - _SILENCE


class FidePlayer(models.Model):
    """A row of the list. Zero is "none"."""

    # No constraint: checking it for each of two million rows would slow loading and clearing down.
    fide_list = models.ForeignKey(FideList, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")
    fide_id = models.BigIntegerField()
    name = models.CharField(max_length=100)
    federation = models.CharField(max_length=3)
    sex = models.CharField(max_length=1)
    title = models.CharField(max_length=3)
    birth_year = models.SmallIntegerField()
    standard = models.SmallIntegerField()
    standard_k = models.SmallIntegerField()
    rapid = models.SmallIntegerField()
    rapid_k = models.SmallIntegerField()
    blitz = models.SmallIntegerField()
    blitz_k = models.SmallIntegerField()
    womens_title = models.CharField(max_length=3, default="")

    class Meta:
        indexes = [models.Index(fields=["fide_list", "fide_id"], name="fide_player_by_id")]

    def __str__(self) -> str:
        return self.name


class FideNames(models.Model):
    """A page of the name index: players with a word that begins with `stem`, one `index_line` each.

    A row for each word would mean five million writes to scattered places of a B-tree; pages need a thirtieth of that.
    """

    fide_list = models.ForeignKey(FideList, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")
    stem = models.CharField(max_length=STEM)
    size = models.IntegerField()
    lines = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["fide_list", "stem", "size"], name="fide_names_by_stem")]

    def __str__(self) -> str:
        return self.stem


def index_line(fide_id: int, name_words: list[str], strength: int) -> str:
    """Sorts by strength, and has a space before and after each word."""
    return f"{strength + 1000} {' '.join(name_words)} :{fide_id}"


class Published(NamedTuple):
    rating: int  # 0 for an unrated player
    k: int
    month: date


class FideRecord(NamedTuple):
    fide_id: int
    name: str
    federation: str
    sex: str
    title: str
    birth_year: int
    ratings: dict[str, Published]  # by speed, for each list in use that has the player
    womens_title: str = ""

    def described(self, speed: str = "standard") -> PersonDetails:
        published = self.ratings.get(speed)
        rating, k = published[:2] if published else (0, 0)
        facts = self.title, self.sex, self.federation, "", self.fide_id, self.birth_year
        return with_sex_of_title(PersonDetails(self.name, rating, *facts, k=k, womens_title=self.womens_title))


def lists_in_use() -> list[FideList]:
    return list(FideList.objects.exclude(speeds="").order_by("month", "pk"))


def fide_months() -> dict[str, date]:
    """The month of the list in use, by speed."""
    return {speed: loaded.month for loaded in lists_in_use() for speed in loaded.speeds.split() if loaded.month}


def fide_records(fide_ids: Collection[int]) -> dict[int, FideRecord]:
    """Those of the IDs that FIDE lists. Name and title are those of the latest list."""
    records: dict[int, FideRecord] = {}
    for loaded in lists_in_use() if fide_ids else ():
        assert loaded.month
        for row in FidePlayer.objects.filter(fide_list=loaded, fide_id__in=fide_ids):
            ratings = records[row.fide_id].ratings if row.fide_id in records else {}
            for speed in loaded.speeds.split():
                ratings[speed] = Published(getattr(row, speed), getattr(row, f"{speed}_k"), loaded.month)
            records[row.fide_id] = FideRecord(
                row.fide_id, row.name, row.federation, row.sex, row.title, row.birth_year, ratings, row.womens_title
            )
    return records


def search_fide(query: str, limit: int = 10) -> list[FideRecord]:
    """By FIDE ID, or by the beginnings of a name's words in any order. Whole words come first, then higher ratings."""
    typed = words(query)[:6]
    if len(typed) == 1 and typed[0].isdigit():
        return list(fide_records([int(typed[0])]).values()) if len(typed[0]) <= 10 else []
    lines = _fewest_lines(typed)
    for word in sorted(typed, key=len, reverse=True):
        start = f" {word}"
        lines = [line for line in lines if start in line]
    whole = lines
    for word in typed:
        bounded = f" {word} "
        whole = [line for line in whole if bounded in line]
    # Half the places at most go to whole words: "carl" should offer Carlsen as well as every Carl.
    best = nlargest(limit // 2, set(whole)) + nlargest(3 * limit, lines)
    fide_ids = list(dict.fromkeys(int(line.rpartition(":")[2]) for line in best))[:limit]
    records = fide_records(fide_ids)
    return [records[fide_id] for fide_id in fide_ids if fide_id in records]


def _fewest_lines(typed: list[str]) -> list[str]:
    """The index's lines for whichever word is the rarest. An initial alone finds no one."""
    choices = [
        [word[:STEM]] if len(word) >= STEM else [word, *(word + letter for letter in ascii_lowercase)]
        for word in typed
        if len(word) >= STEM - 1
    ]
    pages = FideNames.objects.filter(fide_list__in=[loaded.pk for loaded in lists_in_use()])
    sizes = Counter(dict(pages.filter(stem__in=[*chain(*choices)]).values_list("stem").annotate(Sum("size"))))
    count, stems = min(((sum(sizes[stem] for stem in stems), stems) for stems in choices), default=(0, []))
    if count > _MANY:
        # "ma" would be a tenth of the list, so it stands for the name Ma until more is typed.
        stems = stems[:1]
    return "\n".join(pages.filter(stem__in=stems).values_list("lines", flat=True)).splitlines()
