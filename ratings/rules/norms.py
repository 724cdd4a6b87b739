"""Whether a result appears to be a title norm. Articles are those of FIDE's Title Regulations, B.01."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from ratings.rules.performance import Tally

GAMES = 9
UNRATED = 1400  # art. 1.4.6d
FIDE_FLAG = "FID"
COUNTING_TITLES = frozenset({"GM", "IM", "FM", "WGM", "WIM", "WFM"})  # art. 1.4.5a
_MOST_SUBSETS = 4096  # every choice among twelve wins


class Title(NamedTuple):
    code: str
    performance: int
    average: int
    floor: int
    qualifying: tuple[str, ...]


TITLES = (
    Title("GM", 2600, 2380, 2200, ("GM",)),
    Title("IM", 2450, 2230, 2050, ("GM", "IM")),
    Title("WGM", 2400, 2180, 2000, ("GM", "IM", "WGM")),
    Title("WIM", 2250, 2030, 1850, ("GM", "IM", "WGM", "WIM")),
)


class NormGame(NamedTuple):
    round: int
    rating: int
    title: str
    federation: str
    half_points: int


class Attempt(NamedTuple):
    """One player's tournament, reduced to the games that count (art. 1.4.2)."""

    games: tuple[NormGame, ...]
    federation: str
    fixed_pairings: bool = False  # a round robin, in which no game may be ignored
    double: bool = False
    exempt: bool = False  # from both federation tests (art. 1.4.3)
    eight_suffice: bool = False  # a forfeit win or pairing-allocated bye in nine rounds (art. 1.4.1c)


class Check(StrEnum):
    GAMES = "games"
    TITLED = "titled"
    QUALIFYING = "qualifying"
    FEDERATIONS = "federations"
    OWN_FEDERATION = "own-federation"
    ONE_FEDERATION = "one-federation"
    AVERAGE = "average"
    SCORE = "score"
    PERFORMANCE = "performance"


class Condition(NamedTuple):
    check: Check
    value: int
    limit: int
    at_most: bool = False
    exempt: bool = False

    @property
    def met(self) -> bool:
        return self.exempt or (self.value <= self.limit if self.at_most else self.value >= self.limit)


class Norm(NamedTuple):
    title: Title
    conditions: tuple[Condition, ...]
    games: tuple[NormGame, ...]  # those that count
    ignored_rounds: tuple[int, ...] = ()

    @property
    def met(self) -> bool:
        return all(condition.met for condition in self.conditions)

    @property
    def exempt(self) -> bool:
        return any(condition.exempt for condition in self.conditions)

    @property
    def needs_exemption(self) -> bool:
        """Only the federation tests fail, from which the arbiter may know the event to be exempt (art. 1.4.3a-c)."""
        failed = {condition.check for condition in self.conditions if not condition.met}
        return bool(failed) and failed <= {Check.FEDERATIONS, Check.OWN_FEDERATION, Check.ONE_FEDERATION}


def telling_title(*held: str) -> str:
    """Of a player's titles, the one that counts for most in a norm: WIM for an FM who is also WIM (art. 1.4.5)."""
    return next((title for title in (*TITLES[-1].qualifying, "FM", "WFM") if title in held), "")


def titles_open_to(title: str, sex: str) -> list[Title]:
    return [norm for norm in TITLES if title not in norm.qualifying and (sex == "w" or not norm.code.startswith("W"))]


def check_norm(title: Title, attempt: Attempt) -> Norm:
    """The norm on all games; failing that, on the first permitted choice of games that makes it."""
    whole = Norm(title, _conditions(title, attempt, attempt.games), attempt.games)
    if whole.met or attempt.fixed_pairings:
        return whole
    for _, games in zip(range(_MOST_SUBSETS), _choices(attempt), strict=False):
        if (_tally(title, games).performance or 0) >= title.performance:
            ignored = tuple(game.round for game in attempt.games if game not in games)
            if (norm := Norm(title, _conditions(title, attempt, games), games, ignored)).met:
                return norm
    return whole


def result_needed(title: Title, attempt: Attempt, last: NormGame) -> int | None:
    """The least result of one more game, in half points, that makes the norm; None if even a win would not."""
    for half_points in range(3):
        if check_norm(title, attempt._replace(games=(*attempt.games, last._replace(half_points=half_points)))).met:
            return half_points
    return None


def half_points_needed(title: Title, attempt: Attempt) -> int | None:
    """The least total score against these opponents that passes the tests of score and performance."""
    tally = _tally(title, attempt.games)
    scores = (tally._replace(half_points=half_points) for half_points in range(2 * tally.games + 1))
    passing = (s for s in scores if (s.performance or 0) >= title.performance and 10 * s.half_points >= 7 * s.games)
    return next((score.half_points for score in passing), None)


def _choices(attempt: Attempt) -> Iterator[tuple[NormGame, ...]]:
    """A player may ignore all games after some round, and any games won (art. 1.4.1e and f). Fewest first."""
    games = attempt.games
    for ignored in range(1, len(games) - GAMES + 1):
        for cut in range(ignored + 1):
            kept = games[: len(games) - cut]
            wins = sorted((game for game in kept if game.half_points == 2), key=lambda game: game.rating)
            for dropped in combinations(wins, ignored - cut):
                yield tuple(game for game in kept if game not in dropped)


def counted_ratings(title: Title, games: Sequence[NormGame]) -> list[int]:
    """Only the lowest opponent is raised to the floor (art. 1.4.6)."""
    ratings = [game.rating or UNRATED for game in games]
    if (lowest := min(ratings, default=title.floor)) < title.floor:
        ratings[ratings.index(lowest)] = title.floor
    return ratings


def _tally(title: Title, games: Sequence[NormGame]) -> Tally:
    return Tally(len(games), sum(game.half_points for game in games), sum(counted_ratings(title, games)))


def _conditions(title: Title, attempt: Attempt, games: Sequence[NormGame]) -> tuple[Condition, ...]:
    """Minimums round up and maximums round down; until enough games are played, they are those of a full norm."""
    least = GAMES - 1 if attempt.eight_suffice else 10 if attempt.double else GAMES
    n = max(len(games), least)
    tally = _tally(title, games)
    qualifying = 2 * -(-n // 4) if attempt.double else max(3, -(-n // 3))
    federations = Counter(game.federation for game in games if game.federation != FIDE_FLAG)
    own, largest = federations[attempt.federation], max(federations.values(), default=0)
    return (
        Condition(Check.GAMES, len(games), least),
        Condition(Check.TITLED, sum(game.title in COUNTING_TITLES for game in games), -(-n // 2)),
        Condition(Check.QUALIFYING, sum(game.title in title.qualifying for game in games), qualifying),
        Condition(Check.FEDERATIONS, len(federations.keys() - {attempt.federation}), 2, exempt=attempt.exempt),
        Condition(Check.OWN_FEDERATION, own, 3 * n // 5, at_most=True, exempt=attempt.exempt),
        Condition(Check.ONE_FEDERATION, largest, 2 * n // 3, at_most=True, exempt=attempt.exempt),
        Condition(Check.AVERAGE, tally.average or 0, title.average),
        Condition(Check.SCORE, 50 * tally.half_points // max(1, tally.games), 35),
        Condition(Check.PERFORMANCE, tally.performance or 0, title.performance),
    )
