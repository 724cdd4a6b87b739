"""A match between two teams: one game on each of several boards."""

from typing import NamedTuple

from players.shared.messages import Message
from tournaments.rules.crosstable import Colour, Scoring
from tournaments.rules.format import Options
from tournaments.rules.matches import MatchRules
from tournaments.rules.teams.rules import TeamRules
from tournaments.rules.teams.teams import TeamMatch


class Decision(NamedTuple):
    winner: int  # a team's number
    reason: Message | str


class TeamMatchRules(MatchRules):
    has_line_ups = True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.team_rules = TeamRules.from_options(options)
        self.boards = self.team_rules.boards

    def competitor_scoring(self, per_game: Scoring) -> Scoring:
        return self.team_rules.scoring(self.team_rules.primary, per_game)

    def decision(self, match: TeamMatch, per_game: Scoring) -> Decision | None:
        """Who wins a match that its game points do not decide. Outside a knockout they always do."""
        return None

    def colours(self) -> list[Colour]:
        return [self.team_rules.colour_on(board, Colour.WHITE) for board in range(1, self.boards + 1)]
