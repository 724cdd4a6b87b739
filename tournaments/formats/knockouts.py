"""Telling a knockout from a file's games, and joining them into its matches."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import accumulate, groupby
from typing import NamedTuple

from players.shared.messages import Message
from players.shared.refusals import BadFile
from tournaments.formats.warnings import FileWarning
from tournaments.rules.crosstable import ABSENT, ARMAGEDDON, MAX_ROUNDS, Colour, Crosstable, Outcome, Turn
from tournaments.rules.format import KNOCKOUT
from tournaments.rules.knockout.bracket import GOES_ON, Bracket, rounds_needed
from tournaments.rules.knockout.match_rules import KnockoutMatchRules
from tournaments.rules.knockout.options import MATCH_LENGTHS
from tournaments.rules.matches import half_points


class FileGame(NamedTuple):
    white: Turn
    black: Turn
    round: int  # as the file counts, be it matches or games; 0 if it does not say
    day: date | None = None


@dataclass(eq=False)
class FileMatch:
    """All the games between two players."""

    start: FileGame
    sides: dict[int, list[Turn]] = field(default_factory=lambda: defaultdict(list))  # by pairing number
    round: int = 0
    going_on: list[int] = field(default_factory=list)  # those of the two who have a later match, third place aside

    @property
    def leads(self) -> list[int]:
        """After each game, by how many half points the first player is ahead."""
        return list(accumulate(half_points([a]) - half_points([b]) for a, b in zip(*self.sides.values(), strict=True)))

    @property
    def named(self) -> int:
        """The player whom the file names as the winner, or 0."""
        return next((player for player, games in self.sides.items() if games[0].ruling), 0)

    @property
    def ahead(self) -> int:
        """The player who has scored more, or 0."""
        lead = self.leads[-1]
        return list(self.sides)[lead < 0] if lead else 0


class Draw(NamedTuple):
    matches: list[FileMatch]
    third_place: bool

    @property
    def rounds(self) -> int:
        return max((match.round for match in self.matches), default=0)

    def looks_like_a_knockout(self) -> bool:
        """For a file that does not say so. A few games picked from a Swiss may happen to form a tree too."""
        first_round: dict[int, int] = {}
        for match in self.matches:
            for player in match.sides:
                first_round.setdefault(player, match.round)
        losers_on = sum(bool(each.going_on) and each.ahead not in (0, *each.going_on) for each in self.matches)
        if 8 * losers_on > len(self.matches) or self.rounds > rounds_needed(len(first_round)) + 1:
            return False
        if self.rounds == 1:  # Only the tie-breaks of level matches show it.
            longer = [match.leads for match in self.matches if len(match.leads) > 2]
            return 0 < len(longer) < len(self.matches) and not any(leads[1] for leads in longer)
        winners_meet = any(all(first_round[player] < match.round for player in match.sides) for match in self.matches)
        several_games = 2 * sum(len(match.leads) > 1 for match in self.matches) > len(self.matches)
        whole = len(self.matches) == len(first_round) - 1 + self.third_place
        left = len(first_round) - sum(match.round == 1 for match in self.matches)
        return winners_meet and (several_games or whole or left.bit_count() == 1)


def find_draw(games: Iterable[FileGame]) -> Draw | None:
    """The games are in the order of play. None if both players of a match play on, which no knockout allows."""
    matches: list[FileMatch] = []
    played: defaultdict[int, list[FileMatch]] = defaultdict(list)
    for game in games:
        white, black = game.black.opponent, game.white.opponent
        if not (played[white] and played[white][-1:] == played[black][-1:]):
            matches.append(FileMatch(game))
            played[white].append(matches[-1])
            played[black].append(matches[-1])
        played[white][-1].sides[white].append(game.white)
        played[white][-1].sides[black].append(game.black)
    for player, own in played.items():
        for match in own[:-1]:
            match.going_on.append(player)
    both_on = [match for match in matches if len(match.going_on) == 2]
    if len(both_on) not in (0, 2) or (both_on and not _set_third_place_apart(both_on, played)):
        return None

    last_round: defaultdict[int, int] = defaultdict(int)
    for number, found in groupby(matches, lambda match: match.start.round):
        together = list(found)
        players = [player for match in together for player in match.sides]
        # Matches that begin in one round of the file belong to one round, which shows who had a bye before.
        at_least = max(map(last_round.__getitem__, players)) if number and len(set(players)) == len(players) else 0
        for match in together:
            match.round = 1 + max(at_least, *map(last_round.__getitem__, match.sides))
            last_round.update(dict.fromkeys(match.sides, match.round))
    draw = Draw(matches, bool(both_on))
    for player in (player for semi in both_on for player in semi.sides):
        played[player][-1].round = draw.rounds  # The final and third place are one round, whichever began first.
    for match in reversed(matches):
        if match.going_on and not match.start.round:  # Byes come first, so the winner plays on in the very next round.
            own = played[match.going_on[0]]
            match.round = own[own.index(match) + 1].round - 1
    return draw


def _set_third_place_apart(semis: Sequence[FileMatch], played: Mapping[int, Sequence[FileMatch]]) -> bool:
    """Whether these two matches are semi-finals whose losers play for third place."""
    if any(played[player][-2] is not semi for semi in semis for player in semi.sides):
        return False
    last = list(dict.fromkeys(played[player][-1] for semi in semis for player in semi.sides))
    winners = {semi.named or semi.ahead or _black_in_armageddon(semi) for semi in semis} - {0}
    finals = [match for match in last if winners and winners <= match.sides.keys()]
    if len(last) != 2 or not finals:
        return False
    for semi in semis:
        semi.going_on = [player for player in semi.sides if player in finals[0].sides]
    return True


def _black_in_armageddon(match: FileMatch) -> int:
    """Black in the last game, if that was a drawn tie-break that had no return game. Else 0."""
    player, games = next(iter(match.sides.items()))
    alone = games[-1].stage == ARMAGEDDON or (len(games) > 2 and len(games) % 2)
    if not alone or match.leads[-1] or games[-1].outcome is not Outcome.DRAW:
        return 0
    return player if games[-1].colour is Colour.BLACK else games[-1].opponent


def as_knockout(table: Crosstable, draw: Draw, warnings: list[FileWarning]) -> Crosstable:
    """Gives the table's players their rounds. Who went on counts for more than a score that may lack games."""
    if draw.rounds > MAX_ROUNDS // 2 or any(len(match.leads) > MAX_ROUNDS for match in draw.matches):
        raise BadFile(Message("The games need more rounds than the limit of %(most)s.", most=MAX_ROUNDS))
    length = _match_length(draw.matches)
    format_ = KNOCKOUT.with_options(games=length, third_place=draw.third_place)
    rules = KnockoutMatchRules(format_.all_options)
    marked = any(game.stage for match in draw.matches for games in match.sides.values() for game in games)
    turns: defaultdict[int, dict[int, Turn]] = defaultdict(dict)
    days: dict[int, date] = {}
    for match in draw.matches:
        if not marked:
            _mark_tiebreaks(match, length)
        for winner in match.going_on:
            names = {"one": table.players[winner].name, "other": table.players[sum(match.sides) - winner].name}
            if _drop_open_games(match):
                left_out = Message("A game of %(one)s and %(other)s has no result, and is left out.", **names)
                warnings.append(FileWarning(left_out))
            if _name_if_unclear(match, winner, rules):
                unclear = Message(
                    "The games of %(one)s and %(other)s do not show that %(one)s won. They are taken as the winner,"
                    " since they play on.",
                    **names,
                )
                warnings.append(FileWarning(unclear))
        for player, turn in zip(match.sides, fitted(rules, *match.sides.values()), strict=True):
            turns[player][match.round] = turn
        if day := match.start.day:
            days[match.round] = min(day, days.get(match.round, day))

    def rounds_of(number: int) -> tuple[Turn, ...]:
        own, bye = turns[number], Turn(Outcome.PAIRING_BYE)
        entered_late = any(turn.outcome is Outcome.PAIRING_BYE for turn in table.players[number].turns)
        last = max(own, default=1 + entered_late)
        return tuple(own.get(at, bye if at < last else ABSENT) for at in range(1, draw.rounds + 1))

    players = {n: each._replace(turns=rounds_of(n), byes_ahead=(), adjustments=()) for n, each in table.players.items()}
    details = table.details._replace(round_dates=tuple(days.get(at) for at in range(1, max(days, default=0) + 1)))
    return with_rounds_counted(table._replace(players=players, format=format_, details=details))


