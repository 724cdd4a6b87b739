"""A tournament's revision rises with every change. What pages derive from it is computed once for each revision."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from django.db import connection
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest

from players.shared.plain_sql import find
from tournaments.models.recent import RecentlyUsed
from tournaments.models.tournament import Tournament, revision_now

T = TypeVar("T")
P = ParamSpec("P")

MOST_VALUES = 200  # of all tournaments together; a running one has about ten
_RAISED = "CASE WHEN revision < %(now)s THEN %(now)s ELSE revision + 1 END"
_RAISE = f"UPDATE tournaments_tournament SET revision = {_RAISED}, urgent_revision = {_RAISED} WHERE id = %(id)s"
_RAISE_FOR_RESULT = f"UPDATE tournaments_tournament SET revision = {_RAISED} WHERE id = %(id)s"


class Revisions(NamedTuple):
    """Where a tournament stands in the database."""

    tournament_id: int
    latest: int
    urgent: int  # the last one that no page may lag behind; see `raise_revision`


@dataclass
class Revision:
    """All that has been derived from one revision of a tournament."""

    tournament_id: int
    number: int
    tournament: Tournament | None = None  # the copy that the public pages share
    values: dict[Hashable, Any] = field(default_factory=dict)
    # Each of these is kept with what it was computed from, and handed on to the next revision.
    carried: dict[Hashable, tuple[object, Any]] = field(default_factory=dict)

    def keep(self) -> None:
        _revisions.put(self.tournament_id, self, 1 + len(self.values) + len(self.carried))


_revisions: RecentlyUsed[Revision] = RecentlyUsed(MOST_VALUES)


def raise_revisions(tournaments: QuerySet[Tournament]) -> None:
    raised = Greatest(F("revision") + 1, revision_now())
    tournaments.update(revision=raised, urgent_revision=raised)


def raise_revision(tournament: Tournament, *, may_lag: bool = False) -> None:
    """With `may_lag`, crowded public pages may show the change a moment late.

    That is for a result that is logged with its game and changes nothing else: no entry, no other match, and not which
    rounds are complete. Every other change becomes the `urgent_revision`, so two revisions that share one differ in
    such results alone.
    """
    with connection.cursor() as cursor:
        cursor.execute(_RAISE_FOR_RESULT if may_lag else _RAISE, {"id": tournament.pk, "now": revision_now()})


def show_at_once(tournament: Tournament) -> None:
    """Takes back `may_lag` for the change in progress."""
    Tournament.objects.filter(pk=tournament.pk).update(urgent_revision=F("revision"))


def kept_tournament(tournament_id: int, oldest: int) -> Tournament | None:
    """The copy that the public pages share, if it is of a revision from `oldest` on."""
    kept = _revisions.get(tournament_id)
    return kept.tournament if kept and kept.number >= oldest else None


def tournament_as_of(revisions: Revisions, oldest: int) -> Tournament:
    """The tournament at a revision from `oldest` on, if possible one whose derived values are already at hand."""
    kept = kept_tournament(revisions.tournament_id, max(oldest, revisions.urgent))
    if kept and kept.revision <= revisions.latest:
        return kept
    if not (tournament := find(Tournament, "WHERE id = %s", [revisions.tournament_id])):
        raise Tournament.DoesNotExist
    revision_of(tournament).tournament = tournament
    return tournament


def revision_of(tournament: Tournament) -> Revision:
    kept = _revisions.get(tournament.pk)
    if kept and kept.number == tournament.revision:
        return kept
    revision = Revision(tournament.pk, tournament.revision, carried=kept.carried if kept else {})
    revision.keep()
    return revision


def per_revision(compute: Callable[Concatenate[Tournament, P], T]) -> Callable[Concatenate[Tournament, P], T]:
    """Remembers a function of a tournament until its revision rises. For pages only: an action is mid-change."""

    @wraps(compute)
    def remembered(tournament: Tournament, /, *args: P.args, **kwargs: P.kwargs) -> T:
        revision, key = revision_of(tournament), (compute, args, tuple(kwargs.items()))
        if key not in revision.values:
            revision.values[key] = compute(tournament, *args, **kwargs)
            revision.keep()
        return cast(T, revision.values[key])

    return remembered


def carried_over(tournament: Tournament, key: Hashable, source: object, compute: Callable[[], T]) -> T:
    """A value that outlives revisions for as long as `source`, all that it is computed from, stays equal."""
    revision = revision_of(tournament)
    kept = revision.carried.get(key)
    if kept is None or kept[0] != source:
        kept = revision.carried[key] = source, compute()
        revision.keep()
    elif kept[0] is not source:
        revision.carried[key] = source, kept[1]  # A large source compares at once with itself, but not with its equal.
    return cast(T, kept[1])


def despite_results(compute: Callable[Concatenate[Tournament, P], T]) -> Callable[Concatenate[Tournament, P], T]:
    """As `per_revision`, for what no single result changes. It is remembered for as long as only results come in."""

    @wraps(compute)
    def remembered(tournament: Tournament, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = compute, args, tuple(kwargs.items())
        return carried_over(
            tournament, key, last_other_change(tournament), lambda: compute(tournament, *args, **kwargs)
        )

    return remembered


def last_other_change(tournament: Tournament) -> int:
    """The revision since which only results have come in. One that was never changed has no urgent revision."""
    return tournament.urgent_revision or tournament.revision
