"""The teams of an event and their matches, as a Crosstable holds them beside its players."""

from collections.abc import Mapping
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from tournaments.rules.crosstable import PLAYED, Colour, Outcome, Points, Result, Scoring, Separation
from tournaments.rules.teams.rules import TeamPoints


class Team(NamedTuple):
    """The fields that a Player has too mean the same here."""

    number: int
    name: str
    roster: tuple[int, ...] = ()  # players' pairing numbers in board order, the reserves last
    rating: int = 0  # the mean by which it was seeded
    club: str = ""
    federation: str = ""
    captain: str = ""
    byes_ahead: tuple[tuple[int, Outcome], ...] = ()
    virtual_points: tuple[Points, ...] = ()  # in the primary score
    adjustments: tuple[tuple[int, TeamPoints], ...] = ()  # (round, bonus or penalty)
    struck_out: bool = False
    play_off: int = 0
    play_off_on_points: int = 0
    id: int = 0
    withdrawn_from: int = 0
    expelled: bool = False
    no_half_point_byes: bool = False
    typed_tiebreak: int | None = None


class Board(NamedTuple):
    """One game of a match. Both pairs have the match's White team first, whichever colour it has on this board."""

    players: tuple[int, int] = (0, 0)  # pairing numbers; 0 for an empty board, or while the line-ups are hidden
    outcomes: tuple[Outcome, Outcome] = (Outcome.PENDING, Outcome.PENDING)
    postponed: bool = False


class TeamMatch(NamedTuple):
    """A forfeited match has a forfeit on every board, with or without players."""

    white: int  # the number of the team that has White on board 1
    black: int
    boards: tuple[Board, ...]
    table: int = 0  # 0 where the source has none
    day: date | None = None  # if it has one of its own
    released: bool = True  # False while the line-ups are hidden
    id: int = 0  # the stored match
    named_winner: int = 0  # in a knockout, the team that the arbiter has sent through
    ruling: str = ""  # and why

    @property
    def pending(self) -> bool:
        return any(board.outcomes[0] is Outcome.PENDING for board in self.boards)

    @property
    def played(self) -> bool:
        """A match is played if any of its games is."""
        return any(board.outcomes[0] in PLAYED for board in self.boards)

    def score(self, scoring: Scoring, *, open_games_drawn: bool = False) -> "MatchScore":
        return _score(tuple([board.outcomes for board in self.boards]), scoring, open_games_drawn)

    def game_points(self, scoring: Scoring) -> tuple[Points, Points]:
        """So far, of the White team and of the Black one."""
        return self.score(scoring).game_points

    def outcomes(self, scoring: Scoring) -> tuple[Outcome, Outcome]:
        return self.score(scoring).outcomes

    def is_decided(self, scoring: Scoring) -> bool:
        """Whether one team leads by more than the open boards can make up."""
        white, black = self.game_points(scoring)
        open_boards = sum(board.outcomes[0] is Outcome.PENDING for board in self.boards)
        return abs(white - black) > open_boards * (scoring.win - min(scoring.loss, scoring.forfeit_loss))

    def colour_of(self, team: int) -> Colour:
        return Colour.WHITE if team == self.white else Colour.BLACK


class MatchScore(NamedTuple):
    """Both pairs have the White team first."""

    outcomes: tuple[Outcome, Outcome]
    game_points: tuple[Points, Points]
    played: bool


@lru_cache(4096)
def _score(results: tuple[tuple[Outcome, Outcome], ...], scoring: Scoring, open_games_drawn: bool) -> MatchScore:
    """More game points win the match, by forfeit if none of its games was played."""
    pending, drawn = (Outcome.PENDING, Outcome.PENDING), (Outcome.DRAW, Outcome.DRAW)
    if open_games_drawn and pending in results:
        return _score(tuple([drawn if result == pending else result for result in results]), scoring, False)
    worth, (whites, blacks) = scoring.by_outcome(), zip(*results, strict=True)
    white, black = sum(map(worth.__getitem__, whites)), sum(map(worth.__getitem__, blacks))
    played = not PLAYED.isdisjoint(whites)
    won, lost = (Outcome.WIN, Outcome.LOSS) if played else (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS)
    if pending in results:
        return MatchScore(pending, (white, black), played)
    if white != black:
        return MatchScore((won, lost) if white > black else (lost, won), (white, black), played)
    return MatchScore(drawn if played or Outcome.FORFEIT_WIN in whites else (lost, lost), (white, black), played)


class TeamRound(NamedTuple):
    matches: tuple[TeamMatch, ...] = ()  # by table
    byes: Mapping[int, Outcome] = {}  # by team number; a team that is in neither was absent


class Teams(NamedTuple):
    """The players' own turns hold the same games once more, for Elo, norms and cards.

    There a game's `board` counts on through the round's matches, and a win against an empty board has no opponent.
    """

    by_number: Mapping[int, Team]  # ascending
    rounds: tuple[TeamRound, ...] = ()  # one for every paired round
    separations: tuple[Separation, ...] = ()  # of teams
    game_scoring: Scoring | None = None  # set by `team_table`, whose own scoring is that of matches

    @property
    def team_of(self) -> dict[int, Team]:
        """By pairing number, the team in whose roster a player stands."""
        return {player: team for team in self.by_number.values() for player in team.roster}

    def with_open_games_drawn(self) -> "Teams":
        def drawn(match: TeamMatch) -> TeamMatch:
            both = Outcome.DRAW, Outcome.DRAW
            boards = [
                Board(board.players, both) if Outcome.PENDING in board.outcomes else board for board in match.boards
            ]
            return match._replace(boards=tuple(boards))

        return self._replace(
            rounds=tuple(each._replace(matches=tuple(map(drawn, each.matches))) for each in self.rounds)
        )

    def with_result(self, round_number: int, white: int, result: Result, postponed: bool) -> "Teams":
        """As it would be if the game in which this player had White had ended so."""

        def changed(board: Board) -> Board:
            if white not in board.players:
                return board
            outcomes = result.outcomes if board.players[0] == white else result.outcomes[::-1]
            return board._replace(outcomes=outcomes, postponed=postponed)

        rounds = list(self.rounds)
        round_ = rounds[round_number - 1]
        matches = tuple(match._replace(boards=tuple(map(changed, match.boards))) for match in round_.matches)
        rounds[round_number - 1] = round_._replace(matches=matches)
        return self._replace(rounds=tuple(rounds))

    def after(self, round_number: int) -> "Teams":
        teams = {
            number: team._replace(
                adjustments=tuple(given for given in team.adjustments if given[0] <= round_number),
                byes_ahead=(),
                play_off=0,
                play_off_on_points=0,
            )
            for number, team in self.by_number.items()
        }
        return self._replace(by_number=teams, rounds=self.rounds[:round_number])
