"""A career on one of the site's own lists. Its rating periods are a tournament, and a day of casual games."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from operator import attrgetter

from ratings.rules.career import Career, Share
from ratings.rules.elo import OWN_FLOOR, Hundredths, Rules, rating_change, whole_points
from ratings.rules.rows import NOW, Kind, PlayedGame, Posting, pack_games, unpack_games
from ratings.rules.time_control import Speed

_RULES = Rules(False, NOW)  # the 700 limit depends on neither date nor settings
_PLACE_IN_DAY: dict[str, int] = {Kind.CASUAL: 0, Kind.EVENT: 1, Kind.ADJUSTMENT: 2, Kind.FACTS: 3, Kind.ENTERED: 4}


def opening_of(postings: Iterable[Posting]) -> Posting | None:
    """The rating from which an own list counts: the one entered last."""
    entered = (posting for posting in postings if posting.kind == Kind.ENTERED)
    return max(entered, key=lambda posting: (not posting.id, posting.id), default=None)


def follow_own_list(career: Career, postings: Sequence[Posting]) -> None:
    """A career that already has a balance goes on from there."""
    opening = None if career.balances else opening_of(postings)
    history, later, in_play = list[Posting](), list[Posting](), set[int | None]()
    for posting in sorted(postings, key=_order):
        if posting is opening:
            continue
        if posting.moves_rating:
            in_play.add(posting.event_id)
        elif posting.kind != Kind.FACTS and not (posting.event_id in in_play and _ends_event(posting)):
            career.pass_over(posting)
            continue
        (history if opening and _precedes(posting, opening) else later).append(posting)
    _recall(career, history)
    if opening and (any(posting.moves_rating for posting in later) or not (opening.provisional or opening.void)):
        career.rating, career.published = opening.amount, 0
        career.counted = max(career.counted, opening.games)
        career.reached = 2400 if opening.k == 10 else 0
        if not opening.provisional:
            career.publish(opening.amount)
        career.step(opening, 0, 0, is_published=not opening.provisional)
    elif opening:
        career.pass_over(opening)
    days = _Days(career, opening.day if opening else date.min)
    for _day, of_day in groupby(later, attrgetter("day")):
        days.follow(list(of_day))


def _order(posting: Posting) -> tuple[date, int, int, bool, int]:
    return posting.day, _PLACE_IN_DAY[posting.kind], posting.event_id or 0, not posting.id, posting.id


def _ends_event(posting: Posting) -> bool:
    return posting.kind == Kind.EVENT and posting.final


def _precedes(posting: Posting, opening: Posting) -> bool:
    """Whether it is of an imported tournament that the newer opening rating already holds."""
    return posting.imported and (posting.reported or posting.day) < opening.day and posting.event_id != opening.event_id


def _change(share: Share) -> Hundredths:
    return rating_change(_RULES.limited(share.k, share.tally.games), share.surplus)


def _recall(career: Career, history: list[Posting]) -> None:
    """Each tournament from before the opening rating counts from the rating that it was played with."""
    shares: dict[int | None, Share] = {}
    for posting in sorted(history, key=lambda posting: (posting.reported, posting.event_id, posting.day)):
        share = shares.setdefault(posting.event_id, Share(posting.amount, posting.k, posting.day))
        share.add(posting)
        career.count(posting)
        career.rating = max(OWN_FLOOR, share.start + whole_points(_change(share)))
        career.publish(share.start)
        if posting.final:
            career.publish(career.rating)
        career.step(posting, _change(share), career.rating - share.start, is_published=posting.final)


class _Days:
    """Follows a career one day at a time. The rating is `base` plus the rounded change of each running tournament."""

    def __init__(self, career: Career, opened: date) -> None:
        self.career, self.opened, self.base = career, opened, career.rating
        self.shares: dict[int | None, Share] = {}
        self.running: dict[int | None, int] = {}
        # The figures that the list has shown since all was last settled, each with the place of its balance.
        self.shown: dict[int, int] = {}

    def follow(self, postings: list[Posting]) -> None:
        career, period_ends = self.career, False
        moves = [posting for posting in postings if posting.kind != Kind.FACTS]
        for count, posting in enumerate(moves, 1):
            posting, change, gain = self._move(posting)
            period_ends |= posting.final
            # Only the evening's figure is published, since the order of a day's games is not known.
            publishes = period_ends and count == len(moves)
            settled = publishes and not self.running and posting.day >= self.opened
            if publishes:
                career.publish(career.rating)
            if settled:
                self.shown.clear()
            else:
                self.shown.setdefault(career.rating, len(career.balances))
            career.step(posting, change, gain, is_published=publishes, settled=settled)
        for facts in postings[len(moves) :]:
            career.learn(facts)

    def _move(self, posting: Posting) -> tuple[Posting, Hundredths, int]:
        career = self.career
        if posting.kind == Kind.ADJUSTMENT:
            change: Hundredths = 100 * posting.amount
        else:
            if not career.rating:
                career.rating = self.base = posting.amount
            if posting.kind == Kind.CASUAL:
                posting = _rated_from(career, posting)
            elif posting.event_id not in self.shares:
                self._publish_start(posting.amount)
            share = self.shares.setdefault(posting.event_id, Share(posting.amount, posting.k, posting.day))
            share.add(posting)
            career.count(posting)
            change = _change(share)
        self.running.pop(posting.event_id, None)
        others = sum(self.running.values())
        before = max(OWN_FLOOR, self.base + others)
        career.rating = max(OWN_FLOOR, self.base + others + whole_points(change))
        if posting.final:
            self.base = career.rating - others
            self.shares.pop(posting.event_id, None)
        else:
            self.running[posting.event_id] = whole_points(change)
        return posting, change, career.rating - before

    def _publish_start(self, rating: int) -> None:
        """A tournament publishes its start rating, unless that was typed or a correction has taken it off the list."""
        if (place := self.shown.get(rating)) is not None:
            self.career.publish(rating)
            posting, balance = self.career.balances[place]
            self.career.balances[place] = posting, balance._replace(is_published=True)


def _rated_from(career: Career, casual: Posting) -> Posting:
    """A day's casual games, computed from the rating and K with which the day began."""
    k = career.k(_rules_of(casual), casual.birth_year).value
    if (casual.amount, casual.k) == (career.rating, k):
        return casual
    return with_games(casual._replace(amount=career.rating, k=k), unpack_games(casual.results))


def with_games(casual: Posting, games: Sequence[PlayedGame]) -> Posting:
    """The day's posting with these games, and with the expected scores that its rating gives against them."""
    expected = _rules_of(casual).expected(casual.amount, [game.opponent_rating for game in games])
    return casual._replace(
        opponents=sum(game.opponent_rating for game in games),
        surplus=50 * casual.half_points - sum(expected),
        results=pack_games(PlayedGame(*game[:-1], each) for game, each in zip(games, expected, strict=True)),
    )


def points_of_day(casual: Posting) -> int:
    return whole_points(rating_change(_RULES.limited(casual.k, casual.games), casual.surplus))


def _rules_of(casual: Posting) -> Rules:
    return Rules(False, casual.day, Speed(casual.rating_list.partition("-")[2]), casual.fide_table, casual.older_k)
