"""What a team event's regulations settle. They are stored as the options of its format."""

from enum import StrEnum
from typing import Any, NamedTuple

from tournaments.rules.crosstable import Colour, Points, Scoring
from tournaments.rules.format import Options

MAX_BOARDS = 40


class Score(StrEnum):
    """A team's two scores (C.07 art. 11)."""

    MATCH_POINTS = "mp"
    GAME_POINTS = "gp"

    @property
    def other(self) -> "Score":
        return Score.GAME_POINTS if self is Score.MATCH_POINTS else Score.MATCH_POINTS


class TeamPoints(NamedTuple):
    match_points: Points = 0
    game_points: Points = 0

    def of(self, score: Score) -> Points:
        return self.match_points if score == Score.MATCH_POINTS else self.game_points


class TeamRules(NamedTuple):
    """The defaults are those of C.04.6."""

    colours: str = "wbwb"  # by board, those of the team that has White on board 1
    match_win: Points = 20
    match_draw: Points = 10
    match_loss: Points = 0
    primary: Score = Score.MATCH_POINTS
    secondary_for_colours: bool = True  # art. 1.2
    colour_type: str = "a"  # "a", "b" or "none" (art. 1.7)
    bye_match_points: Points | None = None  # of the pairing-allocated bye; None is as for a drawn match (art. 1.4)
    bye_game_points: Points | None = None
    home_has_white: bool = True  # on board 1

    @classmethod
    def from_options(cls, options: Options) -> "TeamRules":
        rules = cls(**{name: options[name] for name in cls._fields if name in options})
        return rules._replace(primary=Score(rules.primary))

    def as_options(self) -> dict[str, Any]:
        """Those that differ from the defaults."""
        return {name: value for name, value in self._asdict().items() if value != self._field_defaults[name]}

    @property
    def boards(self) -> int:
        return len(self.colours)

    def colour_on(self, board: int, team_colour: Colour) -> Colour:
        """A team's colour is that of its first board (art. 1.6). Boards count from 1."""
        return team_colour if self.colours[board - 1] == Colour.WHITE else team_colour.other

    def scoring(self, score: Score, games: Scoring) -> Scoring:
        """What a match or a bye is worth. In game points that holds only for byes: a match has its boards' points."""
        if score == Score.MATCH_POINTS:
            bye = self.match_draw if self.bye_match_points is None else self.bye_match_points
            return Scoring(self.match_win, self.match_draw, self.match_loss, bye)
        whole = Scoring(*(points * self.boards for points in games))
        return whole._replace(pairing_bye=whole.draw if self.bye_game_points is None else self.bye_game_points)


def alternating(boards: int) -> str:
    """The usual colours: White on the odd boards."""
    return ("wb" * boards)[:boards]
