"""What a meeting of two competitors is: its games, who has won it, and what a bye is worth in its place."""

from collections.abc import Sequence

from tournaments.rules.crosstable import MAX_ROUNDS, Colour, Outcome, Scoring, Turn
from tournaments.rules.format import Options

_HALF_POINTS = {Outcome.WIN: 2, Outcome.FORFEIT_WIN: 2, Outcome.DRAW: 1}


class MatchRules:
    """A set number of games with alternating colours, scored game by game (C.04.5). Most events have one."""

    boards = 1
    has_line_ups = False
    """Its games are played side by side, by players whom the competitors name later."""

    until_decided = False
    """It has as many games as it takes to find a winner, and the arbiter may name one."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.games: int = options.get("games", 1)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MatchRules) and (type(other), other.options) == (type(self), self.options)

    def __hash__(self) -> int:
        return hash((type(self), self.games))

    @property
    def several_games(self) -> bool:
        """Whether a match can have more than one game. If so, every turn with an opponent lists its games."""
        return self.games > 1

    @property
    def most_rounds(self) -> int:
        """In a file each game is a round of its own."""
        return MAX_ROUNDS // self.games

    def colours(self) -> list[Colour]:
        """The games that a new match gets, each as the colour of its first competitor."""
        return [Colour.BLACK if index % 2 else Colour.WHITE for index in range(self.games)]

    def bye_games(self, bye: Outcome) -> list[Outcome]:
        """A bye, game by game. The pairing-allocated one is worth a win and a draw (C.04.5 art. 1.4)."""
        return [bye] + [Outcome.HALF_BYE if bye is Outcome.PAIRING_BYE else bye] * (self.games - 1)

    def round_scoring(self, per_game: Scoring) -> Scoring:
        """What a whole round is worth to someone who wins, draws or loses all its games, or has a bye."""
        worth = per_game.by_outcome()
        whole = Scoring(*[points * self.games for points in per_game])
        return whole._replace(pairing_bye=sum([worth[game] for game in self.bye_games(Outcome.PAIRING_BYE)]))

    def competitor_scoring(self, per_game: Scoring) -> Scoring:
        """What a round is worth to those who are paired: for a team, in its primary score."""
        return self.round_scoring(per_game)

    def outcome(self, own: Sequence[Turn], other: Sequence[Turn]) -> Outcome:
        """What the match brought the competitor whose games are `own`. It is forfeited only if all its games are."""
        if any(game.outcome is Outcome.PENDING for game in own):
            return Outcome.PENDING
        if all(game.outcome is Outcome.FORFEIT_LOSS for game in own):
            return Outcome.FORFEIT_LOSS
        if all(game.outcome is Outcome.FORFEIT_LOSS for game in other):
            return Outcome.FORFEIT_WIN
        lead = half_points(own) - half_points(other)
        return Outcome.WIN if lead > 0 else Outcome.LOSS if lead < 0 else Outcome.DRAW

    def turns(self, first: Sequence[Turn], second: Sequence[Turn]) -> tuple[Turn, Turn]:
        """Both competitors' rounds, from each one's side of the games. The colour is that of game 1."""
        if not self.several_games:
            return first[0], second[0]
        return self._turn(first, second), self._turn(second, first)

    def _turn(self, own: Sequence[Turn], other: Sequence[Turn]) -> Turn:
        return Turn(self.outcome(own, other), own[0].opponent, own[0].colour, board=own[0].board, games=tuple(own))


def half_points(games: Sequence[Turn]) -> int:
    """A competitor's score in a match, counted 1, ½ and 0 whatever the tournament awards."""
    return sum([_HALF_POINTS.get(game.outcome, 0) for game in games])
