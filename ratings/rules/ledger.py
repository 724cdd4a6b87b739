"""One player's story on one list. Current rating = last published rating + the changes not yet in it.

Nothing is incremented: every figure follows from the postings, in whatever order they were made.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from ratings.rules.elo import (
    ESTABLISHED,
    OWN_FLOOR,
    Hundredths,
    KFactor,
    KReason,
    Rules,
    fide_period,
    rating_change,
    whole_points,
)
from ratings.rules.performance import FirstRating, Tally, first_rating

NOW = date.max
"""The end of a rating that is still in force."""

POOL_MONTHS = 26  # B.02 art. 7.1.4
_OWN_RULES = Rules(False, NOW)  # the 700 limit depends on neither date nor settings


class Kind(StrEnum):
    EVENT = "event"  # a tournament's games; `amount` is the start rating
    ENTERED = "entered"  # the rating with which a player arrived at a tournament
    PUBLISHED = "published"  # from FIDE's list, loaded or typed
    ADJUSTMENT = "adjustment"  # `amount` is added
    FACTS = "facts"  # what K depends on: `k` if fixed, `games` played, and in `amount` a rating once reached


class Posting(NamedTuple):
    """Something that bears on a rating. The fields are columns of the ledger."""

    player_id: int
    rating_list: str
    kind: str
    day: date  # a tournament's last
    amount: int
    k: int = 0
    games: int = 0
    half_points: int = 0
    opponents: int = 0
    surplus: float = 0
    event_id: int | None = None
    final: bool = True  # False while the tournament runs
    imported: bool = False
    void: bool = False  # the entry that brought this rating is gone
    entry: int = 0
    performance: int | None = None
    results: str = ""  # see pack_results
    by_id: int | None = None
    note: str = ""
    id: int = 0  # 0 until stored


class Balance(NamedTuple):
    """Where a posting left the rating. One that leaves no mark on the list has no `since` and `until`."""

    rating: int = 0
    published: int = 0
    change: Hundredths = 0
    gain: int = 0  # since the last published rating
    peak: int = 0
    total_games: int = 0
    elsewhere: int = 0  # games of the same period in other tournaments
    last_played: date | None = None
    since: date | None = None
    until: date | None = None


@dataclass(slots=True)
class Career:
    rating: int = 0
    published: int = 0
    peak: int = 0  # of published ratings
    reached: int = 0  # a rating known to have been reached elsewhere
    total_games: int = 0
    experience: int = 0  # games in completed events, those before this site included
    set_k: int = 0
    published_k: int = 0
    stated: bool = False  # whether FIDE's rating, or the lack of one, is known
    last_played: date | None = None
    pool: list[Posting] = field(default_factory=list)  # towards a first rating
    balances: list[tuple[Posting, Balance]] = field(default_factory=list)

    def k(self, rules: Rules, birth_year: int) -> KFactor:
        if self.set_k:
            return KFactor(self.set_k, KReason.SET)
        if self.published_k:
            return KFactor(self.published_k, KReason.PUBLISHED)
        return rules.k(max(self.peak, self.reached), self.experience, birth_year)

    @property
    def first_rating(self) -> FirstRating:
        tally = Tally()
        for event in self.pool:
            tally = tally.plus(Tally(event.games, event.half_points, event.opponents))
        return first_rating(tally)

    def publish(self, rating: int) -> None:
        self.rating = self.published = rating
        self.peak = max(self.peak, rating)

    def count(self, event: Posting) -> None:
        self.total_games += event.games
        self.experience += event.games if event.final else 0
        self.last_played = max(event.day, self.last_played or event.day)

    def learn(self, facts: Posting) -> None:
        self.set_k, self.published_k, self.experience, self.reached = facts.k, 0, facts.games, facts.amount
        self.pass_over(facts)

    def pass_over(self, posting: Posting) -> None:
        self.balances.append((posting, Balance()))

    def step(self, posting: Posting, since: date, change: Hundredths, gain: int, elsewhere: int = 0) -> None:
        peak = max(self.peak, self.rating)
        figures = self.rating, self.published, change, gain, peak, self.total_games, elsewhere
        self.balances.append((posting, Balance(*figures, self.last_played, since, NOW)))


def pack_results(games: Iterable[tuple[str, int, int]]) -> str:
    """Each played game's colour, half points and opponent's entry, so that a game needs no row of its own."""
    return " ".join([f"{colour}{half_points}{entry}" for colour, half_points, entry in games])


def unpack_results(results: str) -> list[tuple[str, int, int]]:
    return [(game[0], int(game[1]), int(game[2:])) for game in results.split()]


def is_fide(rating_list: str) -> bool:
    return rating_list.startswith("fide")


def follow(rating_list: str, postings: Iterable[Posting], checkpoint: tuple[Posting, Balance] | None = None) -> Career:
    """The career that these postings add up to, with a balance for each of them.

    A checkpoint stands for all that came before it. The balances are then the same, but K is not known.
    """
    career = Career()
    if checkpoint:
        posting, last = checkpoint
        career = Career(last.rating, last.published, last.peak, total_games=last.total_games)
        career.last_played, career.balances = last.last_played, [(posting, last._replace(until=NOW))]
    (_on_fide_list if is_fide(rating_list) else _on_own_list)(career, postings)
    until = NOW
    for place in reversed(range(len(career.balances))):
        posting, balance = career.balances[place]
        if balance.since:
            since = min(balance.since, until)
            if until is not NOW:
                career.balances[place] = posting, Balance(*balance[:-2], since, until)
            until = since
    return career


def is_checkpoint(posting: Posting, balance: Balance) -> bool:
    """Whether a stored balance holds all that later ones depend on."""
    if is_fide(posting.rating_list):
        # An expected rating that is also the peak hides the published peak.
        return balance.published > 0 and (balance.rating < balance.peak or balance.rating == balance.published)
    return bool(posting.final) and posting.kind != Kind.ENTERED


def _age(posting: Posting) -> tuple[bool, int]:
    return not posting.id, posting.id


def _order(posting: Posting) -> tuple[date, bool, int, bool, int]:
    return posting.day, posting.kind != Kind.EVENT, posting.event_id or 0, not posting.id, posting.id


def opening_of(postings: Iterable[Posting]) -> Posting | None:
    """The rating from which an own list counts: the one entered last."""
    return max((posting for posting in postings if posting.kind == Kind.ENTERED), key=_age, default=None)


def moves_rating(posting: Posting) -> bool:
    return posting.kind == Kind.ADJUSTMENT or (posting.kind == Kind.EVENT and posting.games > 0)


def _on_own_list(career: Career, postings: Iterable[Posting]) -> None:
    ordered = sorted(postings, key=_order)
    opening = None if career.balances else opening_of(ordered)
    later = []
    for posting in ordered:
        if posting is opening:
            continue
        if posting.kind != Kind.FACTS and not moves_rating(posting):
            career.pass_over(posting)
        elif opening and posting.imported and posting.day < opening.day and posting.event_id != opening.event_id:
            # The opening rating is newer, and so already holds this tournament.
            career.publish(posting.amount)
            _move(career, posting)
        else:
            later.append(posting)
    if opening and (any(map(moves_rating, later)) or (opening.games and not opening.void)):
        career.rating = career.published = opening.amount
        career.peak = max(career.peak, opening.amount)
        career.experience = max(career.experience, opening.games)
        career.reached = 2400 if opening.k == 10 else 0
        career.step(opening, opening.day, 0, 0)
    elif opening:
        career.pass_over(opening)
    for posting in later:
        if posting.kind == Kind.FACTS:
            career.learn(posting)
        else:
            _move(career, posting)


def _move(career: Career, posting: Posting) -> None:
    """On an own list each tournament is a rating period, and its change is rounded by itself."""
    if posting.kind == Kind.EVENT:
        career.rating = career.rating or posting.amount
        career.count(posting)
        change = rating_change(_OWN_RULES.limited(posting.k, posting.games), posting.surplus)
    else:
        change = 100 * posting.amount
    before = career.rating
    career.rating = max(OWN_FLOOR, before + whole_points(change))
    if posting.final:
        career.publish(career.rating)
    career.step(posting, posting.day, change, career.rating - before)


def _fide_turn(posting: Posting) -> tuple[date, bool]:
    """A month's tournaments come just before the list that holds them."""
    return (fide_period(posting.day), False) if posting.kind == Kind.EVENT else (posting.day, True)


