"""One player's story on one list, day by day. Current rating = last published rating + the changes not yet in it.

Nothing is incremented: every figure follows from the postings, in whatever order they were made.
"""

from collections.abc import Iterable

from ratings.rules.career import Career
from ratings.rules.fide_months import follow_fide_list
from ratings.rules.own_list import follow_own_list
from ratings.rules.rows import NOW, Balance, Kind, Posting, is_fide

__all__ = ["NOW", "Balance", "Career", "Kind", "Posting", "follow", "is_fide"]


def follow(rating_list: str, postings: Iterable[Posting], settled: tuple[Posting, Balance] | None = None) -> Career:
    """The career that these postings add up to, with a balance for each of them.

    A `settled` balance stands for all postings up to its day, except for those that state facts.
    """
    career = _resumed(*settled) if settled else Career()
    standing, withdrawn = list[Posting](), list[Posting]()
    for posting in postings:
        (withdrawn if posting.withdrawn_on else standing).append(posting)
    (follow_fide_list if is_fide(rating_list) else follow_own_list)(career, standing)
    for posting in withdrawn:
        career.pass_over(posting)
    _close_spans(career.balances)
    return career


def _resumed(posting: Posting, last: Balance) -> Career:
    career = Career(last.rating, last.published, last.peak, last.total_games, last.experience, last.reached)
    career.last_played, career.balances = last.last_played, [(posting, Balance(*last[:-1], NOW))]
    return career


def _close_spans(balances: list[tuple[Posting, Balance]]) -> None:
    """Each balance holds until the next. An opening rating holds from the first game on, however late it was stated."""
    until = NOW
    for place in reversed(range(len(balances))):
        posting, balance = balances[place]
        if balance.since:
            since = min(balance.since, until)
            if until is not NOW:
                balances[place] = posting, Balance(*balance[:-2], since, until)
            until = since
