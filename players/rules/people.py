"""What a line, a row or a form says about one person, and whether two such descriptions mean the same one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from players.rules.names import name_key, names_agree, same_name

MIN_RATING = 100
MAX_RATING = 3500
MAX_NAME = 100
MAX_PEOPLE = 9999
FIRST_BIRTH_YEAR = 1900
FIDE_IDS = range(100_000, 10_000_000_000)
MOST_COMPARED = 20  # people of one name or ID; comparing all would let a list of one name take quadratic time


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
    womens_title: str = ""  # held beside an open title, as by an FM who is also WIM


def with_sex_of_title(person: PersonDetails) -> PersonDetails:
    """Only women hold WGM, WIM, WFM and WCM."""
    if person.womens_title and (not person.title or person.title.startswith("W")):
        person = person._replace(title=person.title or person.womens_title, womens_title="")
    return person._replace(sex="w") if person.womens_title or person.title.startswith("W") else person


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
    if one.fide_id == other.fide_id and one.fide_id in FIDE_IDS and not is_filler(one.fide_id):
        return names_agree(one.name, other.name)
    return bool(_birthday(one)) and one.birth_date == other.birth_date and same_name(one.name, other.name)


def are_namesakes(one: PersonDetails, other: PersonDetails) -> bool:
    """Whether they have one name, and neither ID nor birth tells them apart. A club cannot: it has many spellings."""
    return same_name(one.name, other.name) and not differ(one, other)


def share_an_id(one: PersonDetails, other: PersonDetails) -> bool:
    return bool(one.fide_id) and one.fide_id == other.fide_id


class People:
    """Finds those who have a spelling of somebody's name, or their FIDE ID. Each is known by a number."""

    def __init__(self, people: Mapping[int, PersonDetails]) -> None:
        self._numbers: defaultdict[Hashable, list[int]] = defaultdict(list)
        for number, person in people.items():
            self.add(number, person)

    def add(self, number: int, person: PersonDetails) -> None:
        for key in self._keys(person):
            self._numbers[key].append(number)

    def like(self, person: PersonDetails) -> list[int]:
        found = (number for key in self._keys(person) for number in self._numbers.get(key, [])[:MOST_COMPARED])
        return list(dict.fromkeys(found))

    def _keys(self, person: PersonDetails) -> list[Hashable]:
        # The name as written has a key of its own, so that other spellings cannot crowd it out.
        return [key for key in (person.fide_id, (person.name,), name_key(person.name)) if key]


class Misspelt(People):
    """Finds those who share one word of a name, and the first letter of another. Sift them with `resembles`."""

    def _keys(self, person: PersonDetails) -> list[Hashable]:
        words = name_key(person.name).split()[:6]
        return [(word, other[0]) for word in words for other in words if other != word and len(word) > 1]


def resembles(one: str, other: str) -> bool:
    """Whether one name may be the other, shortened or with a slip of the pen."""
    from difflib import SequenceMatcher  # slow to import, and reading a tournament's file does not need it

    if [*filter(str.isdigit, one)] != [*filter(str.isdigit, other)]:
        return False
    letters = SequenceMatcher(None, name_key(one), name_key(other))
    return names_agree(one, other) or (letters.quick_ratio() > 0.85 and letters.ratio() > 0.85)


def repeats(people: Sequence[PersonDetails]) -> Iterator[tuple[PersonDetails, PersonDetails]]:
    """Each person who may well be an earlier one of the list, with that earlier one."""
    seen = People({})
    for at, person in enumerate(people):
        earlier = (people[other] for other in seen.like(person))
        if same := next((one for one in earlier if surely_same(person, one) or are_namesakes(person, one)), None):
            yield person, same
        seen.add(at, person)


def pair_up(people: Sequence[PersonDetails], known: Mapping[int, PersonDetails]) -> dict[int, int]:
    """For two states of one list: by position in `people`, the number that each has in `known`.

    Namesakes are paired only where their other facts show who is who.
    """
    index, pairs = People(known), dict[int, int]()
    near = [index.like(person) for person in people]
    taken: set[int] = set()

    def fitting(fits: Callable[[PersonDetails, PersonDetails], bool]) -> dict[int, list[int]]:
        return {
            at: [number for number in near[at] if number not in taken and fits(person, known[number])]
            for at, person in enumerate(people)
            if at not in pairs
        }

    for fits in (surely_same, _say_the_same):
        for at, numbers in fitting(fits).items():
            if free := [number for number in numbers if number not in taken]:
                pairs[at] = free[0]
                taken.add(free[0])
    for fits in (_of_one_name_and_club, are_namesakes):
        found = fitting(fits)
        claims = Counter(number for numbers in found.values() for number in numbers)
        pairs |= {at: numbers[0] for at, numbers in found.items() if [claims[number] for number in numbers] == [1]}
        taken.update(pairs.values())
    return pairs


def _say_the_same(one: PersonDetails, other: PersonDetails) -> bool:
    facts = ("name", "rating", "club", "fide_id", "birth_year")
    return all(getattr(one, fact) == getattr(other, fact) for fact in facts) and not differ(one, other)


def _of_one_name_and_club(one: PersonDetails, other: PersonDetails) -> bool:
    return (one.name, one.club) == (other.name, other.club) and not differ(one, other)


def is_filler(fide_id: int) -> bool:
    """What people type to get past a form: 999999, 1000000, 1234567."""
    digits = str(fide_id)
    return len(set(digits[1:])) == 1 or digits in "1234567890"


def _birthday(person: PersonDetails) -> date | None:
    """Programs write 1 January where they know only the year."""
    born = person.birth_date
    return born if born and (born.month, born.day) != (1, 1) else None
