"""The one value that describes a tournament: its players, and what each did in each round.

A file and the database both yield it; pairing, standings, ratings and exports take it.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from players.shared.languages import localised
from players.shared.messages import Figure
from tournaments.rules.format import SWISS, Format

if TYPE_CHECKING:
    from tournaments.rules.matches import MatchRules
    from tournaments.rules.pairing.engine import Engine
    from tournaments.rules.pairing.paired_on import PairedOn
    from tournaments.rules.structures.structure import Structure
    from tournaments.rules.teams.teams import Teams
else:
    # Quoting a name in a NamedTuple would set up Python's compiler, which slows every command.
    PairedOn = Teams = object

Points = int
"""Tenths of a point, which is TRF's precision: a draw is usually 5."""

POINT: Points = 10
MAX_PLAYERS = 9999
MAX_ROUNDS = 99
TYPED_UNIT = 100
MAX_TYPED = 99_999_999
"""A typed tie-break is held in hundredths."""
ARMAGEDDON = 99
"""The last stage that a knockout match can have: one game, in which a draw sends Black through."""


class Colour(StrEnum):
    WHITE = "w"
    BLACK = "b"

    @property
    def other(self) -> "Colour":
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE


class Outcome(StrEnum):
    """What a round brought one player. The values are TRF's result codes."""

    WIN = "1"
    DRAW = "="
    LOSS = "0"
    FORFEIT_WIN = "+"
    FORFEIT_LOSS = "-"
    PAIRING_BYE = "U"
    FULL_BYE = "F"
    HALF_BYE = "H"
    ZERO_BYE = "Z"
    PENDING = "?"


PLAYED = frozenset({Outcome.WIN, Outcome.DRAW, Outcome.LOSS})
FORFEITS = frozenset({Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS})
REQUESTED_BYES = frozenset({Outcome.HALF_BYE, Outcome.ZERO_BYE})


class Result(StrEnum):
    """A game's result: White's outcome, then Black's."""

    WHITE_WINS = "10"
    DRAW = "=="
    BLACK_WINS = "01"
    WHITE_WINS_BY_FORFEIT = "+-"
    BLACK_WINS_BY_FORFEIT = "-+"
    DOUBLE_FORFEIT = "--"
    HALF_ZERO = "=0"
    ZERO_HALF = "0="
    ZERO_ZERO = "00"
    PENDING = "??"

    @property
    def outcomes(self) -> tuple[Outcome, Outcome]:
        return Outcome(self[0]), Outcome(self[1])

    @property
    def label(self) -> str:
        if self is Result.PENDING:
            return ""
        if self.outcomes[0] in FORFEITS:
            return " / ".join(self).replace("-", "−")
        return "–".join(self).replace("=", "½")


_RESULTS = {result.value: result for result in Result}


class Scoring(NamedTuple):
    win: Points = 10
    draw: Points = 5
    loss: Points = 0
    pairing_bye: Points = 10
    forfeit_loss: Points = 0
    zero_bye: Points = 0

    def by_outcome(self) -> dict[Outcome, Points]:
        """An unfinished game has earned nothing yet; only the pairing reads it as a draw (C.04.2 art. 3.1)."""
        return {
            Outcome.WIN: self.win,
            Outcome.DRAW: self.draw,
            Outcome.LOSS: self.loss,
            Outcome.FORFEIT_WIN: self.win,
            Outcome.FORFEIT_LOSS: self.forfeit_loss,
            Outcome.PAIRING_BYE: self.pairing_bye,
            Outcome.FULL_BYE: self.win,
            Outcome.HALF_BYE: self.draw,
            Outcome.ZERO_BYE: self.zero_bye,
            Outcome.PENDING: 0,
        }