def _on_fide_list(career: Career, postings: Iterable[Posting]) -> None:
    ordered = sorted(postings, key=lambda p: (_fide_turn(p), p.kind != Kind.ENTERED, _order(p)))
    for (day, is_statement), group in groupby(ordered, _fide_turn):
        if not is_statement:
            _rate_month(career, day, list(group))
            continue
        for posting in group:
            if posting.void:
                career.pass_over(posting)
            elif posting.kind == Kind.FACTS:
                career.learn(posting)
            else:
                gain = posting.amount - career.published if posting.amount and career.published else 0
                if posting.amount and not career.rating:
                    career.experience = max(career.experience, ESTABLISHED)
                career.publish(posting.amount)
                career.published_k, career.stated = posting.k, True
                if posting.k:
                    career.set_k = 0
                if posting.amount:
                    career.pool = []
                career.step(posting, day, 0, gain)


def _rate_month(career: Career, period: date, events: list[Posting]) -> None:
    """The 700 limit and the rounding both take in all of a month's tournaments (B.02 art. 8.3.3 and 8.3.4)."""
    games = sum(event.games for event in events if event.amount)
    total, base = 0.0, career.rating
    for event in events:
        if not event.games:
            career.pass_over(event)
            continue
        career.count(event)
        rules = Rules(True, event.day)
        if event.amount:
            change = rating_change(rules.limited(event.k, games), event.surplus)
            total += change
            base = base or event.amount
            if not (career.stated or career.published):
                career.publish(base)
                career.pool = []
            expected = base + whole_points(total)
            career.rating = expected if expected >= rules.floor else 0
            career.step(event, period, change, expected - (career.published or base), games - event.games)
            continue
        if not career.published:
            _pool(career, event)
        career.step(event, period, 0, 0)


def _pool(career: Career, event: Posting) -> None:
    """A zero in a player's first event is disregarded (B.02 art. 8.2.1)."""
    if not event.half_points and career.total_games == event.games:
        return
    month = 12 * event.day.year + event.day.month
    career.pool = [old for old in career.pool if month - (12 * old.day.year + old.day.month) < POOL_MONTHS] + [event]
    career.rating = career.first_rating.rating
