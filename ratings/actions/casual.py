"""Entering, correcting and deleting casual games. Each player's games of one day are one posting in the ledger."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from players.actions.publicity import review_publicity
from players.models import Player
from players.shared.messages import Message
from players.shared.refusals import Refused
from ratings.actions.book import Book, lock_ledger
from ratings.actions.events import arriving_rating, fide_lists_for
from ratings.actions.fide import note_fide_ratings
from ratings.models import LISTS, CasualGame, LedgerRow, ListSettings, speed_of
from ratings.rules.elo import ESTABLISHED
from ratings.rules.own_list import opening_of
from ratings.rules.rows import NOW, Kind, PlayedGame, Posting, is_fide, pack_games, unpack_games

FIRST_YEAR = 1900


class NewGame(NamedTuple):
    day: date
    white: Player
    black: Player
    half_points: int  # White's


@transaction.atomic
def add_casual_games(user: User | None, rating_list: str, games: Sequence[NewGame]) -> list[CasualGame]:
    _check(rating_list, games)
    lock_ledger()
    chosen = ListSettings.of(rating_list)
    settings = {name: getattr(chosen, name) for name in ("rating_list", "entry_rating", "older_k", "fide_table")}
    added = CasualGame.objects.bulk_create(CasualGame(by=user, **settings, **game._asdict()) for game in games)
    _post(added)
    return added


@transaction.atomic
def add_casual_game(user: User, rating_list: str, game: NewGame, after: int | None = None) -> CasualGame:
    """`after` is the id of the user's latest game when the form was shown, so a form sent twice adds one game."""
    lock_ledger()
    same = CasualGame.objects.filter(by=user, rating_list=rating_list, **game._asdict())
    repeated = None if after is None else same.filter(pk__gt=after).first()
    return repeated or add_casual_games(user, rating_list, [game])[0]


@transaction.atomic
def correct_casual_game(user: User, game_id: int, rating_list: str, corrected: NewGame) -> CasualGame:
    _check(rating_list, [corrected])
    old, game = _own_game(user, game_id), _own_game(user, game_id)
    if rating_list != game.rating_list:
        game.adopt(rating_list)
    game.day, game.white, game.black, game.half_points = corrected
    game.save()
    _post([old, game])
    return game


@transaction.atomic
def delete_casual_game(user: User, game_id: int) -> CasualGame:
    game = _own_game(user, game_id)
    CasualGame.objects.filter(pk=game_id).delete()
    _post([game])
    return game


def games_entered_by(user: User) -> QuerySet[CasualGame]:
    """Those that the user may correct. The administrator may correct all."""
    games = CasualGame.objects.select_related("white", "black")
    return games if user.is_superuser else games.filter(by=user)


def check_game(game: NewGame) -> None:
    if game.white == game.black:
        raise Refused(Message("%(name)s cannot play on both sides.", name=game.white.name))
    check_day(game.day)


def check_day(day: date) -> None:
    if day > date.today():
        raise Refused(Message("A game cannot have been played in the future."))
    if day.year < FIRST_YEAR:
        raise Refused(Message("Give the year in full."))


def move_casual_games(book: Book, kept: Player, dropped: Player) -> None:
    """For a merge. `book` is open at all of both records' pages."""
    games = list(CasualGame.objects.filter(Q(white=dropped) | Q(black=dropped)))
    if met := next((game for game in games if kept.pk in (game.white_id, game.black_id)), None):
        raise Refused(
            Message(
                "They played a casual game against each other on %(day)s, so they are two people. "
                "If that game is a mistake, delete it first.",
                day=met.day,
            )
        )
    dropped.casual_games_as_white.update(white=kept)
    dropped.casual_games_as_black.update(black=kept)
    for rating_list, days in _days_by_list(games).items():
        days[kept.pk] = days[dropped.pk]
        book.open(days, rating_list)
        _repost(book, rating_list, days)


def _check(rating_list: str, games: Iterable[NewGame]) -> None:
    if rating_list not in LISTS or is_fide(rating_list):
        raise Refused(Message("Casual games are rated on the site's own lists only."))
    for game in games:
        check_game(game)


