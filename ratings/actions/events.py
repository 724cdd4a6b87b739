"""What a tournament asks of the ledger: the ratings to start from, and a place for its results."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, timedelta
from operator import attrgetter
from typing import NamedTuple

from players.models import Person
from ratings.actions.book import Book, lock_ledger
from ratings.actions.fide import note_fide_ratings
from ratings.models import RatedEvent
from ratings.rules.elo import ESTABLISHED
from ratings.rules.ledger import Career, Kind, Posting, follow, is_fide
from ratings.rules.own_list import opening_of
from ratings.rules.rows import pack_games

_STALE = timedelta(days=365)


class Start(NamedTuple):
    rating: int  # 0 for an unrated player, though on an own list the games count from the entry rating
    k: int
    source: str = ""  # the list that gave the rating, unless it was typed
    month: date | None = None  # of that list, if it is one of FIDE's


def admit(
    event: RatedEvent,
    speed: str,
    people: Mapping[int, Person],
    typed: Mapping[int, int],
    undated: bool = False,
    corrected: bool = False,
    offered: Mapping[int, Start] | None = None,
    other_lists: Collection[str] = (),
) -> dict[int, Start]:
    """Each player's start rating and K, by player id.

    A typed rating always holds for this tournament, but reaches the list only where nobody relies on another.
    One from an `undated` file may be of any age, so it never replaces a published one.
    A `corrected` rating does reach an own list if this is the entry with which the player joined it.
    Someone who is not on the own list starts from what another list has `offered`, or else from FIDE's.
    Those of FIDE's among the `other_lists` are brought up to date for these players.
    """
    rules = event.rules
    fide_lists = fide_lists_for(speed)
    noted = {*fide_lists, *filter(is_fide, other_lists)}
    book = Book(people, [f"own-{speed}", *noted])
    note_fide_ratings(book, people, noted)
    starts = {}
    for player, person in people.items():
        fide = [_as_of_start(book, event, player, code) for code in fide_lists]
        origin = _published(fide_lists, fide)
        if not (rules and rules.fide):
            origin = (offered or {}).get(player, origin)
        if rules is None:
            own = book.career(player, f"own-{speed}").rating
            starts[player] = (
                Start(typed[player], 0) if player in typed else Start(own, 0, f"own-{speed}") if own else origin
            )
            continue
        if not rules.fide:
            rating, career, arrives = _enter_own(book, event, player, typed.get(player), origin.rating, fide, corrected)
            origin = origin if arrives else Start(rating, 0, event.rating_list)
        elif undated and fide[0].published:
            rating, career = _enter_fide(book, event, player, None, fide)
            rating = typed.get(player, rating)
        else:
            rating, career = _enter_fide(book, event, player, typed.get(player), fide)
        career.peak = max(career.peak, rating)  # starting with a rating publishes it
        k = career.k(rules, person.birth_year or 0).value
        origin = origin if rating and player not in typed else Start(rating, 0)
        starts[player] = origin._replace(rating=rating, k=k if rules.start_rating(rating) else 0)
    book.save()
    return starts


def post_results(event: RatedEvent, players: Collection[int], results: Sequence[Posting]) -> None:
    """Replaces all of the event's rows. `players` are all who are entered."""
    lock_ledger()
    before = list(event.rows.values_list("player", "rating_list", "kind", "day", "void").order_by())

    def arrival(player: int, code: str, day: date) -> tuple[date, bool]:
        return min(day, _entered_on(event, code)), player not in players or code != event.rating_list

    # As a rule only results have changed, and then nothing before the first game can move.
    routine = all((row[3], row[4]) == arrival(*row[:2], row[3]) for row in before if row[2] == Kind.ENTERED)
    days = [row[3] for row in before if row[2] == Kind.EVENT] + [posting.day for posting in results]
    if routine and not days:
        return
    everyone, lists = {*players, *(row[0] for row in before)}, {event.rating_list, *(row[1] for row in before)}
    book = Book(everyone, lists, min(days) if routine else None)
    for old in book.where(lambda posting: posting.event_id == event.pk and posting.kind == Kind.ENTERED):
        day, void = arrival(old.player_id, old.rating_list, old.day)
        book.replace(old, old._replace(void=void, day=day))
    _post(book, event, results)


