"""What a tournament asks of the ledger: the ratings to start from, and a place for its results."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from players.models import Person
from ratings.actions.book import Book, lock_ledger
from ratings.actions.fide import note_fide_ratings
from ratings.models import Line, RatedEvent
from ratings.rules.elo import ESTABLISHED
from ratings.rules.ledger import Career, Kind, Posting, follow, is_fide, moves_rating, opening_of

_STALE = timedelta(days=365)


class Start(NamedTuple):
    rating: int  # 0 for an unrated player, though on an own list the games count from the entry rating
    k: int


def admit(
    event: RatedEvent, speed: str, people: Mapping[int, Person], typed: Mapping[int, int], undated: bool = False
) -> dict[int, Start]:
    """Each player's start rating and K, by player id.

    A typed rating always holds for this tournament, but reaches the list only where nobody relies on another.
    One from an `undated` file may be of any age, so it never replaces a published one.
    """
    rules = event.rules
    fide_lists = list(dict.fromkeys([f"fide-{speed}", "fide-standard"]))
    book = Book(people, [f"own-{speed}", *fide_lists])
    note_fide_ratings(book, people, fide_lists)
    starts = {}
    for player, person in people.items():
        fide = [_as_of_start(book, event, player, code) for code in fide_lists]
        if rules is None:
            known = book.career(player, f"own-{speed}").rating or fide[0].published or fide[-1].published
            starts[player] = Start(typed.get(player, known), 0)
            continue
        enter = _enter_fide if rules.fide else _enter_own
        list_stands = undated and rules.fide and fide[0].published
        rating, career = enter(book, event, player, None if list_stands else typed.get(player), fide)
        if list_stands:
            rating = typed.get(player, rating)
        career.peak = max(career.peak, rating if player in typed or rules.fide else 0)
        k = career.k(rules, person.birth_year or 0).value
        starts[player] = Start(rating, k if rules.start_rating(rating) else 0)
    book.save()
    return starts


def post_results(event: RatedEvent, players: Collection[int], results: Iterable[Posting]) -> None:
    """Replaces the event's lines. `players` are all who are entered."""
    lock_ledger()
    before = list(Line.objects.filter(event=event).values_list("player", "rating_list", "kind", "day", "void"))

    def arrival(player: int, code: str, day: date) -> tuple[date, bool]:
        return min(day, _entered_on(event, code)), player not in players or code != event.rating_list

    # As a rule only results have changed, and then nothing before the tournament's last day can move.
    routine = not event.imported and all(
        (day, void) == (arrival(player, code, day) if kind == Kind.ENTERED else (event.end, False))
        for player, code, kind, day, void in before
    )
    everyone, lists = {*players, *(row[0] for row in before)}, {event.rating_list, *(row[1] for row in before)}
    book = Book(everyone, lists, event.end - timedelta(days=1) if routine else None)
    fresh = {(posting.player_id, posting.rating_list): posting for posting in results}
    for old in book.where(lambda posting: posting.event_id == event.pk):
        if old.kind == Kind.ENTERED:
            day, void = arrival(old.player_id, old.rating_list, old.day)
            book.replace(old, old._replace(void=void, day=day))
        elif new := fresh.pop((old.player_id, old.rating_list), None):
            book.replace(old, new)
        else:
            book.remove(old)
    for new in fresh.values():
        book.add(new)
    book.save(event.pk)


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
    code = event.rating_list
    for old in [p for p in book.postings(player, code) if p.event_id == event.pk and p.kind == Kind.ENTERED]:
        book.remove(old)
    if rating:
        arrival = Posting(player, code, Kind.ENTERED, _entered_on(event, code), rating, k, games)
        book.add(arrival._replace(event_id=event.pk, imported=event.imported, by_id=event.organiser_id))


def _enter_own(
    book: Book, event: RatedEvent, player: int, typed: int | None, fide: Sequence[Career]
) -> tuple[int, Career]:
    code = event.rating_list
    others = _elsewhere(book, event, player, code)
    opening = opening_of(book.postings(player, code))
    stated = opening and opening.event_id != event.pk and opening.games and not opening.void
    if not (stated or any(map(moves_rating, others))):
        known = next((career for career in fide if career.published), Career())
        rating = typed or known.published
        k = 10 if known.peak >= 2400 or known.published_k == 10 else 0
        _record_arrival(book, event, player, rating or event.entry_rating, ESTABLISHED if rating else 0, k)
    postings = [p for p in book.postings(player, code) if p.event_id != event.pk or p.kind == Kind.ENTERED]
    career = follow(code, postings)
    rating = typed or career.rating
    if event.imported and any(moves_rating(posting) and posting.day > event.end for posting in others):
        # What the player has done since says nothing of the K of that time.
        career = Career(experience=ESTABLISHED if typed else 0)
    return rating, career


def _enter_fide(
    book: Book, event: RatedEvent, player: int, typed: int | None, fide: Sequence[Career]
) -> tuple[int, Career]:
    career, standard = fide[0], fide[-1]
    rating = (career.published or standard.published) if typed is None else typed
    # Without a rapid or blitz rating the standard one is used (art. 7.2.1), and the player is new to this list.
    borrowed = not career.published and rating == standard.published
    if rating and not borrowed and not career.published:
        career.experience = max(career.experience, ESTABLISHED)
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
