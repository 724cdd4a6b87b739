"""A federation's own rating list, as loaded from a spreadsheet. It seeds tournaments, and no game here moves it."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from django.db import models
from django.utils.translation import gettext_lazy as _

from players.models import Person
from players.models.player import stored_key
from players.rules.names import names_agree, same_name
from players.rules.people import MOST_COMPARED


class NationalList(models.Model):
    federation = models.CharField(_("federation"), max_length=3, unique=True)
    day = models.DateField(_("date of the list"))
    file_name = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["federation"]

    def __str__(self) -> str:
        return self.federation


class NationalRating(models.Model):
    """A row of the list. Zero is "none"."""

    national_list = models.ForeignKey(NationalList, models.CASCADE, related_name="rows")
    national_id = models.CharField(max_length=11, blank=True, db_index=True)
    name = models.CharField(max_length=100)
    name_key = models.CharField(max_length=200, db_index=True)
    fide_id = models.BigIntegerField(db_index=True)
    birth_year = models.SmallIntegerField()
    standard = models.SmallIntegerField()
    rapid = models.SmallIntegerField()
    blitz = models.SmallIntegerField()

    def __str__(self) -> str:
        return self.name

    def rating(self, speed: str) -> int:
        """Without a rapid or blitz rating, the standard one is used."""
        return int(getattr(self, speed) or self.standard)


def national_ratings(
    federation: str, people: Mapping[int, Person], national_ids: Mapping[int, str]
) -> dict[int, NationalRating]:
    """Each person's row: by national ID, else by FIDE ID, else as the only one of that name who can be this person."""
    keys = {player: stored_key(person.name) for player, person in people.items()}
    wanted = (
        models.Q(national_id__in={*national_ids.values()} - {""})
        | models.Q(fide_id__in={person.fide_id for person in people.values() if person.fide_id})
        | models.Q(name_key__in={*keys.values()})
    )
    index: dict[tuple[str, object], list[NationalRating]] = defaultdict(list)
    for row in NationalRating.objects.filter(wanted, national_list__federation=federation):
        for field in ("national_id", "fide_id", "name_key"):
            index[field, getattr(row, field)].append(row)
    found = {}
    for player, person in people.items():
        if national_id := national_ids.get(player):
            rows = index["national_id", national_id]
        else:
            by_id, by_name = index["fide_id", person.fide_id], index["name_key", keys[player]]
            rows = [row for row in by_id[:MOST_COMPARED] if names_agree(row.name, person.name)]
            rows = rows or [row for row in by_name[:MOST_COMPARED] if _may_be(row, person)]
        if len(rows) == 1:
            found[player] = rows[0]
    claims = Counter(found.values())
    return {player: row for player, row in found.items() if claims[row] == 1 or national_ids.get(player)}


def _may_be(row: NationalRating, person: Person) -> bool:
    facts = (row.fide_id, person.fide_id), (row.birth_year, person.birth_year)
    return same_name(row.name, person.name) and not any(one and other and one != other for one, other in facts)
