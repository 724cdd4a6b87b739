"""What a line, a row or a form says about one person, and whether two such descriptions mean the same one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from players.rules.names import name_key, names_agree
from players.shared.refusals import BadFile

MIN_RATING = 100
MAX_RATING = 3500
MAX_NAME = 100
MAX_PEOPLE = 9999
FIRST_BIRTH_YEAR = 1900
FIDE_IDS = range(100_000, 10_000_000_000)


class PersonDetails(NamedTuple):
    """One person as a source gives them. Zero and the empty string mean "not given"."""

    name: str
    rating: int = 0
    title: str = ""
    sex: str = ""  # "m" or "w"
    federation: str = ""
    club: str = ""
    fide_id: int = 0
    birth_year: int = 0
    birth_date: date | None = None
    k: int = 0
    line: int = 0


Described = PersonDetails


def differ(one: PersonDetails, other: PersonDetails) -> bool:
    """Whether both state a fact that does not change in a lifetime, and disagree on it."""
    facts = (
        (one.fide_id, other.fide_id),
        (one.birth_year, other.birth_year),
        (_birthday(one), _birthday(other)),
    )
    return any(ours and theirs and ours != theirs for ours, theirs in facts)


def surely_same(one: PersonDetails, other: PersonDetails) -> bool:
    """Two facts must agree: people share names, and ID columns hold national numbers and slips of the pen."""
    if differ(one, other):
        return False
    if one.fide_id == other.fide_id and one.fide_id in FIDE_IDS and not _is_filler(one.fide_id):
        return names_agree(one.name, other.name)
    return bool(_birthday(one)) and one.birth_date == other.birth_date and name_key(one.name) == name_key(other.name)


def repeats(people: Iterable[PersonDetails]) -> Iterator[tuple[PersonDetails, PersonDetails]]:
    """Each person whom nothing tells from an earlier one of the list, with that earlier one."""
    seen: dict[str | int, list[PersonDetails]] = defaultdict(list)
    for person in people:
        namesakes = seen[name_key(person.name) or person.name]
        same_id = seen[person.fide_id] if person.fide_id else []
        earlier = next((other for other in same_id if surely_same(person, other)), None) or next(
            (other for other in namesakes if not _told_apart(person, other)), None
        )
        if earlier:
            yield person, earlier
        # Comparing with the first few is enough, and keeps a list of one name or one ID from taking quadratic time.
        for known in (namesakes, same_id):
            if len(known) < 20:
                known.append(person)


def refuse_repeats(people: Iterable[PersonDetails]) -> None:
    for person, earlier in repeats(people):
        raise BadFile(twice(person, earlier), person.line)


def twice(person: PersonDetails, earlier: PersonDetails) -> str:
    return (
        f"{person.name} is also on line {earlier.line}. "
        "If they are two people, give each a FIDE ID, a year of birth or a club."
    )


def _told_apart(one: PersonDetails, other: PersonDetails) -> bool:
    return differ(one, other) or bool(one.club and other.club and one.club != other.club)


def _is_filler(fide_id: int) -> bool:
    """What people type to get past a form: 999999, 1000000, 1234567."""
    digits = str(fide_id)
    return len(set(digits[1:])) == 1 or digits in "1234567890"


def _birthday(person: PersonDetails) -> date | None:
    """Programs write 1 January where they know only the year."""
    born = person.birth_date
    return born if born and (born.month, born.day) != (1, 1) else None
