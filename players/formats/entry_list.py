"""Entry lists, as values."""

import re
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from players.formats import dates, facts
from players.formats.columns import Column, Columns, from_cells, from_headings, heading_score
from players.formats.lines import read_line, split_title
from players.formats.sheets import Row, Sheet
from players.rules.names import fold
from players.rules.people import MAX_PEOPLE, Described, refuse_repeats, repeats, twice
from players.shared.refusals import BadFile

_SAMPLE = 200
_NO_PLAYER = re.compile(
    r"# |// |(grand |sub)?(totals?|totale|totaal|summe|gesamt|itogo"
    r"|average|avg|(durch)?schnitt|mittelwert|moyenne|promedio|gemiddelde)"
    r"(\W*$|\W*\d|:| (players|entries|rating|elo))"
)
_MINOR_FACTS: dict[Column, Callable[[str], object]] = {
    Column.TITLE: facts.read_title,
    Column.SEX: facts.read_sex,
    Column.FEDERATION: facts.read_federation,
    Column.CLUB: facts.read_text,
    Column.FIDE_ID: facts.read_fide_id,
}


class Note(NamedTuple):
    line: int  # 0 for the list as a whole
    text: str


class EntryList(NamedTuple):
    people: list[Described]  # those with a mistake too, so that a preview can show them
    mistakes: list[Note]  # each stops the import, unless its line is left out
    doubts: list[Note]  # what was left out or assumed