def with_rounds_counted(table: Crosstable) -> Crosstable:
    return table._replace(rounds=len(Bracket(table).rounds))


def fitted(rules: KnockoutMatchRules, one: Sequence[Turn], other: Sequence[Turn]) -> tuple[Turn, Turn]:
    """Both players' rounds. A match that is not decided gets its next games, and one that is loses its open ones."""
    state = rules.state(one, other)
    keep = len(one) if any(game.outcome is not Outcome.PENDING for game in one[state.keep :]) else state.keep

    def games(own: Sequence[Turn], same_colour: bool) -> list[Turn]:
        blank = Turn(Outcome.PENDING, own[0].opponent, board=own[0].board)
        due = [(colour if same_colour else colour.other, stage) for colour, stage in state.due]
        return [*own[: keep or 1], *(blank._replace(colour=colour, stage=at, rated=not at) for colour, at in due)]

    return rules.turns(games(one, True), games(other, False))


def _match_length(matches: Sequence[FileMatch]) -> int:
    """The fewest games that hardly any match is shorter than, and that hardly any goes past unless it is level."""
    all_leads = [match.leads for match in matches]

    def misfits(length: int) -> int:
        return sum(
            bool(leads[length - 1]) if len(leads) > length else 0 < 2 * (length - len(leads)) >= abs(leads[-1])
            for leads in all_leads
        )

    return min(MATCH_LENGTHS, key=misfits)


