"""Where a player stands on one list, as the ledger is followed from its first posting on."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from ratings.rules.elo import Hundredths, KFactor, KReason, Rules
from ratings.rules.performance import FirstRating, Tally, first_rating
from ratings.rules.rows import NOW, Balance, Posting


@dataclass(slots=True)
class Share:
    """A player's games in one tournament so far."""

    start: int
    k: int
    reported: date
    tally: Tally = field(default_factory=Tally)
    surplus: float = 0

    def add(self, posting: Posting) -> None:
        self.tally = self.tally.plus(Tally(posting.games, posting.half_points, posting.opponents))
        self.surplus += posting.surplus


@dataclass(slots=True)
class Career:
    rating: int = 0
    published: int = 0
    peak: int = 0  # of published ratings
    total_games: int = 0
    counted: int = 0  # games in completed events, and those that an opening rating stands for
    reached: int = 0  # a rating that the player had reached before arriving
    last_played: date | None = None
    facts: Posting | None = None  # the latest statement of what K depends on
    set_k: int = 0
    published_k: int = 0
    stated: bool = False  # whether FIDE's rating, or the lack of one, is known
    unfinished: Counter[int | None] = field(default_factory=Counter)  # games, by running event
    pool: list[Share] = field(default_factory=list)  # towards a first rating
    balances: list[tuple[Posting, Balance]] = field(default_factory=list)

    @property
    def experience(self) -> int:
        """The games that decide K."""
        return max(0, self.counted + (self.facts.extra_games if self.facts else 0))

    @property
    def reached_elsewhere(self) -> int:
        return self.facts.amount if self.facts else self.reached

    def k(self, rules: Rules, birth_year: int) -> KFactor:
        if self.set_k:
            return KFactor(self.set_k, KReason.SET)
        if self.published_k:
            return KFactor(self.published_k, KReason.PUBLISHED)
        return rules.k(max(self.peak, self.reached_elsewhere), self.experience, birth_year)

    @property
    def first_rating(self) -> FirstRating:
        tally = Tally()
        for share in self.pool:
            tally = tally.plus(share.tally)
        return first_rating(tally)

    def publish(self, rating: int) -> None:
        self.published, self.peak = rating, max(self.peak, rating)

    def count(self, posting: Posting) -> None:
        if posting.games:
            self.total_games += posting.games
            self.last_played = max(posting.day, self.last_played or posting.day)
            self.unfinished[posting.event_id] += posting.games
        if posting.final:
            self.counted += self.unfinished.pop(posting.event_id, 0)

    def learn(self, facts: Posting) -> None:
        self.facts, self.set_k, self.published_k = facts, facts.k, 0
        self.pass_over(facts)

    def pass_over(self, posting: Posting) -> None:
        self.balances.append((posting, _NO_MARK))

    def step(
        self,
        posting: Posting,
        change: Hundredths,
        gain: int,
        elsewhere: int = 0,
        is_published: bool = False,
        settled: bool = False,
    ) -> None:
        balance = Balance(
            *(self.rating, self.published, change, gain, self.peak, self.total_games, self.counted, self.reached),
            *(elsewhere, self.last_played, is_published, settled, posting.day, NOW),
        )
        self.balances.append((posting, balance))


_NO_MARK = Balance()
