"""Keeps a tournament and the ratings ledger in step. Other actions call these inside their own transaction."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from django.db import transaction
from django.dispatch import receiver

from ratings.actions.book import events_moved
from ratings.actions.events import admit, post_results
from ratings.models import RatedEvent
from ratings.rules.ledger import Kind, Posting, pack_results
from tournaments.models import Entry, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.models.rating import TournamentRating, rated_event
from tournaments.models.revisions import raise_revisions
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.rating import HALF_POINTS, rate, table_strength


@transaction.atomic(savepoint=False)
def set_start_ratings(
    tournament: Tournament,
    entries: Iterable[Entry],
    typed: Mapping[int, int] | None = None,
    imported: bool = False,
    undated: bool = False,
) -> None:
    """Gives each entry its rating and K, from `typed` by player id or else from the list. The caller saves them."""
    event = rated_event(tournament)
    event.imported |= imported
    _store(tournament, event)
    _start(tournament, event, entries, typed or {}, undated)


def relist(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Saved entries that have come to another list take their ratings from it. Typed ratings stay."""
    set_start_ratings(tournament, entries, {entry.player_id: entry.rating for entry in entries if entry.rating_typed})
    Entry.objects.bulk_update(entries, ["rating", "k", "rating_typed"], batch_size=200)


@transaction.atomic(savepoint=False)
def refresh_start_ratings(tournament: Tournament) -> None:
    """Until round 1 is published, entries follow the list and its settings. Typed ratings stay."""
    if tournament.rounds.filter(published=True).exists():
        return
    event = rated_event(tournament)
    event.adopt(event.rating_list)
    _store(tournament, event)
    entries = list(tournament.entries.all())
    before = [(entry.rating, entry.k) for entry in entries]
    _start(tournament, event, entries, {entry.player_id: entry.rating for entry in entries if entry.rating_typed})
    changed = [entry for entry, old in zip(entries, before, strict=True) if old != (entry.rating, entry.k)]
    Entry.objects.bulk_update(changed, ["rating", "k"], batch_size=200)


@transaction.atomic(savepoint=False)
def recalculate_ratings(tournament: Tournament, table: Crosstable | None = None) -> None:
    """Makes the ledger say what the complete rounds say. `table` saves loading the published rounds again."""
    event = rated_event(tournament)
    players: dict[int, int] = {}
    event.mean = event.category = None
    if tournament.deleted_at:
        table = None
    else:
        players = dict(tournament.entries.order_by().values_list("id", "player"))
        table = table or load_crosstable(tournament)
        event.players = len(table.players)
        if table.rounds_complete:
            event.mean, event.category = table_strength(table)
    _store(tournament, event)
    post_results(event, set(players.values()), _postings(event, table, players) if table else ())


@receiver(events_moved)
def renew_pages(events: set[int], **_others: object) -> None:
    """Afterwards, because whoever holds one of those tournaments may be waiting for the ledger."""
    moved = TournamentRating.objects.filter(event__in=events).values("tournament")
    transaction.on_commit(partial(raise_revisions, Tournament.objects.filter(pk__in=moved)))


def _store(tournament: Tournament, event: RatedEvent) -> None:
    new = event.pk is None
    event.save()
    if new:
        TournamentRating.objects.create(tournament=tournament, event=event)


def _start(
    tournament: Tournament, event: RatedEvent, entries: Iterable[Entry], typed: Mapping[int, int], undated: bool = False
) -> None:
    by_player = {entry.player_id: entry for entry in entries}
    if tournament.rated_on == "own":
        typed = {player: rating for player, rating in typed.items() if rating}  # 0 does not undo the list's rating
    for player, start in admit(event, tournament.speed, by_player, typed, undated).items():
        entry = by_player[player]
        entry.rating, entry.rating_typed = start.rating, player in typed
        if not (entry.k_typed and entry.k and start.k):
            entry.k = start.k


def _postings(event: RatedEvent, whole: Crosstable, players: Mapping[int, int]) -> Iterator[Posting]:
    table, final = whole.after(whole.rounds_complete), whole.finished
    entries = {number: player.id for number, player in table.players.items()}
    for number, figures in rate(table, event.rules).items():
        results = pack_results(
            (turn.colour or "-", HALF_POINTS[outcome], entries[turn.opponent])
            for turn in table.players[number].turns
            if turn.opponent and (outcome := turn.rated_as or turn.outcome) in HALF_POINTS
        )
        if results:
            yield Posting(
                *(players[entries[number]], event.rating_list, Kind.EVENT, event.end, figures.start, figures.full_k),
                *figures.counted,
                surplus=figures.surplus,
                event_id=event.pk,
                final=final,
                imported=event.imported,
                entry=entries[number],
                performance=figures.performance,
                results=results,
            )
