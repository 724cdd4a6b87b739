"""What the rounds so far mean for pairing the next: scores, colours, floats and opponents (C.04.3 art. 1)."""

from enum import IntEnum, StrEnum
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from tournaments.rules.crosstable import PLAYED, Colour, Crosstable, Outcome, Player, Points, Worth


class PreferenceStrength(IntEnum):
    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3


class Float(StrEnum):
    DOWN = "down"
    UP = "up"


class Preference(NamedTuple):
    colour: Colour | None
    strength: PreferenceStrength
    difference: int  # Whites less Blacks (art. 1.6)


class Entrant(NamedTuple):
    """A player as the pairing of one round sees them."""

    number: int
    score: Points  # with this round's virtual points
    colours: tuple[Colour, ...]  # of played games only (C.04.2 art. 3.4)
    preference: Preference
    met: dict[int, int]  # the round in which each opponent was played
    floats: tuple[Float | None, Float | None]  # in the last round, and in the one before
    unplayed: int
    may_have_bye: bool
    topscorer: bool
    odd: bool  # whether the number is odd when those never yet paired are not counted (art. 5.2.5)

    @property
    def rank(self) -> tuple[Points, int]:
        """Sorts the higher-ranked first (art. 1.2)."""
        return -self.score, self.number


# An unfinished game is a draw, for pairing only (C.04.2 art. 3.1).
_CONTESTED = PLAYED | {Outcome.PENDING}


def pairing_worth(table: Crosstable) -> Worth:
    return Worth(*({**points, Outcome.PENDING: points[Outcome.DRAW]} for points in table.worth))


def entrants(table: Crosstable) -> list[Entrant]:
    """Those to be paired in the next round, in rank order."""
    if table.of_teams:
        from tournaments.rules.teams.projection import for_pairing  # slow to import, and only teams need it

        table = for_pairing(table)
    done = table.rounds_paired
    scoring, worth = table.round_scoring, pairing_worth(table)
    unplayed = [outcome for outcome in Outcome if outcome not in _CONTESTED]
    # Points without a game are a downfloat (art. 1.4.3), and as many as for a win bar the bye (C.04.1 art. 4).
    floating = {Outcome.PAIRING_BYE, *(outcome for outcome in unplayed if worth.per_round[outcome] > scoring.loss)}
    barring = {Outcome.PAIRING_BYE, *(outcome for outcome in unplayed if worth.per_round[outcome] >= scoring.win)}
    scores = {number: _pairing_scores(player, worth) for number, player in table.players.items()}

    def float_in(player: Player, index: int) -> Float | None:
        if index < 0:
            return None
        turn = player.turns[index]
        if turn.outcome not in _CONTESTED or not turn.opponent:
            return Float.DOWN if turn.outcome in floating else None
        lead = scores[player.number][index] - scores[turn.opponent][index]
        return Float.DOWN if lead > 0 else Float.UP if lead < 0 else None

    found = []
    numbered = 0
    for number, player in table.players.items():
        present = done + 1 not in dict(player.byes_ahead)
        numbered += present or was_paired(player)
        if not present:
            continue
        games = {index: turn for index, turn in enumerate(player.turns, 1) if turn.outcome in _CONTESTED}
        colours = tuple([turn.colour for turn in games.values() if turn.colour])
        score = scores[number][done]
        found.append(
            Entrant(
                number=number,
                score=score,
                colours=colours,
                preference=preference(colours),
                met={turn.opponent: index for index, turn in games.items()},
                floats=(float_in(player, done - 1), float_in(player, done - 2)),
                unplayed=done - len(games),
                may_have_bye=len(games) == done or barring.isdisjoint([turn.outcome for turn in player.turns]),
                topscorer=done + 1 == table.rounds and 2 * score > done * scoring.win,  # art. 1.8
                odd=numbered % 2 == 1,
            )
        )
    return sorted(found, key=lambda entrant: entrant.rank)


def was_paired(player: Player) -> bool:
    return any(turn.opponent or turn.outcome is Outcome.PAIRING_BYE for turn in player.turns)


def _pairing_scores(player: Player, worth: Worth) -> list[Points]:
    """The score on which each round was paired, and last the one for the next round (C.04.7 art. 1.5)."""
    scores = list(accumulate(worth.each(player.turns), initial=0))
    for index, points in enumerate(player.virtual_points[: len(scores)]):
        scores[index] += points
    for round_number, points in player.adjustments:
        scores[round_number:] = [score + points for score in scores[round_number:]]
    return scores


def preference(colours: tuple[Colour, ...]) -> Preference:
    """The colour that a player with this history is due (art. 1.7)."""
    return _preference(2 * colours.count(Colour.WHITE) - len(colours), colours[-2:])


@cache
def _preference(difference: int, latest: tuple[Colour, ...]) -> Preference:
    balancing = Colour.BLACK if difference > 0 else Colour.WHITE
    if abs(difference) > 1:
        return Preference(balancing, PreferenceStrength.ABSOLUTE, difference)
    if len(latest) == 2 and latest[0] is latest[1]:
        return Preference(latest[1].other, PreferenceStrength.ABSOLUTE, difference)
    if difference:
        return Preference(balancing, PreferenceStrength.STRONG, difference)
    if latest:
        return Preference(latest[-1].other, PreferenceStrength.MILD, difference)
    return Preference(None, PreferenceStrength.NONE, difference)
