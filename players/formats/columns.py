"""The facts that a list of people may hold, and which column of a sheet holds each.

A reader is given a set of Columns. For another kind of list, make another set: a Column whose key is no field of
PersonDetails comes back among the list's `extras`. A new kind of heading goes into headings.py.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from players.formats import codes, dates, facts
from players.formats.facts import is_blank, whole_number
from players.formats.headings import NAME_KINDS, Meaning, is_about_someone_else, meanings
from players.formats.sheets import Sheet
from players.rules.names import TITLES, fold
from players.rules.people import FIDE_IDS, MAX_RATING
from players.shared.messages import Message

Places = dict[str, int]
"""By a Column's key, its place in the sheet, from 0."""

_SAMPLE = 200


class Column(NamedTuple):
    key: str
    label: Message
    kinds: tuple[str, ...] = ()  # of heading, the best first
    read: Callable[[str], Any] = facts.read_text
    essential: bool = False  # a cell that cannot be read stops the import; otherwise it is left out
    stands_in_for: str = ""  # the key of a Column whose empty cells this one fills
    rare: bool = False  # offered only where a heading asks for it
    code: codes.Code | None = None  # for a column of a few values, whose meanings the user may give
    headings: Collection[str] = ()  # folded; for a column about someone else, since such a heading has no kind


NAME = Column("name", Message("Name or surname"))
GIVEN_NAME = Column("given_name", Message("Given name"))
PREFIX = Column("prefix", Message("Before the surname"), ("prefix",), rare=True)
SECOND_SURNAME = Column("second_surname", Message("Second surname"), ("second_surname",), rare=True)
NAME_COLUMNS = (NAME, GIVEN_NAME, PREFIX, SECOND_SURNAME)

TITLE = Column("title", Message("Title"), ("title", "womens_title"), facts.read_title, code=codes.TITLE)
WOMENS_TITLE = TITLE._replace(
    key="second_title", label=Message("Women's title"), kinds=("womens_title",), stands_in_for="title", rare=True
)
FIDE_ID = Column("fide_id", Message("FIDE ID"), ("fide_id",), facts.read_fide_id)
FEDERATION = Column("federation", Message("Federation"), ("federation",), facts.read_federation, code=codes.FEDERATION)
CLUB = Column("club", Message("Club"), ("club", "team", "school"))
BIRTH = Column("birth", Message("Born"), ("birth",), dates.read_birth)
SEX = Column("sex", Message("Sex"), ("sex",), facts.read_sex, code=codes.SEX)
DETAIL_COLUMNS = (TITLE, WOMENS_TITLE, FIDE_ID, FEDERATION, CLUB, BIRTH, SEX)


def rating_column(key: str, label: Message, *kinds: str) -> Column:
    return Column(key, label, kinds, facts.read_rating, essential=True)


def entry_columns(speed: str = "standard", fide: bool = False) -> tuple[Column, ...]:
    """Of several ratings, those that suit a tournament of this speed, rated by FIDE or not."""
    kinds = (speed, "fide_rating", "rating") if fide else (speed, "rating", "fide_rating", "national")
    rating = rating_column("rating", Message("Rating"), *kinds, *(() if fide else ("rapid", "blitz")))
    fallback = rating_column("second_rating", Message("Fallback rating"), *kinds)._replace(stands_in_for="rating")
    return (*NAME_COLUMNS, rating, fallback, *DETAIL_COLUMNS)


def find_columns(sheet: Sheet, columns: Sequence[Column]) -> Places:
    """By the headings, or else by the cells. Where two Columns ask for one kind, the earlier has it."""
    if sheet.width == 1:
        return {NAME.key: 0}
    rows = [row for row in sheet.rows[:_SAMPLE] if len(row.cells) > 1] or sheet.rows[:_SAMPLE]
    # The first row may be a header in a language that is not known, and would outvote a single player.
    if not sheet.headings and rows[1:] and not any(map(str.isdigit, "".join(rows[0].cells))):
        del rows[0]
    samples = {
        place: [cell for row in rows if (cell := row.cell(place)) and not is_blank(cell)]
        for place in range(sheet.width)
        if place not in sheet.hidden_columns
    }
    if not sheet.headings:
        keys = {column.key for column in columns}
        return {key: place for key, place in _from_cells(samples).items() if key in keys}

    by_kind = _by_kind(sheet, samples)
    places = _name_places(sheet, by_kind)
    for column in columns:
        if kind := next((kind for kind in column.kinds if kind in by_kind), None):
            places[column.key] = by_kind.pop(kind)
        elif headed := [place for place in samples if fold(sheet.heading(place)).strip(":?") in column.headings]:
            places[column.key] = headed[0]
    unknown = {
        place: cells
        for place, cells in samples.items()
        if not meanings(sheet.heading(place)) and not is_about_someone_else(sheet.heading(place))
    }
    guessed = _from_cells(unknown)
    if NAME.key not in places and NAME.key in guessed:
        places[NAME.key] = guessed[NAME.key]
    # Chess-Results and Swiss-Manager print titles under no heading.
    if TITLE in columns and TITLE.key in guessed and not sheet.heading(guessed[TITLE.key]):
        places.setdefault(TITLE.key, guessed[TITLE.key])
    return places