def _own_game(user: User, game_id: int) -> CasualGame:
    lock_ledger()
    if game := games_entered_by(user).filter(pk=game_id).first():
        return game
    raise Refused(Message("That game has been deleted, or was entered by someone else."))


def _days_by_list(games: Iterable[CasualGame]) -> dict[str, dict[int, set[date]]]:
    """For each list and player, the days on which these games were played."""
    days: dict[str, dict[int, set[date]]] = defaultdict(lambda: defaultdict(set))
    for game in games:
        days[game.rating_list][game.white_id].add(game.day)
        days[game.rating_list][game.black_id].add(game.day)
    return days


def _post(games: Sequence[CasualGame]) -> None:
    """Brings the ledger up to date for the players and days of these games, which need not exist any more."""
    for rating_list, days in _days_by_list(games).items():
        on_list = [game for game in games if game.rating_list == rating_list]
        _welcome(rating_list, {player: min(own) for player, own in days.items()}, on_list[-1].entry_rating)
        book = Book(days, [rating_list], min(game.day for game in on_list))
        _repost(book, rating_list, days)
        book.save()
    review_publicity({player for game in games for player in (game.white_id, game.black_id)})


def _welcome(rating_list: str, first_days: dict[int, date], entry_rating: int) -> None:
    """A newcomer to the list starts from their FIDE rating, or else provisionally from the entry rating."""
    on_list = LedgerRow.objects.filter(player__in=first_days, rating_list=rating_list, until=NOW)
    newcomers = first_days.keys() - set(on_list.values_list("player", flat=True))
    if not newcomers:
        return
    fide_lists = fide_lists_for(speed_of(rating_list))
    book = Book(newcomers, [rating_list, *fide_lists])
    note_fide_ratings(book, Player.objects.in_bulk(newcomers), fide_lists)
    for player in newcomers:
        old = opening_of(book.postings(player, rating_list))
        if old and old.void and not old.event_id:
            book.remove(old)
        rating, k = arriving_rating([book.career(player, code) for code in fide_lists])
        games = ESTABLISHED if rating else 0
        opening = Posting(player, rating_list, Kind.ENTERED, first_days[player], rating or entry_rating, k, games)
        book.add(opening._replace(void=True))
    book.save()


def _repost(book: Book, rating_list: str, days: dict[int, set[date]]) -> None:
    played = _played(rating_list, days.keys(), set().union(*days.values()))
    births = dict(Player.objects.filter(pk__in=days).values_list("pk", "birth_year"))
    for player, own_days in days.items():
        stored = {each.day: each for each in book.postings(player, rating_list) if each.kind == Kind.CASUAL}
        for day in own_days:
            old, games = stored.get(day), played.get((player, day))
            if old and not games:
                book.remove(old)
            elif games:
                new = _posting(player, games, old)._replace(birth_year=births[player] or 0)
                if old:
                    book.replace(old, new)
                else:
                    book.add(new)


def _played(
    rating_list: str, players: Collection[int], days: Collection[date]
) -> dict[tuple[int, date], list[CasualGame]]:
    games = CasualGame.objects.filter(Q(white__in=players) | Q(black__in=players), rating_list=rating_list)
    played = defaultdict(list)
    for game in games.filter(day__range=(min(days), max(days))).order_by("pk"):
        played[game.white_id, game.day].append(game)
        played[game.black_id, game.day].append(game)
    return played


def _posting(player: int, games: Sequence[CasualGame], old: Posting | None) -> Posting:
    """The book fills in the player's rating and K, and the ratings of opponents who are new on that day."""
    known = {game.opponent: game.opponent_rating for game in unpack_games(old.results)} if old else {}
    own = [
        PlayedGame("w", game.half_points, game.black_id, known.get(game.black_id, 0), None)
        if game.white_id == player
        else PlayedGame("b", 2 - game.half_points, game.white_id, known.get(game.white_id, 0), None)
        for game in games
    ]
    first = games[0]
    return Posting(
        *(player, first.rating_list, Kind.CASUAL, first.day, 0),
        games=len(own),
        half_points=sum(game.half_points for game in own),
        results=pack_games(own),
        older_k=first.older_k,
        fide_table=first.fide_table,
    )
