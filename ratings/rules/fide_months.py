"""A career on one of FIDE's lists: the last published rating, and the changes expected on the lists to come."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import groupby

from ratings.rules.career import Career, Share
from ratings.rules.elo import ESTABLISHED, Hundredths, Rules, fide_period, rating_change, whole_points
from ratings.rules.rows import Kind, Posting

POOL_MONTHS = 26  # B.02 art. 7.1.4

_PLACE_IN_DAY: dict[str, int] = {Kind.ENTERED: 0, Kind.PUBLISHED: 1, Kind.FACTS: 1, Kind.EVENT: 2}

_Report = tuple[date, int]
"""The day on which games are reported, and their event."""


def follow_fide_list(career: Career, postings: Sequence[Posting]) -> None:
    rated = [posting for posting in postings if posting.kind == Kind.EVENT and posting.amount]
    of_month, of_report = Counter[date](), Counter[_Report]()
    for posting in rated:
        of_month[fide_period(_report(posting)[0])] += posting.games
        of_report[_report(posting)] += posting.games
    waiting: dict[_Report, Share] = {}  # not on a published list yet
    first = None
    ordered = sorted(postings, key=lambda p: (p.day, _PLACE_IN_DAY[p.kind], p.event_id or 0, not p.id, p.id))
    for posting, following in zip(ordered, [*ordered[1:], None], strict=False):
        if posting.kind == Kind.FACTS:
            career.learn(posting)
        elif posting.void or (posting.kind == Kind.EVENT and not (posting.games or _ends_event(career, posting))):
            career.pass_over(posting)
        elif posting.kind != Kind.EVENT:
            waiting = {key: share for key, share in waiting.items() if fide_period(share.reported) > posting.day}
            _publish(career, posting, waiting, last_of_day=following is None or following.day > posting.day)
        else:
            report = _report(posting)
            share = waiting.setdefault(report, Share(posting.amount, posting.k, report[0]))
            share.add(posting)
            first = first if career.total_games else share
            career.count(posting)
            if share.start and not (career.stated or career.published or _is_borrowed(posting, postings)):
                career.publish(career.rating or share.start)
                career.pool = []
            elif not (share.start or career.published):
                _pool(career, share, is_first=share is first)
            expected = _expect(career, waiting)
            if share.start:
                games = of_month[fide_period(share.reported)]
                gain = expected - (career.published or share.start)
                career.step(posting, _change(share, games), gain, games - of_report[report])
            else:
                career.step(posting, 0, 0)


def _report(posting: Posting) -> _Report:
    return posting.reported or posting.day, posting.event_id or 0


def _is_borrowed(game: Posting, postings: Sequence[Posting]) -> bool:
    """Whether a start rating that nobody stated is the standard one (art. 7.2.1) or a later first one (art. 8.2.4)."""
    later = (each for each in postings if each.kind == Kind.PUBLISHED and each.day < fide_period(_report(game)[0]))
    return game.rating_list != "fide-standard" or any(each.amount == game.amount for each in later)


def _ends_event(career: Career, posting: Posting) -> bool:
    return posting.final and posting.event_id in career.unfinished


def _change(share: Share, games_of_month: int) -> Hundredths:
    return rating_change(Rules(True, share.reported).limited(share.k, games_of_month), share.surplus)


def _publish(career: Career, news: Posting, waiting: dict[_Report, Share], last_of_day: bool) -> None:
    gain = news.amount - career.published if news.amount and career.published else 0
    if news.amount and not career.rating:
        career.counted += max(0, ESTABLISHED - career.experience)
    career.publish(news.amount)
    career.published_k, career.stated = news.k, True
    if news.k:
        career.set_k = 0
    if news.amount:
        career.pool = []
    expected = _expect(career, waiting)
    if any(share.start for share in waiting.values()) and news.amount:
        gain = expected - news.amount
    settled = last_of_day and news.amount > 0 and not (waiting or career.unfinished)
    career.step(news, 0, gain, is_published=True, settled=settled)


def _expect(career: Career, waiting: dict[_Report, Share]) -> int:
    """Sets the expected rating, and returns what it would be without the floor.

    The 700 limit and the rounding both take in all of a month's tournaments (B.02 art. 8.3.3 and 8.3.4).
    """
    career.rating = expected = career.published
    for _month, group in groupby((waiting[key] for key in sorted(waiting)), lambda share: fide_period(share.reported)):
        shares = list(group)
        games = sum(share.tally.games for share in shares if share.start)
        total, base = 0.0, career.rating
        for share in shares:
            if share.start:
                total += _change(share, games)
                base = base or share.start
                expected = base + whole_points(total)
                career.rating = expected if expected >= Rules(True, share.reported).floor else 0
            elif not career.published:
                career.rating = career.first_rating.rating
    return expected


def _pool(career: Career, share: Share, is_first: bool) -> None:
    """A zero in a player's first event is disregarded (B.02 art. 8.2.1)."""

    def month(of: Share) -> int:
        return 12 * of.reported.year + of.reported.month

    career.pool = [old for old in career.pool if old is not share and month(share) - month(old) < POOL_MONTHS]
    if share.tally.half_points or not is_first:
        career.pool.append(share)
