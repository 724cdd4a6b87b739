"""Loading and deleting a national rating list."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from players.models.player import stored_key
from players.rules.people import PersonDetails
from players.shared.bulk import insert_rows
from players.shared.messages import Message
from players.shared.refusals import BadFile, Refused
from players.shared.rehearsal import rehearsed
from ratings.formats.rating_columns import NATIONAL_ID
from ratings.models.national import NationalList, NationalRating

national_list_changed = Signal()
"""With `federation`."""

_COLUMNS = (
    "national_list_id",
    "national_id",
    "name",
    "name_key",
    "fide_id",
    "birth_year",
    "standard",
    "rapid",
    "blitz",
)


@rehearsed("people")
@transaction.atomic
def load_national_list(
    federation: str,
    day: date,
    people: Sequence[PersonDetails],
    extras: Mapping[int, Mapping[str, Any]],
    file_name: str = "",
    older: bool = False,
) -> NationalList:
    """Replaces that federation's list, but a newer one only if `older` says so. `extras` are by line."""
    if not people:
        raise Refused(Message("The list holds no players."))
    loaded, _new = NationalList.objects.select_for_update().get_or_create(federation=federation, defaults={"day": day})
    if day < loaded.day and not older:
        raise Refused(Message("The list in use, of %(day)s, is newer than this one.", day=loaded.day))
    loaded.day, loaded.file_name = day, file_name[-200:]
    loaded.save()
    rows, lines = [], dict[str, int]()
    for person in people:
        more = extras.get(person.line, {})
        national_id = more.get(NATIONAL_ID.key, "")
        if national_id and lines.setdefault(national_id, person.line) != person.line:
            cause = Message("The ID %(id)s is also on line %(line)d.", id=national_id, line=lines[national_id])
            raise BadFile(cause, person.line)
        who = national_id, person.name, stored_key(person.name), person.fide_id, person.birth_year
        rows.append((loaded.pk, *who, person.rating, more.get("rapid", 0), more.get("blitz", 0)))
    loaded.rows.all().delete()
    insert_rows(NationalRating, _COLUMNS, rows)
    national_list_changed.send(NationalList, federation=federation)
    return loaded


@transaction.atomic
def delete_national_list(federation: str) -> None:
    """Tournaments that have begun keep the ratings that they took from it."""
    NationalList.objects.filter(federation=federation).delete()
    national_list_changed.send(NationalList, federation=federation)