class Turn(NamedTuple):
    """What one competitor did in one round, or in one game of it.

    Where a match can have several games, the round's turn sums the match up and `games` has a turn for each game.
    """

    outcome: Outcome
    opponent: int = 0  # a pairing number; 0 for a bye
    colour: Colour | None = None  # a forfeit keeps its scheduled colour
    rated: bool = True  # False for a played game that is not rated (TRF's W, D and L)
    board: int = 0  # 0 for a bye, and where the source has no boards
    rated_as: Outcome | None = None  # a correction for rating only (C.04.2 art. 4.3)
    games: tuple["Turn", ...] = ()
    points: Points | None = None  # where they follow neither from the outcome nor from the games
    postponed: bool = False  # of a game without a result: it is to be played on another day
    stage: int = 0  # of a game in a knockout match: 0 if regular, else which tie-break it belongs to, or ARMAGEDDON
    ruling: str = ""  # on the games of someone whom the arbiter named as a match's winner: the reason

    @property
    def played(self) -> bool:
        return self.outcome in PLAYED

    @property
    def each_game(self) -> tuple["Turn", ...]:
        """The games of a match. A single game, or a bye, stands for itself."""
        return self.games or (self,)

    @property
    def is_postponed(self) -> bool:
        """Whether it has games without a result, and all of those are postponed."""
        if not self.games:
            return self.postponed and self.outcome is Outcome.PENDING
        return {game.postponed for game in self.games if game.outcome is Outcome.PENDING} == {True}


ABSENT = Turn(Outcome.ZERO_BYE)


class Worth(NamedTuple):
    """What turns are worth. A match brings the sum of its games, and a bye stands for a whole round."""

    per_round: Mapping[Outcome, Points]
    per_game: Mapping[Outcome, Points]

    def of(self, turn: Turn) -> Points:
        if turn.points is not None:
            return turn.points
        if turn.games:
            return sum([self.per_game[game.outcome] for game in turn.games])
        return self.per_round[turn.outcome]

    def each(self, turns: Iterable[Turn]) -> list[Points]:
        per_round = self.per_round
        return [self.of(turn) if turn.games or turn.points is not None else per_round[turn.outcome] for turn in turns]


class Player(NamedTuple):
    number: int
    name: str
    rating: int = 0  # at the start; 0 is unrated
    turns: tuple[Turn, ...] = ()  # one for every paired round, missed ones too
    title: str = ""
    sex: str = ""  # "m", "w" or unknown
    federation: str = ""
    club: str = ""
    fide_id: int = 0
    birth_year: int = 0
    birth_date: date | None = None  # private: for the rating report alone
    k: int = 0  # 0 where the source has none
    byes_ahead: tuple[tuple[int, Outcome], ...] = ()  # (round, bye) for rounds not yet paired, withdrawals included
    virtual_points: tuple[Points, ...] = ()  # acceleration, round by round from the first; later rounds have none
    adjustments: tuple[tuple[int, Points], ...] = ()  # (round, bonus or penalty)
    struck_out: bool = False  # left a round robin before half the games: rated, but out of the standings
    play_off: int = 0  # order from a play-off or lots among players still tied, 1 first; 0 is none
    play_off_on_points: int = 0  # the same among all who are level on points, ahead of the tie-breaks (C.07 art. 3)
    id: int = 0  # the stored entry, which outlasts renumbering; 0 in a file
    womens_title: str = ""  # held beside an open title
    national_rating: int = 0
    national_id: str = ""
    withdrawn_from: int = 0  # the first round missed, once that round is paired
    expelled: bool = False  # has no rank, though the games still count for the opponents
    no_half_point_byes: bool = False
    typed_tiebreak: int | None = None  # in hundredths

    def games(self) -> list[tuple[int, int, Turn]]:
        """Every game, played or not, after its round and its place in the match, both counted from 1."""
        found = []
        for round_number, turn in enumerate(self.turns, 1):
            if turn.games:
                found += [(round_number, order, game) for order, game in enumerate(turn.games, 1)]
            elif turn.opponent:
                found.append((round_number, 1, turn))
        return found


class Separation(NamedTuple):
    """Players of whom no two may meet in these rounds."""

    numbers: frozenset[int]
    first_round: int = 1
    last_round: int = MAX_ROUNDS


class Departure(NamedTuple):
    """Something that was done against a rule of FIDE mode."""

    rule: str  # a FideRule's code
    round: int = 0
    board: int = 0
    numbers: tuple[int, ...] = ()  # of the one or two competitors whom it concerns
    before: str = ""  # in English, without names
    after: str = ""


