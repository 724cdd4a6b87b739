"""The teams in a list of players: who belongs to which, and on what board."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from players.formats.columns import CLUB, Column, Places
from players.formats.entry_list import EntryList, Note
from players.formats.sheets import Sheet
from players.rules.names import fold, tidy
from players.rules.people import PersonDetails
from players.shared.messages import Message

TEAM = Column("team", Message("Team"), ("team", "school", "club"))
BOARD = Column("board", Message("Board"), ("board",))
_CAPTAIN = "captain|team captain|kapitan|mannschaftsfuhrer|capitaine|capitan|lagledare|lagkapten|kapten|kapteinis"
CAPTAIN = Column("captain", Message("Captain"), headings=_CAPTAIN.split("|"))
# The captain's column has either a name, or a mark that says whether it is the player on that line.
_LONGEST_MARK = 3
_YES = {"true", "wahr", "vrai", "captain"}
_NO = {"", "no", "n", "nej", "nei", "nein", "non", "0", "-", "false", "falsch", "faux"}
_NUMBERED_BOARD = re.compile(r"(?:b[a-z]*\.?|n[or]\.?|#)? ?([0-9]{1,3})(?:[.,]0*|st|nd|rd|th|:?[aeo]r?)?")
_TYPESET = str.maketrans("’‘`´‐‑–—", "''''----")


class RosterLine(NamedTuple):
    team: str
    board: int | None = None  # None for a reserve, and where the list has no boards
    captain: str = ""


def team_key(name: str) -> str:
    """Names with the same key are the same team's."""
    return normalize("NFC", tidy(name)).translate(_TYPESET).casefold()


def with_team_columns(columns: Sequence[Column]) -> tuple[Column, ...]:
    """The team comes before the club, so that a list with only one of the two headings gives the team."""
    at = columns.index(CLUB)
    return (*columns[:at], TEAM, BOARD, CAPTAIN, *columns[at:])


def read_rosters(
    sheet: Sheet, places: Places, found: EntryList, people: Sequence[PersonDetails], team: str = ""
) -> dict[int, RosterLine]:
    """By line, for these people. Mistakes and guesses are added to `found`.

    `team` is for a list without a team column. An empty cell means the team above, as under a merged cell.
    """
    place, by_line = places.get(TEAM.key), {person.line: person for person in people}
    if place is None and not team:
        found.mistakes.append(Note(0, Message("No column is known to hold the teams. Choose it above.")))
        return {}
    lines, from_above = {}, []
    above, last_written, repeats = "", "", False
    for row in sheet.rows:
        extras = found.extras.get(row.line, {})
        person = by_line.get(row.line)
        written = extras.get(TEAM.key, "") if person or place is None else tidy(row.cell(place))
        repeats |= bool(person and written) and team_key(written) == team_key(last_written)
        above = written or above
        last_written = written if person else ""
        if not person:
            continue
        if not (name := written or team or above):
            found.mistakes.append(Note(row.line, Message("The team is missing."), place))
            continue
        if not written and not team:
            from_above.append(Note(row.line, Message("The team is taken from above: %(team)s.", team=name), place))
        written_board = extras.get(BOARD.key, "")
        board = _NUMBERED_BOARD.fullmatch(fold(written_board))
        if not board and any(map(str.isdigit, written_board)) and not written_board.lower().startswith("r"):
            note = Message("“%(text)s” is no board, so the player is a reserve.", text=written_board[:30])
            found.warnings.append(Note(row.line, note, places[BOARD.key]))
        lines[row.line] = RosterLine(
            name, int(board[1]) if board else None, _captain(extras.get(CAPTAIN.key, ""), person)
        )
        found.extras[row.line] = extras | {TEAM.key: name}
    # Where no team is written twice running, empty cells are the list's layout and not an oversight.
    found.warnings += from_above if repeats else []
    found.mistakes += _boards_taken_twice(lines, places.get(BOARD.key))
    return lines


def _captain(cell: str, person: PersonDetails) -> str:
    if fold(cell) in _NO:
        return ""
    return person.name if len(cell) <= _LONGEST_MARK or fold(cell) in _YES else cell


def _boards_taken_twice(lines: dict[int, RosterLine], place: int | None) -> list[Note]:
    first: dict[tuple[str, int], int] = {}
    return [
        Note(
            line,
            Message("%(team)s has board %(board)d on line %(line)d too.", team=team, board=board, line=other),
            place,
        )
        for line, (team, board, _captain) in lines.items()
        if board and (other := first.setdefault((team_key(team), board), line)) != line
    ]
