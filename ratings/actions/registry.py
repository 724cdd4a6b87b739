"""What the ratings tell the registry, and what becomes of them when it edits, merges or anonymises people."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver

from players.models import Player
from players.shared.messages import Message
from players.shared.refusals import Refused
from players.signals import player_anonymised, player_edited, players_merging, public_appearances_asked, rights_asked
from ratings.actions.book import Book
from ratings.actions.casual import move_casual_games
from ratings.actions.fide import note_fide_ratings
from ratings.models import LISTS, CasualGame
from ratings.rules.elo import JUNIOR_AGE
from ratings.rules.ledger import Kind, Posting, is_fide
from ratings.rules.own_list import opening_of


@receiver(public_appearances_asked)
def played_a_casual_game(**_others: Any) -> Q:
    games = CasualGame.objects.all()
    return Q(Exists(games.filter(white=OuterRef("pk")))) | Q(Exists(games.filter(black=OuterRef("pk"))))


@receiver(rights_asked)
def no_other_organisers_games(player: Player, user: User, **_others: Any) -> bool:
    if CasualGame.objects.filter(Q(white=player) | Q(black=player)).exclude(by=user).exists():
        raise Refused(
            Message(
                "%(name)s has casual games that someone else entered, so only an administrator can change the record.",
                name=player.name,
            )
        )
    return False


@receiver(player_edited)
def follow_fide_id(player: Player, before: dict[str, Any], **_others: Any) -> None:
    """What was read from FIDE's lists under a wrong ID was a namesake's."""
    if before["fide_id"] == player.fide_id:
        return
    book = Book([player.pk], LISTS)
    for posting in book.where(lambda posting: posting.kind == Kind.PUBLISHED and not posting.by_id):
        book.remove(posting)
    note_fide_ratings(book, {player.pk: player}, LISTS)
    book.save()


@receiver(players_merging)
def join_histories(kept: Player, dropped: Player, **_others: Any) -> None:
    """An own list then counts all the changes of both records from one opening rating."""
    book = Book([kept.pk, dropped.pk], [*LISTS, ""])
    for code in (code for code in LISTS if not is_fide(code)):
        rivals = [opening for player in (kept, dropped) if (opening := opening_of(book.postings(player.pk, code)))]
        if len(rivals) > 1:
            best = min(rivals, key=_trust)
            for opening in book.where(lambda posting: posting.kind == Kind.ENTERED):
                if opening.rating_list == code and opening != best:
                    book.remove(opening)
    for posting in book.where(lambda posting: posting.player_id == dropped.pk and posting.kind != Kind.CASUAL):
        book.replace(posting, posting._replace(player_id=kept.pk))
    move_casual_games(book, kept, dropped)
    _follow_birth_year(book, kept)
    note_fide_ratings(book, {kept.pk: kept}, LISTS)
    book.save()


@receiver(player_edited)
def follow_birth_year(player: Player, before: dict[str, Any], **_others: Any) -> None:
    if before["birth_year"] != player.birth_year:
        book = Book([player.pk], LISTS)
        _follow_birth_year(book, player)
        book.save()


@receiver(player_anonymised)
def forget_traces(player: Player, **_others: Any) -> None:
    """FIDE's monthly figures, the reasons for adjustments and the year of birth could tell who it was."""
    book = Book([player.pk], LISTS)
    for posting in book.where(lambda posting: True):
        if posting.kind == Kind.PUBLISHED:
            book.remove(posting)
        else:
            # A casual game's K must stay as it was, so a junior is recorded as born in the year of the game.
            junior = posting.birth_year and posting.day.year - posting.birth_year <= JUNIOR_AGE
            book.replace(posting, posting._replace(note="", birth_year=posting.day.year if junior else 0))
    book.save()


def _follow_birth_year(book: Book, player: Player) -> None:
    for casual in book.where(lambda posting: posting.kind == Kind.CASUAL and posting.player_id == player.pk):
        book.replace(casual, casual._replace(birth_year=player.birth_year or 0))


def _trust(opening: Posting) -> tuple[bool, bool, int]:
    """A stated rating before a provisional one; then the first used on this site, or else the newest imported."""
    return opening.provisional, opening.imported, opening.day.toordinal() * (-1 if opening.imported else 1)