def _by_kind(sheet: Sheet, samples: Mapping[int, list[str]]) -> dict[str, int]:
    """The place of the best column of each kind."""
    found: list[tuple[Meaning, int]] = [
        (meaning, place)
        for place, cells in samples.items()
        for meaning in meanings(sheet.heading(place))
        if not meaning.vague or _looks_like(meaning.kind, cells)
    ]
    own = {meaning.kind for meaning, _place in found if meaning.names_the_player} & {*NAME_KINDS}
    if own:
        # Beside "Child's name", another name is a parent's. A surname that only the parent gave is the family's.
        needed = (
            {"surname"} if "surname" not in own and "given" not in {each[0].kind for each in found} - own else set()
        )
        found = [each for each in found if each[0].names_the_player or each[0].kind not in {*NAME_KINDS} - needed]
    found.sort(key=lambda each: (not samples[each[1]], not each[0].names_the_player, each[0].rank, each[1]))
    return {meaning.kind: place for meaning, place in reversed(found)}


def _name_places(sheet: Sheet, by_kind: Mapping[str, int]) -> Places:
    surname, given, name = (by_kind.get(kind) for kind in ("surname", "given", "name"))
    part = given if surname is None else surname
    if name is not None and part is not None and None in (surname, given):
        # "Name", "Nom" and "Nombre" are the other half of the name, unless they hold the whole of it.
        pairs = [(row.cell(part), row.cell(name)) for row in sheet.rows[:_SAMPLE] if row.cell(part)]
        if _most(pairs, lambda pair: {*pair[0].split()} < {*pair[1].replace(",", " ").split()}):
            return {NAME.key: name}
    parts = [surname, given] if None not in (surname, given) else [surname, name, given]
    return dict(zip((NAME.key, GIVEN_NAME.key), (place for place in parts if place is not None), strict=False))


def _looks_like(kind: str, cells: Sequence[str]) -> bool:
    if kind == "name":
        answers = {"yes", "no", "y", "n", "x", "ja", "nein", "nej", "oui", "non", "si", "true", "false"}
        return _most(cells, lambda cell: cell[0].isalpha() and fold(cell) not in answers)
    if kind == FIDE_ID.key:
        return _most(cells, _LOOKS[kind])
    if kind == BIRTH.key:
        return _most(cells, lambda cell: _LOOKS[kind](cell) or 1900 <= (whole_number(cell) or 0) <= 2100)
    # Below 400 it is a school's class, a rank or one of the ECF's old grades. "TBC" says nothing either way.
    numbers = [found[0] for cell in cells if (found := re.match(r"\d[ ']\d{3}|\d[\d,.]*", cell))]
    return _most(numbers, lambda number: 400 <= (whole_number(number) or 0) <= MAX_RATING)


def _from_cells(samples: Mapping[int, list[str]]) -> Places:
    places: Places = {}
    texts: list[tuple[int, list[str]]] = []
    numbers: list[tuple[int, list[int]]] = []
    for place, cells in samples.items():
        if key := next((key for key, fits in _LOOKS.items() if _most(cells, fits)), None):
            places.setdefault(key, place)
        elif _most(cells, lambda cell: 100 <= (whole_number(cell) or 0) < FIDE_IDS.start):
            values = [value for cell in cells if (value := whole_number(cell))]
            if len(values) < 3 or values != list(range(values[0], values[0] + len(values))):
                numbers.append((place, values))
        elif _most(cells, lambda cell: sum(map(str.isalpha, cell)) > 1 and "@" not in cell):
            texts.append((place, cells))

    # A year of birth looks like a rating, so a column is taken for years only if another can be the ratings.
    years = [place for place, values in numbers if all(1920 <= value <= 2030 for value in values)]
    if years and len(numbers) > 1:
        places.setdefault(BIRTH.key, years[-1])
    for place, _values in numbers:
        if place not in places.values() and not (place in years and len(years) < len(numbers)):
            places.setdefault("rating", place)
    split = texts and _most(texts[0][1], lambda cell: " " not in cell and "," not in cell)
    order = [NAME, GIVEN_NAME, CLUB] if split else [NAME, CLUB]
    return places | {column.key: place for column, (place, _cells) in zip(order, texts, strict=False)}


_LOOKS: dict[str, Callable[[str], object]] = {
    TITLE.key: lambda cell: cell.upper() in TITLES,
    SEX.key: lambda cell: cell.lower() in {"m", "w", "f", "male", "female"},
    FEDERATION.key: re.compile("[A-Z]{3}").fullmatch,
    # A telephone number begins with a zero.
    FIDE_ID.key: lambda cell: (whole_number(cell) or 0) in FIDE_IDS and not cell.startswith("0"),
    BIRTH.key: re.compile(r"\d{1,4}[./ -]+(\d\d?|[^\W\d]{3,9})[./ -]+\d{2,4}[^:]{0,20}").fullmatch,
}


def _most(cells: Collection[Any], fits: Callable[[Any], object]) -> bool:
    return 2 * sum(1 for cell in cells if fits(cell)) > len(cells)
