"""Matches as one of their two teams sees them, which is how pages list them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tournaments.rules.crosstable import Colour, Crosstable, Outcome, Points, Result, points_text
from tournaments.rules.teams.match_rules import Decision
from tournaments.rules.teams.projection import decision_in, teams_in
from tournaments.rules.teams.rules import TeamRules
from tournaments.rules.teams.teams import TeamMatch


class BoardGame(NamedTuple):
    board: int
    colour: Colour
    player: int  # a pairing number; 0 for an empty board
    opponent: int
    result: Result  # with this team's outcome first, whatever its colour
    postponed: bool

    @property
    def outcome(self) -> Outcome:
        return self.result.outcomes[0]


class Meeting(NamedTuple):
    match: TeamMatch
    rules: TeamRules
    team: int
    opponent: int
    at_home: bool
    outcome: Outcome
    game_points: tuple[Points, Points]  # so far, this team's first
    decision: Decision | None  # in a knockout, where the game points do not say who went through

    @property
    def begun(self) -> bool:
        return any(board.outcomes[0] is not Outcome.PENDING for board in self.match.boards)

    @property
    def winner(self) -> int:
        """0 for a match that is drawn or not over."""
        if self.decision:
            return self.decision.winner
        own, other = self.game_points
        return 0 if self.outcome is Outcome.PENDING or own == other else self.team if own > other else self.opponent

    @property
    def postponed(self) -> bool:
        """Whether it has games without a result, and all of those are postponed."""
        return {board.postponed for board in self.match.boards if board.outcomes[0] is Outcome.PENDING} == {True}

    @property
    def score(self) -> str:
        """Such as 2½–1½; empty until there is a result."""
        return "–".join(map(points_text, self.game_points)) if self.begun else ""

    def games(self) -> list[BoardGame]:
        """Empty while the line-ups are hidden."""
        if not self.match.released:
            return []
        colour = self.match.colour_of(self.team)
        own, other = (0, 1) if colour is Colour.WHITE else (1, 0)
        return [
            BoardGame(
                number,
                self.rules.colour_on(number, colour),
                board.players[own],
                board.players[other],
                Result(board.outcomes[own] + board.outcomes[other]),
                board.postponed,
            )
            for number, board in enumerate(self.match.boards, 1)
        ]


def meetings(table: Crosstable, round_number: int) -> dict[int, Meeting]:
    """By team number, in the order of the tables. A team without a match is left out."""
    return {side.team: side for side in both_sides(table, teams_in(table).rounds[round_number - 1].matches)}


def meeting_of(table: Crosstable, round_number: int, team: int) -> Meeting | None:
    own = [match for match in teams_in(table).rounds[round_number - 1].matches if team in (match.white, match.black)]
    return next((side for side in both_sides(table, own) if side.team == team), None)


def both_sides(table: Crosstable, matches: Iterable[TeamMatch]) -> Iterator[Meeting]:
    """Each match twice, the home team's side first."""
    rules, scoring, eliminates = table.format.team_rules, table.game_scoring, table.structure.eliminates
    at_home = rules.home_has_white
    for match in matches:
        outcomes, points, _played = match.score(scoring)
        decision = decision_in(table, match) if eliminates else None
        white = Meeting(match, rules, match.white, match.black, at_home, outcomes[0], points, decision)
        black = Meeting(match, rules, match.black, match.white, not at_home, outcomes[1], points[::-1], decision)
        yield from (white, black) if at_home else (black, white)


def home_meetings(table: Crosstable, round_number: int) -> list[Meeting]:
    """Each match once, from the home team's side."""
    return [meeting for meeting in meetings(table, round_number).values() if meeting.at_home]


def awaits_line_ups(table: Crosstable, round_number: int) -> bool:
    """Whether some match that is still to be played has its line-ups hidden."""
    matches = table.teams.rounds[round_number - 1].matches if table.teams else ()
    return any(match.pending and not match.released for match in matches)


def fielded(table: Crosstable, round_number: int) -> dict[int, tuple[Meeting, BoardGame]]:
    """By pairing number, the players who stand in a released line-up."""
    return {
        game.player: (meeting, game)
        for meeting in meetings(table, round_number).values()
        for game in meeting.games()
        if game.player
    }