def _mark_tiebreaks(match: FileMatch, length: int) -> None:
    """A tie-break begins where the match is level after its regular games, or after a pair of later ones."""
    stages, stage, began = [], 0, 0
    for order, lead in enumerate(match.leads, 1):
        stages.append(stage)
        if not lead and (order >= length and not (order - length) % 2 if not stage else order - began == 2):
            stage, began = stage + 1, order
    black = _black_in_armageddon(match)
    if black and stages[-1] > stages[-2] and match.going_on in ([], [black]):
        stages[-1] = ARMAGEDDON
    for games in match.sides.values():
        games[:] = [
            game._replace(stage=at, rated=game.rated and not at) for game, at in zip(games, stages, strict=True)
        ]


def _drop_open_games(match: FileMatch) -> bool:
    """An open game would keep the round open, although the winner has played on. A match keeps at least one game."""
    before = len(match.leads)
    for games in match.sides.values():
        games[:] = [game for game in games if game.outcome is not Outcome.PENDING] or games[:1]
    return len(match.leads) < before


def _name_if_unclear(match: FileMatch, winner: int, rules: KnockoutMatchRules) -> bool:
    own, other = match.sides[winner], match.sides[sum(match.sides) - winner]
    if rules.outcome(own, other) in GOES_ON:
        return False
    if own[0].outcome is Outcome.PENDING:  # No game has a result.
        own[0], other[0] = own[0]._replace(outcome=Outcome.FORFEIT_WIN), other[0]._replace(outcome=Outcome.FORFEIT_LOSS)
    own[:] = [game._replace(ruling="Played on in the imported file") for game in own]
    other[:] = [game._replace(ruling="") for game in other]
    return True
