"""Entry lists, as values."""

from players.formats.lines import read_line
from players.rules.errors import BadFile
from players.rules.people import MAX_PEOPLE, Described, refuse_repeats


def read_lines(text: str) -> list[Described]:
    """Everyone in pasted text. The first mistake is refused with its line."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) > MAX_PEOPLE:
        raise BadFile(f"A list can hold at most {MAX_PEOPLE:,} players.")
    people = [read_line(line, number) for number, line in lines]
    refuse_repeats(people)
    return people