class Details(NamedTuple):
    """What a report says about the event."""

    name: str = ""
    place: str = ""
    federation: str = ""
    start: date | None = None
    end: date | None = None
    chief_arbiter: str = ""
    deputies: tuple[str, ...] = ()
    time_control: str = ""
    round_dates: tuple[date | None, ...] = ()
    national_list: str = ""  # the federation whose ratings and IDs the players have as well
    seeding_method: str = ""  # as TRF's record 172 names it
    fide_rules_off: tuple[str, ...] = ()  # values of SpecialRule
    # In Chess960 their numbers, for the rounds that have begun. That of an imported round may be unknown.
    start_positions: tuple[int | None, ...] | None = None


class Game(NamedTuple):
    board: int
    white: Player
    black: Player
    result: Result
    rated: bool
    order: int = 1  # within its match
    postponed: bool = False
    stage: int = 0


class Match(NamedTuple):
    board: int
    first: Player  # has White in game 1
    second: Player
    turns: tuple[Turn, Turn]  # the first's and the second's

    @property
    def result(self) -> Result:
        """Who has won the match, whatever its score."""
        return _RESULTS[self.turns[0].outcome + self.turns[1].outcome]

    @property
    def games(self) -> list[Game]:
        games = []
        for order, (one, other) in enumerate(zip(self.turns[0].each_game, self.turns[1].each_game, strict=True), 1):
            if one.colour is Colour.WHITE:
                white, black, result = self.first, self.second, one.outcome + other.outcome
            else:
                white, black, result = self.second, self.first, other.outcome + one.outcome
            games.append(Game(self.board, white, black, _RESULTS[result], one.rated, order, one.postponed, one.stage))
        return games