def read_lines(text: str) -> list[Described]:
    """Everyone in pasted text. The first mistake is refused with its line."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    _check_size(len(lines))
    people = [read_line(line, number) for number, line in lines]
    refuse_repeats(people)
    return people


def find_columns(sheet: Sheet, speed: str = "standard", fide: bool = False) -> Columns:
    sample = [row.cells for row in sheet.rows[:_SAMPLE]]
    if sheet.width == 1:
        return {Column.NAME: 0}
    if not sheet.headings:
        # The first row may be a header in another language, and one voice in two is no majority.
        return from_cells(
            sample if any(map(str.isdigit, "".join(sample[0]))) else sample[1:] or sample, range(sheet.width)
        )
    columns = from_headings(sheet.headings, speed, fide)
    others = [place for place in range(sheet.width) if place not in columns.values()]
    guessed = from_cells(sample, others)
    if Column.NAME not in columns and Column.NAME in guessed:
        columns[Column.NAME] = guessed[Column.NAME]
    # Chess-Results and Swiss-Manager print titles under no heading.
    if Column.TITLE in guessed and not Row(0, sheet.headings).cell(guessed[Column.TITLE]):
        columns.setdefault(Column.TITLE, guessed[Column.TITLE])
    return columns


def read_entry_list(sheet: Sheet, columns: Columns, left_out: Collection[int] = ()) -> EntryList:
    """Lines in `left_out` are read, but nothing is held against them."""
    found = EntryList([], [], [])
    if Column.NAME not in columns:
        found.mistakes.append(Note(0, "No column is known to hold the names. Choose it above."))
        return found
    if sheet.width > 1 and not sheet.headings:
        found.doubts.append(Note(0, "No header was recognised, so the columns are guessed. Please check them."))
    if (heading := Row(0, sheet.headings).cell(columns[Column.NAME])) and sheet.headings.count(heading) > 1:
        text = f"Several columns are headed “{heading[:30]}”, and one is read. Put all players in one column."
        found.doubts.append(Note(0, text))
    rows = _players_rows(sheet, columns, found.doubts)
    _check_size(len(rows))

    births = {row.line: row.cell(columns.get(Column.BIRTH)) for row in rows}
    day_first = dates.day_comes_first(births.values())
    if day_first is None and (line := next((n for n, text in births.items() if dates.possible_births(text)[1:]), 0)):
        text = "either number may be the month, so only the year of such dates is kept. Write YYYY-MM-DD."
        found.doubts.append(Note(line, f"In {births[line]} {text}"))

    read = _read_typed if sheet.width == 1 else partial(_read_row, sheet, columns, day_first)
    found.people.extend(read(row, found) for row in rows)
    mistaken = {note.line for note in found.mistakes}.union(left_out)
    for person, earlier in repeats(person for person in found.people if person.line not in mistaken):
        found.mistakes.append(Note(person.line, twice(person, earlier)))
    mistakes, doubts = ([note for note in sorted(notes) if note.line not in left_out] for notes in found[1:])
    return EntryList(found.people, mistakes, doubts)


def _check_size(people: int) -> None:
    if people > MAX_PEOPLE:
        raise BadFile(f"A list can hold at most {MAX_PEOPLE:,} players.")


def _players_rows(sheet: Sheet, columns: Columns, doubts: list[Note]) -> list[Row]:
    """Without totals, remarks, and a header that was not recognised as one."""
    start = 0
    if not sheet.headings:
        start = next((at + 1 for at, row in enumerate(sheet.rows[:5]) if _is_header(row, sheet, columns)), 0)
    rows = []
    for at, row in enumerate(sheet.rows):
        filled = [cell for cell in row.cells if cell]
        nameless = not row.cell(columns[Column.NAME]) and not row.cell(columns.get(Column.GIVEN_NAME))
        if nameless and all(map(facts.is_blank, filled[1:])) and filled[0].rstrip(".").isdigit():
            continue  # a numbered row that no one has filled in
        label = row.cell(columns[Column.NAME]) or filled[0]
        if at < start or (nameless and len(filled) == 1) or _NO_PLAYER.match(fold(label)):
            doubts.append(Note(row.line, f"“{' '.join(filled)[:60]}” is not read as a player."))
        else:
            rows.append(row)
    return rows


def _is_header(row: Row, sheet: Sheet, columns: Columns) -> bool:
    if sheet.width == 1:
        return heading_score(row.cells[0].split()) > 1
    rating = row.cell(columns.get(Column.RATING))
    return not facts.is_blank(rating) and not any(map(str.isdigit, "".join(row.cells)))


def _read_typed(row: Row, found: EntryList) -> Described:
    try:
        return read_line(row.cells[0])._replace(line=row.line)
    except BadFile as error:
        found.mistakes.append(Note(row.line, str(error)))
        return Described(row.cells[0][:60], line=row.line)


def _read_row(sheet: Sheet, columns: Columns, day_first: bool | None, row: Row, found: EntryList) -> Described:
    cells = {column: row.cell(place) for column, place in columns.items()}
    title, name = split_title(_full_name(cells[Column.NAME], cells.get(Column.GIVEN_NAME, "")))
    values: dict[str, Any] = {"title": title}
    who = f"{name[:60]}: " if name else ""
    try:
        facts.read_name(name)
        if sheet.separator and len(row.cells) > sheet.span > 0:
            raise ValueError(f"the line has more cells than the header. Put a cell with “{sheet.separator}” in quotes")
        values["rating"] = facts.read_rating(cells.get(Column.RATING, "")) or facts.read_rating(
            cells.get(Column.SECOND_RATING, "")
        )
    except ValueError as error:
        found.mistakes.append(Note(row.line, f"{who}{error}." if who else f"{str(error).capitalize()}."))
    for column, text in cells.items():
        try:
            if text and column is Column.BIRTH:
                values["birth_year"], values["birth_date"] = dates.read_birth(text, day_first)
            elif text and column in _MINOR_FACTS and (value := _MINOR_FACTS[column](text)):
                values[column.value] = value
        except ValueError as error:
            found.doubts.append(Note(row.line, f"{who}{error}, so it is left out."))
    return Described(name[:200], line=row.line, **values)


def _full_name(name: str, given: str) -> str:
    """ "Surname, Given", unless one of the two cells already holds the whole name."""
    if not given:
        return name
    ours, theirs = (set(text.replace(",", " ").split()) for text in (name, given))
    return name if theirs < ours else given if ours < theirs else f"{name}, {given}"
