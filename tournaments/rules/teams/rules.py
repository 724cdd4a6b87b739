"""What a team event's regulations settle. They are stored as the options of its format."""

from enum import StrEnum
from typing import Any, NamedTuple

from tournaments.rules.crosstable import Colour, Points, Scoring
from tournaments.rules.format import Options
from tournaments.rules.teams.options import BOARDS, COLOUR_PATTERN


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
    bye_as: str = "draw"  # or "win": what the pairing-allocated bye is worth (art. 1.4)
    bye_match_points: Points | None = None  # where it is worth neither
    bye_game_points: Points | None = None
    home_has_white: bool = True  # on board 1

    @classmethod
    def from_options(cls, options: Options) -> "TeamRules":
        rules = cls(**{name: options[name] for name in cls._fields if name in options})
        usual = _repeated(
            options.get(COLOUR_PATTERN.key, COLOUR_PATTERN.default), options.get(BOARDS.key, BOARDS.default)
        )
        return rules._replace(primary=Score(rules.primary), colours=options.get("colours", usual))

    def as_options(self) -> dict[str, Any]:
        """Those that differ from the defaults."""
        options = self._asdict() | {BOARDS.key: self.boards}
        for pattern, _label in COLOUR_PATTERN.choices:
            if options.get("colours") == _repeated(pattern, self.boards):
                options[COLOUR_PATTERN.key] = pattern
                del options["colours"]
        defaults = self._field_defaults | {each.key: each.default for each in (BOARDS, COLOUR_PATTERN)}
        return {name: value for name, value in options.items() if value != defaults[name]}

    @property
    def boards(self) -> int:
        return len(self.colours)

    def colour_on(self, board: int, team_colour: Colour) -> Colour:
        """A team's colour is that of its first board (art. 1.6). Boards count from 1."""
        return team_colour if self.colours[board - 1] == Colour.WHITE else team_colour.other

    def scoring(self, score: Score, games: Scoring) -> Scoring:
        """What a match or a bye is worth. In game points that holds only for byes: a match has its boards' points."""
        if score == Score.MATCH_POINTS:
            whole, bye = Scoring(self.match_win, self.match_draw, self.match_loss), self.bye_match_points
        else:
            whole, bye = Scoring(*(points * self.boards for points in games)), self.bye_game_points
        usual = whole.win if self.bye_as == "win" else whole.draw
        return whole._replace(pairing_bye=usual if bye is None else bye)


def alternating(boards: int) -> str:
    """The usual colours: White on the odd boards."""
    return _repeated("wb", boards)


def _repeated(pattern: str, boards: int) -> str:
    return (pattern * boards)[:boards]
