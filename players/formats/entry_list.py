"""A sheet's rows as people. Whatever is guessed, dropped or unused gets a note."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from players.formats import dates, facts
from players.formats.columns import (
    BIRTH,
    CLUB,
    FIDE_ID,
    GIVEN_NAME,
    NAME,
    NAME_COLUMNS,
    PREFIX,
    SECOND_SURNAME,
    SEX,
    TITLE,
    WOMENS_TITLE,
    Column,
    Places,
)
from players.formats.headings import kinds_of, meanings
from players.formats.lines import TITLED_RATING, read_line, split_title
from players.formats.other_rows import is_unfilled, sort_out
from players.formats.sheets import Row, Sheet
from players.rules.names import tidy
from players.rules.people import MAX_PEOPLE, PersonDetails, is_filler, with_sex_of_title
from players.shared.messages import Counted, Large, Message
from players.shared.refusals import BadFile

_FAILED_FORMULA = re.compile(r"#[A-Z][A-Z/0]{2,9}[!?]?")
_MORE_THAN_A_NAME = re.compile(r"[()\[\]?*&/@+]|(?<!\S)\d+(?!\S)")
_DITTO = {'"', "''", "”", "“", "〃", '-"-', "ditto", "idem", "dito", "dto."}
_NAME_KEYS = {column.key for column in NAME_COLUMNS}


class Note(NamedTuple):
    line: int  # 0 for the list as a whole
    message: Message | str
    place: int | None = None  # of the cell that it is about, which the user may correct
    column: str = ""  # the key of the Column that it is about, where no one cell is to be corrected

    @property
    def kind(self) -> str:
        return self.message.template if isinstance(self.message, Message) else self.message


class Decisions(NamedTuple):
    """What the user has said about a list."""

    left_out: Collection[int] = ()  # lines
    kept: Collection[int] = ()  # lines that are players, although they do not look it
    corrections: Mapping[tuple[int, int], str] = {}  # by line and place, a cell's new text
    meanings: Mapping[tuple[str, str], str] = {}  # by a Column's key and a value, what that value stands for
    day_first: bool | None = None  # in dates such as 01/02/2003


@dataclass
class EntryList:
    people: list[PersonDetails] = field(default_factory=list)  # also those with a mistake, and those left out
    extras: dict[int, dict[str, Any]] = field(default_factory=dict)  # by line and key, what PersonDetails cannot hold
    other_rows: dict[int, Message] = field(default_factory=dict)  # by line, why a row does not look like a player
    mistakes: list[Note] = field(default_factory=list)  # each stops the import, unless its line is left out
    warnings: list[Note] = field(default_factory=list)
    guesses: dict[str, dict[str, str]] = field(default_factory=dict)  # by key, uncertain values and their meanings
    unused: list[int] = field(default_factory=list)  # the places of the filled columns that are not read
    dates_ambiguous: bool = False


def read_entry_list(
    sheet: Sheet, columns: Sequence[Column], places: Places, decisions: Decisions | None = None
) -> EntryList:
    found, decisions = EntryList(), decisions or Decisions()
    if NAME.key not in places:
        found.mistakes.append(Note(0, Message("No column is known to hold the names. Choose it above.")))
        return found
    # A correction cannot turn a player into a heading, so the rows are sorted out as they were written.
    rows = [row for row in sheet.rows if not is_unfilled(row, places)]
    if len(rows) > MAX_PEOPLE:
        raise BadFile(Message("A list can hold at most %(most)s players.", most=Large(MAX_PEOPLE)))
    found.other_rows, uncertain = sort_out(sheet, rows, places)
    rows = [row for row in rows if row.line not in found.other_rows or row.line in decisions.kept]
    filled = {place for row in rows for place, cell in enumerate(row.cells) if cell and cell != "0"}
    found.unused = sorted(filled.difference(places.values()))
    found.warnings += [Note(0, message) for message in _about_the_sheet(sheet, places, found.unused)]
    found.warnings += [Note(line, why) for line, why in found.other_rows.items() if line not in decisions.kept]
    found.warnings += [Note(line, why) for line, why in uncertain.items()]

    rows = _corrected(rows, decisions.corrections)
    reader = _RowReader(sheet, columns, places, decisions, rows, found)
    found.people = [reader.read_typed(row) if sheet.width == 1 else reader.read(row) for row in rows]
    wanted = [person for person in found.people if person.line not in decisions.left_out]
    found.warnings += _about_ids(wanted, places.get(FIDE_ID.key, 0))
    for notes in (found.mistakes, found.warnings):
        notes[:] = sorted((note for note in notes if note.line not in decisions.left_out), key=lambda note: note.line)
    return found


def _corrected(rows: list[Row], corrections: Mapping[tuple[int, int], str]) -> list[Row]:
    by_line = {row.line: row for row in rows}
    for (line, place), text in corrections.items():
        if row := by_line.get(line):
            cells = row.cells + [""] * (place + 1 - len(row.cells))
            by_line[line] = row._replace(cells=[*cells[:place], tidy(text), *cells[place + 1 :]])
    return list(by_line.values())


def _about_the_sheet(sheet: Sheet, places: Places, unused: list[int]) -> Iterator[Message]:
    heading = sheet.heading(places[NAME.key])
    if sheet.width > 1 and not sheet.headings:
        yield Message("No header was recognised, so the columns are guessed. Please check them.")
    elif sheet.width > 1 and not meanings(heading):
        column = sheet.column_name(places[NAME.key])
        yield Message("The names are taken from column “%(column)s”. Please check that.", column=column)
    elif GIVEN_NAME.key not in places and kinds_of([heading]) == {"given"}:
        yield Message("Only given names are read. If a column has the surnames, choose it above.")
    if heading and sheet.headings.count(heading) > 1:
        yield Message(
            "Several columns are headed “%(heading)s”, and one is read. Put all players in one column.",
            heading=heading[:30],
        )
    for hidden in (False, True):
        if names := tuple(f"“{sheet.column_name(at)}”" for at in unused if (at in sheet.hidden_columns) == hidden):
            yield (
                Counted(
                    "This column is hidden and not used: %(names)s.",
                    "These columns are hidden and not used: %(names)s.",
                    count=len(names),
                    names=names,
                )
                if hidden
                else Counted(
                    "This column is not used: %(names)s.",
                    "These columns are not used: %(names)s.",
                    count=len(names),
                    names=names,
                )
            )
    if names := tuple(f"“{name}”" for name in sheet.names if name != sheet.name):
        yield Counted(
            "The sheet %(names)s is not read.", "The sheets %(names)s are not read.", count=len(names), names=names
        )
    if names := tuple(f"“{text_of(row)}”" for row in sheet.above):
        yield Message("What stands above the header is not read: %(names)s.", names=names)


def text_of(row: Row) -> str:
    return " ".join(filter(None, row.cells))[:60]


def _about_ids(people: list[PersonDetails], place: int) -> Iterator[Note]:
    times = Counter(person.fide_id for person in people if person.fide_id)
    for person in people:
        if person.fide_id and is_filler(person.fide_id):
            yield Note(person.line, Message("The FIDE ID %(id)s looks made up.", id=person.fide_id), place)
        elif times[person.fide_id] > 1:
            yield Note(person.line, Message("The FIDE ID %(id)s is on another line too.", id=person.fide_id), place)


class _RowReader:
    def __init__(
        self,
        sheet: Sheet,
        columns: Sequence[Column],
        places: Places,
        decisions: Decisions,
        rows: list[Row],
        found: EntryList,
    ) -> None:
        self.sheet, self.places, self.decisions, self.found = sheet, places, decisions, found
        self.columns = [column for column in columns if column.key in places and column.key not in _NAME_KEYS]
        self.club_above = ""
        for column in self.columns:
            if column.code:
                values = dict.fromkeys(filter(None, (row.cell(places[column.key]) for row in rows)))
                found.guesses[column.key] = column.code.guess(sheet.heading(places[column.key]), values)
        births = {row.cell(places[BIRTH.key]) for row in rows} if BIRTH.key in places else set()
        self.day_first = dates.day_comes_first(births)
        if self.day_first is None:
            found.dates_ambiguous = any(dates.possible_births(text)[1:] for text in births)
            self.day_first = decisions.day_first

    def warn(self, row: Row, message: Message, place: int | None = None, column: str = "") -> None:
        self.found.warnings.append(Note(row.line, message, place, column))

    def read_typed(self, row: Row) -> PersonDetails:
        try:
            person = read_line(row.cells[0])._replace(line=row.line)
        except BadFile as error:
            self.found.mistakes.append(Note(row.line, error.message, 0))
            return PersonDetails(row.cells[0][:60], line=row.line)
        if person.title and not person.title.startswith("W") and person.rating < TITLED_RATING:
            self.warn(row, _read_as_title(person.title), 0)
        self.check_name(row, person.name)
        return person

    def read(self, row: Row) -> PersonDetails:
        if self.sheet.separator and len(row.cells) > self.sheet.span > 0:
            spilled = Message(
                "The line has more cells than the header. Put a cell with “%(mark)s” in quotes.",
                mark=self.sheet.separator,
            )
            self.found.mistakes.append(Note(row.line, spilled))
        values: dict[str, Any] = {}
        for column in self.columns:
            key = column.stands_in_for or column.key
            if not values.get(key) and (value := self.read_cell(row, column)):
                values[key] = value
                if column.stands_in_for and column.essential and key in self.places:
                    source = self.sheet.column_name(self.places[column.key])
                    self.warn(row, Message("%(value)s is taken from column “%(column)s”.", value=value, column=source))
        values["birth_year"], values["birth_date"] = values.pop(BIRTH.key, (0, None))
        name = self.read_name(row, values)
        self.take_sex_from_title(row, values)
        if extras := {key: values.pop(key) for key in list(values) if key not in PersonDetails._fields}:
            self.found.extras[row.line] = extras
        return with_sex_of_title(PersonDetails(name[:200], line=row.line, **values))

    def read_cell(self, row: Row, column: Column) -> Any:
        place = self.places[column.key]
        text = row.cell(place)
        if column is CLUB:
            if text.lower() in _DITTO and self.club_above:
                self.warn(row, _read_as(text, self.club_above), place)
                text = self.club_above
            self.club_above = text
        if not text:
            return None
        if place in row.struck and row.line not in self.found.other_rows:
            self.warn(row, Message("“%(text)s” is struck out, and is read all the same.", text=text[:30]), place)
        try:
            if _FAILED_FORMULA.fullmatch(text):
                raise _failed_formula(text)
            if text in self.found.guesses.get(column.key, ()):
                return self.read_code(row, column, text)
            if column is BIRTH:
                return self.read_birth(row, text)
            value = column.read(text)
        except facts.BadValue as error:
            # A look-up that finds nothing gives #N/A, as it does for every unrated player.
            if column.essential and not facts.is_blank(text):
                self.found.mistakes.append(Note(row.line, error.message, place))
            else:
                self.warn(row, _left_out(error.message), place)
            return None
        if column.essential and value and text.strip("0123456789 ,.'"):
            self.warn(row, _read_as(text, value), place)
        return value

    def read_code(self, row: Row, column: Column, text: str) -> Any:
        assert column.code
        guess = self.found.guesses[column.key][text]
        meaning = self.decisions.meanings.get((column.key, text), guess)
        if not meaning:
            self.warn(
                row,
                Message("%(fact)s: “%(text)s” is not understood, and is left out.", fact=column.label, text=text[:30]),
                column=column.key,
            )
        elif meaning == guess:
            self.warn(row, _read_as(text, column.code.options.get(meaning, meaning)), column=column.key)
        return column.read(meaning)

    def read_birth(self, row: Row, text: str) -> Any:
        year, day = dates.read_birth(text, self.day_first)
        if year and not day and str(year) != text and dates.possible_births(text)[1:]:
            self.warn(
                row, Message("In %(text)s either number may be the month, so only the year is kept.", text=text[:30])
            )
        elif day and not re.search(str(year), text):
            self.warn(row, _read_as(text, day), self.places[BIRTH.key])
        return year, day

    def read_name(self, row: Row, values: dict[str, Any]) -> str:
        """As it is written: "Surname, Given" where those are two columns."""
        prefix, surname, second, given = (
            row.cell(self.places.get(column.key)) for column in (PREFIX, NAME, SECOND_SURNAME, GIVEN_NAME)
        )
        place = self.places[NAME.key]
        name = ", ".join(filter(None, (" ".join(filter(None, (prefix, surname, second))), given)))
        try:
            if failed := next(filter(_FAILED_FORMULA.fullmatch, (surname, given)), None):
                place = place if failed == surname else self.places[GIVEN_NAME.key]
                raise _failed_formula(failed)
            facts.read_name(name)
        except facts.BadValue as error:
            self.found.mistakes.append(Note(row.line, error.message, place))
            return name
        if GIVEN_NAME.key not in self.places:
            title, rest = split_title(name, values.get("rating", 0))
            if title and values.get(TITLE.key, title) == title:
                self.warn(row, _read_as_title(title), place)
                values[TITLE.key], name = title, rest
        elif not surname:
            self.warn(row, Message("The surname is missing."), place)
        elif _MORE_THAN_A_NAME.search(given):
            place = self.places[GIVEN_NAME.key]
        self.check_name(row, name, place)
        return name

    def check_name(self, row: Row, name: str, place: int = 0) -> None:
        if _MORE_THAN_A_NAME.search(name):
            self.warn(row, Message("This may be more than a name. It goes in as it is written."), place)

    def take_sex_from_title(self, row: Row, values: dict[str, Any]) -> None:
        """A women's title counts also beside a higher one, as in "IM/WGM"."""
        cells = (row.cell(self.places.get(column.key)) for column in (TITLE, WOMENS_TITLE))
        held = [values.get(TITLE.key, ""), *(title for cell in cells if cell for title in facts.titles_in(cell))]
        if title := next((title for title in held if title.startswith("W")), ""):
            if values.get(SEX.key) == "m":
                message = Message(
                    "The list says man, but %(title)s is a women's title. She is entered as a woman.", title=title
                )
                self.warn(row, message, self.places.get(TITLE.key))
            values[SEX.key] = "w"
            if not values.get(TITLE.key, "W").startswith("W"):
                values["womens_title"] = title


def _read_as(text: str, value: object) -> Message:
    return Message("“%(text)s” is read as %(value)s.", text=text[:30], value=value)


def _read_as_title(title: str) -> Message:
    return Message("%(title)s is read as a title. If these are initials, write them with full stops.", title=title)


def _left_out(why: Message | str) -> Message:
    return Message("%(why)s It is left out.", why=why)


def _failed_formula(text: str) -> facts.BadValue:
    return facts.BadValue(Message("The formula in this cell has no value (%(text)s).", text=text))
