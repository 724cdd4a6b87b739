"""What a file says about a team event, before its games are put together as matches."""

from collections.abc import Mapping
from typing import NamedTuple

from players.shared.messages import Message
from players.shared.refusals import BadFile
from tournaments.formats.warnings import FileWarning
from tournaments.rules.crosstable import Outcome, Player
from tournaments.rules.teams.teams import Team

MAX_TEAMS = 999


class LineUp(NamedTuple):
    opponent: int
    players: tuple[int, ...]  # by board; 0 for an empty one
    line: int


class Forfeit(NamedTuple):
    """Of a whole match."""

    opponent: int
    outcomes: tuple[Outcome, Outcome]  # the team's own first
    had_white: bool
    line: int


class Source(NamedTuple):
    """Line-ups and forfeits are by round and team number. A match without a line-up follows the rosters."""

    players: Mapping[int, Player]
    teams: Mapping[int, Team]
    player_lines: Mapping[int, int]
    team_lines: Mapping[int, int]
    line_ups: Mapping[int, Mapping[int, LineUp]]
    forfeits: Mapping[int, Mapping[int, Forfeit]]
    warnings: list[FileWarning]


class Meeting(NamedTuple):
    """Two teams in one round. Every pair has the same team first."""

    round: int
    teams: tuple[int, int]
    games: list[int]  # the first team's players who had an opponent, in the order of its roster
    unopposed: tuple[list[int], list[int]]  # those who won against an empty board

    def about(self, source: Source, cause: Message) -> Message:
        one, other = (source.teams[team].name for team in self.teams)
        return Message(
            "Round %(round)s, %(one)s – %(other)s: %(cause)s", round=self.round, one=one, other=other, cause=cause
        )

    def line(self, source: Source) -> int:
        """Where the file has the most to say about this match."""
        stated = [source.line_ups.get(self.round, {}).get(team) for team in self.teams]
        forfeit = source.forfeits.get(self.round, {}).get(self.teams[0])
        return next((record.line for record in (*stated, forfeit) if record), source.team_lines[self.teams[0]])

    def refuse(self, source: Source, cause: Message, line: int = 0) -> BadFile:
        return BadFile(self.about(source, cause), line or self.line(source))

    def warn(self, source: Source, cause: Message) -> None:
        source.warnings.append(FileWarning(self.about(source, cause), self.line(source)))
