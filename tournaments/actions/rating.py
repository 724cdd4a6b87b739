"""Keeps a tournament and the ratings ledger in step. Other actions call these inside their own transaction."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from operator import attrgetter

from django.db import transaction
from django.dispatch import receiver

from players.shared.bulk import update_rows
from ratings.actions.book import events_moved
from ratings.actions.events import Start, admit, post_end, post_results, post_some_results
from ratings.models import RatedEvent
from ratings.rules.category import strength
from tournaments.models import Entry, Game, Tournament
from tournaments.models.fide_terms import game_terms
from tournaments.models.other_lists import ratings_on, take_national_ratings
from tournaments.models.rated_games import decided_games, event_postings, has_open_game, last_day_played, starters
from tournaments.models.rating import TournamentRating, rated_event, rules_of
from tournaments.models.revisions import raise_revisions
from tournaments.rules.recorded_result import RecordedResult
from tournaments.rules.seeding import START

SEED_FIELDS = ("national_id", "national_rating", "seed_rating", "seed_source")
_FROM_LISTS = ("rating", "k", "rating_source", "rating_month", *SEED_FIELDS)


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
    set_start_ratings(tournament, entries, {entry.record_id: entry.rating for entry in entries if entry.rating_typed})
    Entry.objects.bulk_update(entries, [*_FROM_LISTS, "rating_typed"], batch_size=200)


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
    figures = attrgetter(*_FROM_LISTS)
    before = list(map(figures, entries))
    _start(tournament, event, entries, {entry.record_id: entry.rating for entry in entries if entry.rating_typed})
    changed = [(*figures(entry), entry.pk) for entry, old in zip(entries, before, strict=True) if old != figures(entry)]
    update_rows(Entry, _FROM_LISTS, changed)
    return [pk for *_figures, pk in changed]


@transaction.atomic(savepoint=False)
def review_k(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Gives entries the K that their corrected details call for. Start ratings that were played with stay.

    The caller saves them.
    """
    started = bool(tournament.progress.round)
    kept = {"rating_typed", *_FROM_LISTS} - {"k"} if started else {"rating_typed"}
    before = [{field: getattr(entry, field) for field in kept} for entry in entries]
    set_start_ratings(tournament, entries, {e.record_id: e.rating for e in entries if e.rating_typed or started})
    for entry, fields in zip(entries, before, strict=True):
        vars(entry).update(fields)


def reseed(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Gives entries their national ratings, and the ratings by which they are numbered. The caller saves them."""
    by_player = {entry.record_id: entry for entry in entries}
    take_national_ratings(tournament, by_player)
    _seed(tournament, by_player)


@transaction.atomic(savepoint=False)
def recalculate_ratings(tournament: Tournament) -> None:
    """Makes the ledger say what the tournament's results say."""
    event = rated_event(tournament)
    entries = [] if tournament.deleted_at else starters(tournament)
    games = decided_games(tournament) if entries else []
    ratings = [entry.rating for entry in entries if not entry.no_show]
    event.players = len(ratings) or event.players
    event.ended = max(game.day for game in games) if games and _is_finished(tournament) else None
    postings = list(event_postings(event, entries, games, rules_of(tournament, event), game_terms(tournament, games)))
    event.mean, event.category = strength(ratings) if postings else (None, None)
    event.posted_from = min(event.start, *(posting.day for posting in postings)) if postings else None
    _store(tournament, event)
    post_results(event, {entry.player for entry in entries}, postings)


def rate_result(tournament: Tournament, game: Game, replaced: RecordedResult) -> None:
    """What `recalculate_ratings` would do after this game has changed. As a rule only its two players move."""
    event = rated_event(tournament)
    pair = game.white_id or 0, game.black_id or 0
    entries, games = starters(tournament, pair), decided_games(tournament, pair)
    postings = list(event_postings(event, entries, games, rules_of(tournament, event), game_terms(tournament, games)))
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
    by_player = {entry.record_id: entry for entry in entries}
    if tournament.rated_on == "own":
        typed = {player: rating for player, rating in typed.items() if rating}  # 0 does not undo the list's rating
    take_national_ratings(tournament, by_player)
    lists = tournament.seeding.lists
    offered = {}
    for player, ratings in ratings_on(lists, by_player).items():
        if code := next(iter(ratings), ""):
            offered[player] = Start(ratings[code], 0, code)
    for player, start in admit(
        event, tournament.speed, by_player, typed, offered=offered, other_lists=lists, **options
    ).items():
        entry = by_player[player]
        entry.rating, entry.rating_typed = start.rating, player in typed
        entry.rating_source, entry.rating_month = start.source, start.month
        if not (entry.k_typed and entry.k and start.k):
            entry.k = start.k
    _seed(tournament, by_player)


def _seed(tournament: Tournament, entries: Mapping[int, Entry]) -> None:
    seeding = tournament.seeding
    for player, ratings in ratings_on(seeding.lists, entries).items():
        entry = entries[player]
        code, rating = seeding.choose(ratings | {START: entry.rating})
        entry.seed_source, entry.seed_rating = ("", None) if code == START else (code, rating)