def post_some_results(event: RatedEvent, players: Collection[int], results: Iterable[Posting]) -> None:
    """Replaces these players' games in the event. None of them, old or new, is earlier than `event.posted_from`."""
    _post(Book(players, [event.rating_list], event.posted_from), event, results)


def post_end(event: RatedEvent, day: date) -> None:
    """The event, whose games have all been posted, ended on this day. That publishes its players' ratings."""
    lock_ledger()
    event.ended = day
    event.save(update_fields=["ended"])
    players = set(event.rows.filter(kind=Kind.EVENT).values_list("player", flat=True))
    book = Book(players, [event.rating_list], event.posted_from)
    own = book.where(lambda posting: posting.event_id == event.pk and posting.kind == Kind.EVENT)
    for last in {posting.player_id: posting for posting in sorted(own, key=attrgetter("day"))}.values():
        if last.day == day:
            book.replace(last, last._replace(final=True))
        else:
            no_games = last._replace(games=0, half_points=0, opponents=0, surplus=0, results=pack_games(()))
            book.add(no_games._replace(day=day, final=True, id=0))
    book.save(event.pk)


def _post(book: Book, event: RatedEvent, results: Iterable[Posting]) -> None:
    fresh = {(posting.player_id, posting.rating_list, posting.day): posting for posting in results}
    for old in book.where(lambda posting: posting.event_id == event.pk and posting.kind == Kind.EVENT):
        if new := fresh.pop((old.player_id, old.rating_list, old.day), None):
            book.replace(old, new)
        else:
            book.remove(old)
    for new in fresh.values():
        book.add(new)
    book.save(event.pk)


def arriving_rating(fide: Sequence[Career]) -> tuple[int, int]:
    """The FIDE rating that a newcomer brings to an own list, or 0; and 10 if that is their K for good, or else 0."""
    known = next((career for career in fide if career.published), Career())
    return known.published, 10 if known.peak >= 2400 or known.published_k == 10 else 0


def fide_lists_for(speed: str) -> list[str]:
    """Without a rapid or blitz rating, the standard one is used."""
    return list(dict.fromkeys([f"fide-{speed}", "fide-standard"]))


def _published(lists: Sequence[str], careers: Sequence[Career]) -> Start:
    """The first of FIDE's lists on which the player is rated."""
    for code, career in zip(lists, careers, strict=True):
        if career.published:
            months = [posting.day for posting, balance in career.balances if balance.is_published]
            return Start(career.published, 0, code, max(months, default=None))
    return Start(0, 0)


def _entered_on(event: RatedEvent, rating_list: str) -> date:
    day = min(event.start, date.today())
    return day.replace(day=1) if is_fide(rating_list) else day


def _elsewhere(book: Book, event: RatedEvent, player: int, rating_list: str) -> list[Posting]:
    return [posting for posting in book.postings(player, rating_list) if posting.event_id != event.pk]


def _as_of_start(book: Book, event: RatedEvent, player: int, rating_list: str) -> Career:
    """FIDE uses the list in force on the first day. Failing one so old, a tournament run here takes the newest."""
    postings = _elsewhere(book, event, player, rating_list)
    if not postings:
        return Career()
    by_hand = () if event.imported else (Kind.FACTS,)
    career = follow(rating_list, [p for p in postings if p.day <= event.start or p.kind in by_hand])
    return career if career.published or event.imported else follow(rating_list, postings)


