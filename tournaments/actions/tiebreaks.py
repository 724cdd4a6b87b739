"""Choosing the tie-breaks, and settling the ties that they leave."""

from collections.abc import Collection, Mapping, Sequence
from random import SystemRandom

from django.contrib.auth.models import User

from players.rules.people import MAX_RATING, MIN_RATING
from players.shared.bulk import update_rows
from players.shared.messages import Figure, Message
from players.shared.refusals import Refused
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.fide_mode import depart
from tournaments.models import Entry, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.models.standings import rank_stored, tiebreaks_of
from tournaments.rules.crosstable import MAX_TYPED, TYPED_UNIT
from tournaments.rules.fide_mode import TIEBREAKS
from tournaments.rules.standings import Ranking, Standing, shared_places
from tournaments.rules.tiebreaks.codes import choose
from tournaments.rules.tiebreaks.working import plain_decimal

MAX_TIEBREAKS = 12


def set_tiebreaks(
    tournament: Tournament,
    user: User,
    codes: Sequence[str],
    unrated_rating: int = 0,
    *,
    unrated_left_out: bool = False,
    confirmed: Confirmed = False,
) -> None:
    """No codes restore the default list. Once play has begun, a change needs confirming and is made public."""
    if unrated_rating and not MIN_RATING <= unrated_rating <= MAX_RATING:
        raise Refused(Message("A rating is between %(low)d and %(high)d.", low=MIN_RATING, high=MAX_RATING))
    with changing(tournament):
        chosen = choose(codes, tournament.structure)
        if len(chosen) > MAX_TIEBREAKS:
            raise Refused(Message("A tournament can have at most %(most)d tie-breaks.", most=MAX_TIEBREAKS))
        before = _logged(tournament)
        tournament.tiebreaks = ([tiebreak.code for tiebreak in chosen] or ["PTS"]) if codes else []
        tournament.unrated_rating = unrated_rating
        tournament.unrated_left_out = unrated_left_out and not unrated_rating
        if _logged(tournament) == before:
            return
        started = tournament.progress.round > 0
        if started:
            reasons = [
                Message("From %(before)s to %(after)s.", before=before, after=_logged(tournament)),
                Message("Ranks and prizes may change, and the change will be listed among the public corrections."),
            ]
            if tournament.competitors.exclude(play_off=0).exists():
                reasons.append(Message("Lots or a play-off no longer count where the new tie-breaks change the tie."))
            if tournament.in_fide_mode:
                depart(tournament, user, confirmed, TIEBREAKS, *reasons, before=before, after=_logged(tournament))
            else:
                ask_first(confirmed, TIEBREAKS.question, TIEBREAKS.says, *reasons, button=TIEBREAKS.button)
        tournament.save(update_fields=["tiebreaks", "unrated_rating", "unrated_left_out"])
        action = Message("Changed the tie-breaks")
        log(tournament, user, action, before=before, after=_logged(tournament), public=started)


def type_values(tournament: Tournament, user: User, values: Mapping[int, int | None]) -> None:
    """Sets the typed tie-break of these entries, in hundredths. None ranks below any value."""
    if any(abs(value or 0) > MAX_TYPED for value in values.values()):
        raise Refused(Message("A typed tie-break has at most six digits before the decimal point."))
    with changing(tournament):
        stored = dict(tournament.competitors.values_list("id", "typed_tiebreak"))
        changed = {pk: value for pk, value in values.items() if stored.get(pk, value) != value}
        update_rows(Entry, ["typed_tiebreak"], [(value, pk) for pk, value in changed.items()])
        for pk, value in changed.items():
            typed = stored[pk], value
            before, after = ("" if each is None else Figure(plain_decimal(each, TYPED_UNIT)) for each in typed)
            log(tournament, user, Message("Typed a tie-break value"), entry_id=pk, before=before, after=after)


def record_play_off(tournament: Tournament, user: User, order: Mapping[int, int]) -> None:
    """`order` holds a place for every entry of one tie.

    Among all who are level on points it goes before the tie-breaks, which then order those with equal places.
    """
    with changing(tournament):
        ranking = _final_ranking(tournament)
        on_points = _find(ranking.level_on_points(), order)
        if not on_points:
            _unbroken_tie(ranking, order)
        _store(tournament, user, ranking, order, Message("Recorded a play-off"), on_points=bool(on_points))


def draw_lots(tournament: Tournament, user: User, entry_ids: Collection[int]) -> None:
    with changing(tournament):
        ranking = _final_ranking(tournament)
        tie = _unbroken_tie(ranking, entry_ids)
        if tie[0].rank != tie[-1].rank:
            raise Refused(Message("This tie is settled already. Undo that first if lots must be drawn again."))
        order = {entry: place for place, entry in enumerate(SystemRandom().sample(sorted(entry_ids), len(tie)), 1)}
        _store(tournament, user, ranking, order, Message("Drew lots"), on_points=False)


def undo_play_off(tournament: Tournament, user: User, entry_ids: Collection[int]) -> None:
    """Or the lots that were drawn."""
    with changing(tournament):
        ranking = _final_ranking(tournament)
        level = _find(ranking.level_on_points(), entry_ids)
        on_points = bool(level) and level[0].player.number in ranking.played_off
        if not on_points:
            _unbroken_tie(ranking, entry_ids)
        _store(tournament, user, ranking, dict.fromkeys(entry_ids, 0), Message("Undid a play-off or lots"), on_points)


def _final_ranking(tournament: Tournament) -> Ranking:
    if not tournament.progress.finished:
        raise Refused(Message("A play-off or lots can be recorded once the last result is in."))
    return rank_stored(load_crosstable(tournament))


def _find(ties: list[list[Standing]], entry_ids: Collection[int]) -> list[Standing]:
    return next((tie for tie in ties if {standing.player.id for standing in tie} == set(entry_ids)), [])


def _unbroken_tie(ranking: Ranking, entry_ids: Collection[int]) -> list[Standing]:
    if tie := _find(ranking.unbroken_ties(), entry_ids):
        return tie
    raise Refused(
        Message("The standings have changed, and these players no longer form a tie. Here they are as they stand.")
    )


def _store(
    tournament: Tournament, user: User, before: Ranking, order: Mapping[int, int], action: Message, on_points: bool
) -> None:
    """Equal places for all are no decision, and are stored as none."""
    places = shared_places(list(order.values()))
    decided = max(places) > 1
    rows = [(place if decided else 0, entry_id) for entry_id, place in zip(order, places, strict=True)]
    update_rows(Entry, ["play_off_on_points" if on_points else "play_off"], rows)
    for now in rank_stored(load_crosstable(tournament)):
        rank = before[before.index_of_entry[now.player.id]].rank
        if now.rank != rank or (decided and now.player.id in order):
            ranks = {"before": Message("rank %(rank)d", rank=rank), "after": Message("rank %(rank)d", rank=now.rank)}
            log(tournament, user, action, entry_id=now.player.id, public=True, **ranks)


def _logged(tournament: Tournament) -> tuple[Message, ...]:
    names = [tiebreak.name for tiebreak in tiebreaks_of(tournament)] or [Message("None")]
    if tournament.unrated_rating:
        names.append(Message("unrated players count as %(rating)d", rating=tournament.unrated_rating))
    if tournament.unrated_left_out:
        names.append(Message("games against unrated players are left out"))
    return tuple(names)
