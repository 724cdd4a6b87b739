"""A team match that must have a winner."""

from players.shared.messages import Message
from tournaments.rules.crosstable import Outcome, Scoring
from tournaments.rules.teams.match_rules import Decision, TeamMatchRules
from tournaments.rules.teams.options import LEVEL_TEAMS
from tournaments.rules.teams.teams import TeamMatch
from tournaments.rules.tiebreaks.on_boards import by_board_count, by_top_boards, without_bottom_boards

_CRITERIA = {
    "BC": (by_board_count, Message("Board count (C.07 art. 12.1)")),
    "TBR": (by_top_boards, Message("Top board results (C.07 art. 12.2)")),
    "BBE": (without_bottom_boards, Message("Bottom board elimination (C.07 art. 12.3)")),
}


class TeamKnockoutMatchRules(TeamMatchRules):
    def decision(self, match: TeamMatch, per_game: Scoring) -> Decision | None:
        """The arbiter's word comes first. A level match goes by its boards, and if all are level, by colour."""
        if match.pending:
            return None
        if match.named_winner:
            return Decision(match.named_winner, match.ruling)
        if match.outcomes(per_game)[0] is not Outcome.DRAW:
            return None
        worth, teams = per_game.by_outcome(), (match.white, match.black)
        points = {team: [worth[board.outcomes[side]] for board in match.boards] for side, team in enumerate(teams)}
        for criterion, name in map(_CRITERIA.__getitem__, self.options[LEVEL_TEAMS.key].split()):
            for step in criterion(points, len(match.boards)):
                if step.scores[match.white] != step.scores[match.black]:
                    return Decision((min if step.lower_first else max)(teams, key=step.scores.__getitem__), name)
        return Decision(match.black, Message("Black on board 1, as every board is level"))