def _record_arrival(book: Book, event: RatedEvent, player: int, rating: int, games: int = 0, k: int = 0) -> None:
    """Replaces the rating with which the player was first entered in this event; 0 only removes it."""
    code, postings = event.rating_list, book.postings(player, event.rating_list)
    arrival = Posting(player, code, Kind.ENTERED, _entered_on(event, code), rating, k, games)
    arrival = arrival._replace(event_id=event.pk, imported=event.imported, by_id=event.organiser_id)
    earlier = [posting for posting in postings if posting.event_id == event.pk and posting.kind == Kind.ENTERED]
    if rating and earlier and (is_fide(code) or earlier[0] is opening_of(postings)):
        book.replace(earlier[0], arrival._replace(day=min(arrival.day, earlier[0].day)))
        return
    for old in earlier:
        book.remove(old)
    if rating:
        book.add(arrival)


def _enter_own(
    book: Book, event: RatedEvent, player: int, typed: int | None, known: int, fide: Sequence[Career], corrected: bool
) -> tuple[int, Career, bool]:
    """Also says whether the player joins the list here. If so, and no rating is typed, they bring the `known` one."""
    code = event.rating_list
    others = _elsewhere(book, event, player, code)
    opening = opening_of(book.postings(player, code))
    opened_here = opening is not None and opening.event_id == event.pk
    stated = opening and not (opened_here or opening.provisional or opening.void)
    arrives = (corrected and opened_here) or not (stated or any(posting.moves_rating for posting in others))
    if arrives:
        k = arriving_rating(fide)[1]
        rating = typed or known
        _record_arrival(book, event, player, rating or event.entry_rating, ESTABLISHED if rating else 0, k)
    postings = [p for p in book.postings(player, code) if p.event_id != event.pk or p.kind == Kind.ENTERED]
    if days := [p.day for p in book.postings(player, code) if p.kind == Kind.EVENT and p.event_id == event.pk]:
        # What has happened since the player's first game here says nothing of the rating and K that they started with.
        postings = [p for p in postings if p.kind == Kind.ENTERED or p.day <= min(days)]
    is_past = event.imported and event.end < date.today()
    if is_past and any(posting.moves_rating and posting.day > event.start for posting in others):
        career = _own_career_on(event.start, code, postings, typed)
    else:
        career = follow(code, postings)
    return typed or career.rating, career, arrives


def _own_career_on(day: date, rating_list: str, postings: Sequence[Posting], typed: int | None) -> Career:
    """Someone who joined the list later has the file's rating, or else the one with which they joined."""
    career = follow(rating_list, [posting for posting in postings if posting.day <= day])
    if career.rating:
        return career
    if typed:
        return Career(counted=ESTABLISHED)
    return follow(rating_list, [posting for posting in postings if posting.kind == Kind.ENTERED])


def _enter_fide(
    book: Book, event: RatedEvent, player: int, typed: int | None, fide: Sequence[Career]
) -> tuple[int, Career]:
    career, standard = fide[0], fide[-1]
    rating = (career.published or standard.published) if typed is None else typed
    # Without a rapid or blitz rating the standard one is used (art. 7.2.1), and the player is new to this list.
    borrowed = not career.published and rating == standard.published
    if rating and not borrowed and not career.published:
        career.counted += max(0, ESTABLISHED - career.experience)
    news = rating != career.published and not borrowed and _may_state(book, event, player)
    _record_arrival(book, event, player, rating if news else 0)
    return rating, career


def _may_state(book: Book, event: RatedEvent, player: int) -> bool:
    """Whether an entry's rating may stand as FIDE's published one: not over FIDE's word, nor another organiser's."""
    month = _entered_on(event, event.rating_list)
    statements = [
        posting
        for posting in _elsewhere(book, event, player, event.rating_list)
        if posting.kind in (Kind.ENTERED, Kind.PUBLISHED) and not posting.void
    ]
    if any(posting.day == month for posting in statements):
        return False
    newest = max(statements, key=lambda posting: posting.day, default=None)
    if newest is None or newest.day > month or month - newest.day > _STALE:
        return True
    return newest.kind == Kind.ENTERED and event.organiser_id in (None, newest.by_id)
