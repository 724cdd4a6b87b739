"""The teams in a list of players: who belongs to which, and on what board."""

from collections.abc import Sequence
from typing import NamedTuple

from players.formats.columns import CLUB, Column, Places
from players.formats.entry_list import EntryList, Note
from players.formats.facts import whole_number
from players.formats.sheets import Sheet
from players.rules.names import tidy
from players.rules.people import PersonDetails
from players.shared.messages import Message

TEAM = Column("team", Message("Team"), ("team", "school", "club"))
BOARD = Column("board", Message("Board"), ("board",))
CAPTAIN = Column("captain", Message("Captain"))
_LONGEST_MARK = 3  # "x" or "yes" in the captain's column means the player on that line


class RosterLine(NamedTuple):
    team: str
    board: int | None = None  # None for a reserve, and where the list has no boards
    captain: str = ""


def team_key(name: str) -> str:
    """Names with the same key are the same team's."""
    return tidy(name).casefold()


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
    lines, above = {}, ""
    for row in sheet.rows:
        extras = found.extras.get(row.line, {})
        person = by_line.get(row.line)
        written = extras.get(TEAM.key, "") if person or place is None else tidy(row.cell(place))
        above = written or above
        if not person:
            continue
        if not (name := written or team or above):
            found.mistakes.append(Note(row.line, Message("The team is missing."), place))
            continue
        if not written and not team:
            found.warnings.append(Note(row.line, Message("The team is taken from above: %(team)s.", team=name), place))
        captain = extras.get(CAPTAIN.key, "")
        is_mark = 0 < len(captain) <= _LONGEST_MARK
        lines[row.line] = RosterLine(name, whole_number(extras.get(BOARD.key, "")), person.name if is_mark else captain)
        found.extras[row.line] = extras | {TEAM.key: name}
    found.mistakes += _boards_taken_twice(lines, places.get(BOARD.key))
    return lines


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