class Crosstable(NamedTuple):
    players: Mapping[int, Player]  # by pairing number, ascending; a file may leave gaps
    rounds: int  # as announced
    format: Format = SWISS
    scoring: Scoring = Scoring()
    initial_colour: Colour | None = None  # None where a file does not say
    separations: tuple[Separation, ...] = ()
    tiebreaks: tuple[str, ...] = ()  # codes; none means the structure's default list
    details: Details = Details()
    unrated_rating: int = 0  # what the unrated count as in tie-breaks; with 0 those by rating drop out (C.07 art. 10)
    teams: Teams | None = None  # in a team event, where `competitors_of` gives the table that is paired and ranked
    unrated_left_out: bool = False  # the tie-breaks by rating stay, and pass over the games against the unrated
    # What happened along the way. A file has these two, and a stored tournament after `with_history`.
    departures: tuple[Departure, ...] = ()
    paired_on: Mapping[int, PairedOn] = {}  # by round, where anything has changed since

    @property
    def of_teams(self) -> bool:
        """Whether the `players` stand for teams, as they do in what `team_table` returns."""
        return bool(self.teams and self.teams.game_scoring)

    @property
    def competitors(self) -> "Crosstable":
        """The table of those who are paired and ranked. In an individual event that is the table itself."""
        if not self.teams or self.of_teams:
            return self
        from tournaments.rules.teams.projection import team_table  # which imports this module

        return team_table(self)

    @property
    def rating_tiebreaks_apply(self) -> bool:
        """They drop out if someone is unrated, unless the event has said how to treat them (C.07 art. 10)."""
        provided = bool(self.unrated_rating) or self.unrated_left_out
        return provided or all(each.rating or each.struck_out for each in self.players.values())

    @property
    def game_scoring(self) -> Scoring:
        return (self.teams and self.teams.game_scoring) or self.scoring

    @property
    def structure(self) -> "Structure":
        return self.format.structure

    @property
    def engine(self) -> "Engine":
        return self.format.engine

    @property
    def match_rules(self) -> "MatchRules":
        return self.format.match_rules

    @property
    def round_scoring(self) -> Scoring:
        """`scoring` is for one game, and this for a whole round."""
        return self.match_rules.round_scoring(self.scoring)

    @property
    def worth(self) -> Worth:
        return Worth(self.round_scoring.by_outcome(), self.scoring.by_outcome())

    @property
    def rounds_paired(self) -> int:
        if self.teams:
            return len(self.teams.rounds)
        return next((len(player.turns) for player in self.players.values()), 0)

    @property
    def rounds_complete(self) -> int:
        """The last round that has all its results, postponed games aside. An earlier round does not hold it back."""
        last = next((number for number in range(self.rounds_paired, 0, -1) if self.is_over(number)), 0)
        # A round that was published ahead may hold nothing but a leaver's forfeits. It waits for its turn.
        if last > 1 and not any(player.turns[last - 1].played for player in self.players.values()):
            before = self.after(last - 1).rounds_complete
            return last if before == last - 1 else before
        return last

    @property
    def finished(self) -> bool:
        return self.rounds_paired >= self.rounds and all(map(self.is_complete, range(self.rounds_paired, 0, -1)))

    def is_complete(self, round_number: int) -> bool:
        if self.teams:
            return not any(match.pending for match in self.teams.rounds[round_number - 1].matches)
        pending = Outcome.PENDING
        return all(player.turns[round_number - 1].outcome is not pending for player in self.players.values())

    def is_over(self, round_number: int) -> bool:
        """Whether every game of the round has a result or is postponed."""
        if self.teams:
            boards = (board for match in self.teams.rounds[round_number - 1].matches for board in match.boards)
            return all(Outcome.PENDING not in board.outcomes or board.postponed for board in boards)
        turns = (player.turns[round_number - 1] for player in self.players.values())
        return all(turn.outcome is not Outcome.PENDING or turn.is_postponed for turn in turns)

    def earned(self) -> dict[int, list[Points]]:
        """By pairing number, what each round brought."""
        each = self.worth.each
        return {number: each(player.turns) for number, player in self.players.items()}

    def scores(self, earned: Mapping[int, Sequence[Points]] | None = None) -> dict[int, Points]:
        """Points by pairing number, with bonuses and penalties and without virtual points."""
        scores = {number: sum(points) for number, points in (earned or self.earned()).items()}
        for number, player in self.players.items():
            for _round, points in player.adjustments:
                scores[number] += points
        return scores

    def standing_scores(self) -> dict[int, Points]:
        """Points as the standings show them: a game against someone who is struck out no longer counts."""
        counted = self.without_struck_out()
        return self.scores() if counted is self else self.scores() | counted.scores()

    def without_struck_out(self) -> "Crosstable":
        """A game against a player who was struck out of a round robin becomes a free round."""
        leavers = {number for number, player in self.players.items() if player.struck_out}
        if not leavers:
            return self
        players = {
            number: player._replace(turns=tuple(ABSENT if turn.opponent in leavers else turn for turn in player.turns))
            for number, player in self.players.items()
            if number not in leavers
        }
        return self._replace(players=players)

    def after(self, round_number: int) -> "Crosstable":
        """The tournament as it stood when that round ended."""
        if round_number >= self.rounds_paired:
            return self
        players = {
            number: player._replace(
                turns=player.turns[:round_number],
                adjustments=tuple(given for given in player.adjustments if given[0] <= round_number),
                byes_ahead=(),
                play_off=0,
                play_off_on_points=0,
            )
            for number, player in self.players.items()
        }
        return self._replace(players=players, teams=self.teams and self.teams.after(round_number))

    def matches(self, round_number: int) -> list[Match]:
        """A round's matches by board, or by the first competitor's pairing number where the source has no boards."""
        index, matches = round_number - 1, []
        for first in self.players.values():
            turn = first.turns[index]
            if turn.opponent and turn.colour is Colour.WHITE:
                second = self.players[turn.opponent]
                matches.append(Match(turn.board, first, second, (turn, second.turns[index])))
        return sorted(matches, key=lambda match: match.board)

    def games(self, round_number: int) -> list[Game]:
        """A round's games, match by match."""
        return [game for match in self.matches(round_number) for game in match.games]


def points_text(points: Points) -> str:
    """Points as a bulletin prints them: 4, 4½, ½, and 4.2 under an unusual scoring."""
    return localised(_english_points(points))


def points_figure(points: Points) -> Figure:
    """The same for the log, which is read later and in any language."""
    return Figure(_english_points(points))


def _english_points(points: Points) -> str:
    whole, tenths = divmod(abs(points), POINT)
    text = f"{whole or ''}½" if tenths == 5 else f"{whole}.{tenths}" if tenths else str(whole)
    return f"−{text}" if points < 0 else text
