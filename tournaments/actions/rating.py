"""Keeps a tournament and the ratings ledger in step. Other actions call these inside their own transaction."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial

from django.db import transaction
from django.dispatch import receiver

from players.shared.bulk import update_rows
from ratings.actions.book import events_moved
from ratings.actions.events import admit, post_end, post_results, post_some_results
from ratings.models import RatedEvent
from ratings.rules.category import strength
from tournaments.models import Entry, Game, Tournament
from tournaments.models.rated_games import decided_games, event_postings, has_open_game, last_day_played, starters
from tournaments.models.rating import TournamentRating, rated_event
from tournaments.models.revisions import raise_revisions
from tournaments.rules.recorded_result import RecordedResult


@transaction.atomic(savepoint=False)
def set_start_ratings(
    tournament: Tournament,
    entries: Iterable[Entry],
    typed: Mapping[int, int] | None = None,
    imported: bool = False,
    undated: bool = False,
    corrected: bool = False,
) -> None:
    """Gives each entry its rating and K, from `typed` by player id or else from the list. The caller saves them."""
    event = rated_event(tournament)
    event.imported |= imported
    _store(tournament, event)
    _start(tournament, event, entries, typed or {}, undated=undated, corrected=corrected)


def relist(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Saved entries that have come to another list take their ratings from it. Typed ratings stay."""
    set_start_ratings(tournament, entries, {entry.player_id: entry.rating for entry in entries if entry.rating_typed})
    Entry.objects.bulk_update(entries, ["rating", "k", "rating_typed"], batch_size=200)


@transaction.atomic(savepoint=False)
def refresh_start_ratings(tournament: Tournament, players: Collection[int] | None = None) -> list[int]:
    """Until round 1 is published, entries follow the list and its settings. Typed ratings stay.

    Takes all entries, or those of some `players`. Returns the ids of those that changed.
    """
    if tournament.rounds.filter(published=True).exists():
        return []
    event = rated_event(tournament)
    event.adopt(event.rating_list)
    _store(tournament, event)
    entries = list(tournament.entries.all() if players is None else tournament.entries.filter(player__in=players))
    before = [(entry.rating, entry.k) for entry in entries]
    _start(tournament, event, entries, {entry.player_id: entry.rating for entry in entries if entry.rating_typed})
    changed = [(e.rating, e.k, e.pk) for e, old in zip(entries, before, strict=True) if old != (e.rating, e.k)]
    update_rows(Entry, ["rating", "k"], changed)
    return [pk for *_figures, pk in changed]


@transaction.atomic(savepoint=False)
def review_k(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Gives entries the K that their corrected details call for. Start ratings that were played with stay.

    The caller saves them.
    """
    started, before = bool(tournament.progress.round), [(entry.rating, entry.rating_typed) for entry in entries]
    set_start_ratings(tournament, entries, {e.player_id: e.rating for e in entries if e.rating_typed or started})
    for entry, (rating, was_typed) in zip(entries, before, strict=True):
        entry.rating, entry.rating_typed = rating if started else entry.rating, was_typed


@transaction.atomic(savepoint=False)
def recalculate_ratings(tournament: Tournament) -> None:
    """Makes the ledger say what the tournament's results say."""
    event = rated_event(tournament)
    entries = [] if tournament.deleted_at else starters(tournament)
    games = decided_games(tournament) if entries else []
    ratings = [entry.rating for entry in entries if not entry.no_show]
    event.players = len(ratings) or event.players
    event.ended = max(game.day for game in games) if games and _is_finished(tournament) else None
    postings = list(event_postings(event, entries, games))
    event.mean, event.category = strength(ratings) if postings else (None, None)
    event.posted_from = min(event.start, *(posting.day for posting in postings)) if postings else None
    _store(tournament, event)
    post_results(event, {entry.player for entry in entries}, postings)


def rate_result(tournament: Tournament, game: Game, replaced: RecordedResult) -> None:
    """What `recalculate_ratings` would do after this game has changed. As a rule only its two players move."""
    event = rated_event(tournament)
    pair = game.white_id or 0, game.black_id or 0
    entries, games = starters(tournament, pair), decided_games(tournament, pair)
    postings = list(event_postings(event, entries, games))
    is_open = has_open_game(tournament)
    end_moves = event.ended and (is_open or any(each.day > event.ended for each in games))
    may_be_empty = not (postings or replaced.pending)
    if end_moves or may_be_empty or not event.posted_from or any(each.day < event.posted_from for each in games):
        recalculate_ratings(tournament)
        return
    post_some_results(event, {entry.player for entry in entries}, postings)
    if not (event.ended or is_open) and _is_finished(tournament):
        post_end(event, last_day_played(tournament))


@receiver(events_moved)
def renew_pages(events: set[int], **_others: object) -> None:
    """Afterwards, because whoever holds one of those tournaments may be waiting for the ledger."""
    moved = TournamentRating.objects.filter(event__in=events).values("tournament")
    transaction.on_commit(partial(raise_revisions, Tournament.objects.filter(pk__in=moved)))


def _is_finished(tournament: Tournament) -> bool:
    vars(tournament).pop("progress", None)  # it may have been read before the change
    return tournament.progress.finished


def _store(tournament: Tournament, event: RatedEvent) -> None:
    new = event.pk is None
    event.save()
    if new:
        TournamentRating.objects.create(tournament=tournament, event=event)


def _start(
    tournament: Tournament, event: RatedEvent, entries: Iterable[Entry], typed: Mapping[int, int], **options: bool
) -> None:
    by_player = {entry.player_id: entry for entry in entries}
    if tournament.rated_on == "own":
        typed = {player: rating for player, rating in typed.items() if rating}  # 0 does not undo the list's rating
    for player, start in admit(event, tournament.speed, by_player, typed, **options).items():
        entry = by_player[player]
        entry.rating, entry.rating_typed = start.rating, player in typed
        if not (entry.k_typed and entry.k and start.k):
            entry.k = start.k
