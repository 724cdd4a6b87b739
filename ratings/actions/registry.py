"""What becomes of the ledger when the registry edits, merges or anonymises people."""

from typing import Any

from django.dispatch import receiver

from players.models import Player
from players.signals import player_anonymised, player_edited, players_merging
from ratings.actions.book import Book, lock_ledger
from ratings.actions.fide import note_fide_ratings
from ratings.models import LISTS
from ratings.rules.ledger import Kind, Posting, is_fide, opening_of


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
    both = Book([kept.pk, dropped.pk], LISTS)
    openings = {
        code: [opening for player in (kept, dropped) if (opening := opening_of(both.postings(player.pk, code)))]
        for code in LISTS
        if not is_fide(code)
    }
    dropped.rating_lines.update(player=kept)
    for code, rivals in openings.items():
        if len(rivals) > 1:
            best = min(rivals, key=_trust)
            kept.rating_lines.filter(rating_list=code, kind=Kind.ENTERED).exclude(pk=best.id).delete()
    _review(kept)


@receiver(player_anonymised)
def forget_traces(player: Player, **_others: Any) -> None:
    """FIDE's monthly figures and the reasons for adjustments could tell who it was."""
    lock_ledger()
    player.rating_lines.filter(kind=Kind.PUBLISHED).delete()
    player.rating_lines.update(note="")
    _review(player)


def _trust(opening: Posting) -> tuple[bool, bool, int]:
    """A stated rating before a provisional one; then the first used on this site, or else the newest imported."""
    return not opening.games, opening.imported, opening.day.toordinal() * (-1 if opening.imported else 1)


def _review(player: Player) -> None:
    book = Book([player.pk], LISTS)
    book.review_all()
    book.save()
