"""What tie-breaks are calculated from. Whatever several of them need is worked out once."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from math import inf
from typing import Any, TypeVar

from tournaments.rules.crosstable import PLAYED, Crosstable, Outcome, Turn
from tournaments.rules.structures.tally import Tally
from tournaments.rules.tiebreaks.edition import Edition

T = TypeVar("T")
_AS_PLAYED = {Outcome.FORFEIT_WIN: Outcome.WIN, Outcome.FORFEIT_LOSS: Outcome.LOSS}


class Scoreboard:
    """The results of the players being ranked, over the rounds being counted. Players go by pairing number."""

    def __init__(self, table: Crosstable, edition: Edition) -> None:
        self.table = table
        self.edition = edition
        self.all_play_all = table.structure.all_play_all
        self.several_games = table.match_rules.several_games
        self.rounds = table.rounds_paired
        self.turns = {number: player.turns for number, player in table.players.items()}
        self.scoring = table.round_scoring
        self.worth = table.worth
        self.earned = table.earned()
        self.scores = table.scores(self.earned)  # game points
        self.tally = table.structure.own_tally(table) or Tally(self.scores)
        # The lowest key ranks first. The ranking extends each key as it applies one tie-break after another.
        self.sort_keys: dict[int, list[float]] = {number: [-score] for number, score in self.tally.scores.items()}
        # Whoever is expelled comes last, and is tied with nobody.
        self.sort_keys |= {number: [inf, number] for number, player in table.players.items() if player.expelled}
        self._calculated: dict[tuple[object, ...], Any] = {}

    def once(self, calculate: Callable[..., T], *arguments: object) -> T:
        """Calls `calculate(self, *arguments)`, or returns what the same call gave before."""
        call = (calculate, *arguments)
        if call not in self._calculated:
            self._calculated[call] = calculate(self, *arguments)
        answer: T = self._calculated[call]
        return answer

    @cached_property
    def score(self) -> str:
        """For teams, "MP" or "GP"."""
        return self.table.format.team_rules.primary.upper() if self.table.of_teams else ""

    def on(self, score: str) -> "Scoreboard":
        return self if not score or score == self.score else self.on_other_score

    @cached_property
    def on_other_score(self) -> "Scoreboard":
        """The same teams, tied in the same groups."""
        from tournaments.rules.teams.projection import team_table  # slow to import, and only teams need it

        score = self.table.format.team_rules.primary.other
        other = Scoreboard(team_table(self.table, score).without_struck_out(), self.edition)
        other.score, other.sort_keys, other.on_other_score = score.upper(), self.sort_keys, self
        return other

    @cached_property
    def boards(self) -> dict[int, list[list[Turn]]]:
        """By team and round, a turn for each board. The pairing-allocated bye is a win on every board (12)."""
        rules, teams = self.table.format.team_rules, self.table.teams
        whole = {bye: [Turn(bye)] * rules.boards for bye in Outcome}
        whole[Outcome.PAIRING_BYE] = whole[Outcome.FULL_BYE]
        boards = {team: [whole[turn.outcome] for turn in turns] for team, turns in self.turns.items()}
        for index, round_ in enumerate(teams.rounds if teams else ()):
            for match in round_.matches:
                # A match against a team that was struck out is a free round.
                if match.white in boards and match.black in boards:
                    for side, (team, other) in enumerate(((match.white, match.black), (match.black, match.white))):
                        boards[team][index] = [
                            Turn(board.outcomes[side], other, rules.colour_on(at, match.colour_of(team)))
                            for at, board in enumerate(match.boards, 1)
                        ]
        return boards

    def tied_groups(self) -> Iterable[list[int]]:
        """The players who are level on everything that has been applied so far."""
        groups: dict[tuple[float, ...], list[int]] = {}
        for number, key in self.sort_keys.items():
            groups.setdefault(tuple(key), []).append(number)
        return groups.values()

    @cached_property
    def games(self) -> dict[int, list[Sequence[Turn]]]:
        """Round by round, for the tie-breaks that count games. A bye stands for as many as a match has."""
        bye_games = self.table.match_rules.bye_games

        def games(turn: Turn) -> Sequence[Turn]:
            if not turn.opponent:
                return [Turn(outcome) for outcome in bye_games(turn.outcome)]
            if turn.played:  # A forfeited game counts as played unless the whole match was forfeited (C.04.5).
                return [game._replace(outcome=_AS_PLAYED.get(game.outcome, game.outcome)) for game in turn.each_game]
            return turn.each_game

        return {number: list(map(games, turns)) for number, turns in self.turns.items()}

    @cached_property
    def met(self) -> dict[int, list[int]]:
        """The opponent of each round that was played at the board, and 0 for the others."""
        return {
            number: [turn.opponent if turn.outcome in PLAYED else 0 for turn in turns]
            for number, turns in self.turns.items()
        }

    @cached_property
    def ratings(self) -> dict[int, int]:
        """Without those who have none to count with."""
        unrated, players = self.table.unrated_rating, self.table.players
        return {number: rating for number, player in players.items() if (rating := player.rating or unrated)}

    @cached_property
    def opponents_ratings(self) -> dict[int, list[int | None]]:
        rating_of = self.ratings.get
        return {number: list(map(rating_of, opponents)) for number, opponents in self.met.items()}
