"""Choosing the tie-breaks, and settling the ties that they leave."""

from collections.abc import Mapping, Sequence
from random import SystemRandom

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from players.rules.people import MAX_RATING, MIN_RATING
from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.change import NeedsConfirmation, changing, log
from tournaments.models import Entry, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.models.standings import rank_stored, tiebreaks_of
from tournaments.rules.standings import Standing, shared_places
from tournaments.rules.tiebreaks.codes import choose

MAX_TIEBREAKS = 12


def set_tiebreaks(
    tournament: Tournament, user: User, codes: Sequence[str], unrated_rating: int = 0, *, confirmed: bool = False
) -> None:
    """No codes restore the default list. Once play has begun, a change needs confirming and is made public."""
    if unrated_rating and not MIN_RATING <= unrated_rating <= MAX_RATING:
        raise Refused(_("A rating is between %(low)d and %(high)d.") % {"low": MIN_RATING, "high": MAX_RATING})
    with changing(tournament):
        chosen = choose(codes, tournament.structure)
        if len(chosen) > MAX_TIEBREAKS:
            raise Refused(_("A tournament can have at most %d tie-breaks.") % MAX_TIEBREAKS)
        before = _described(tournament)
        tournament.tiebreaks = ([tiebreak.code for tiebreak in chosen] or ["PTS"]) if codes else []
        tournament.unrated_rating = unrated_rating
        if _described(tournament) == before:
            return
        started = tournament.progress.round > 0
        if started and not confirmed:
            raise NeedsConfirmation(
                _("Change the tie-breaks after play has begun?"),
                _("FIDE requires them to be published before the start (C.07 article 4.1)."),
                _("Ranks and prizes may change, and the change will be listed among the public corrections."),
            )
        tournament.save(update_fields=["tiebreaks", "unrated_rating"])
        action = Message("Changed the tie-breaks")
        log(tournament, user, action, before=before, after=_described(tournament), public=started)


def record_play_off(tournament: Tournament, user: User, order: Mapping[int, int]) -> None:
    """`order` holds a place for every entry of one tie. Equal places stay tied, so all equal is no play-off."""
    with changing(tournament):
        tie = _tie(tournament, set(order))
        _settle(tournament, user, tie, order, Message("Recorded a play-off"))


def draw_lots(tournament: Tournament, user: User, entry_ids: set[int]) -> None:
    with changing(tournament):
        tie = _tie(tournament, entry_ids)
        if tie[0].rank != tie[-1].rank:
            raise Refused(_("This tie is settled already. Undo that first if lots must be drawn again."))
        order = {entry: place for place, entry in enumerate(SystemRandom().sample(sorted(entry_ids), len(tie)), 1)}
        _settle(tournament, user, tie, order, Message("Drew lots"))


def _tie(tournament: Tournament, entry_ids: set[int]) -> list[Standing]:
    if not tournament.progress.finished:
        raise Refused(_("A play-off or lots can be recorded once the last result is in."))
    for tie in rank_stored(load_crosstable(tournament)).unbroken_ties():
        if {standing.player.id for standing in tie} == entry_ids:
            return tie
    raise Refused(_("The standings have changed, and these players no longer form a tie. Here they are as they stand."))


def _settle(tournament: Tournament, user: User, tie: list[Standing], order: Mapping[int, int], action: Message) -> None:
    places = shared_places([order[standing.player.id] for standing in tie])
    undone = max(places) == 1
    entries = [
        Entry(pk=each.player.id, play_off=0 if undone else place) for each, place in zip(tie, places, strict=True)
    ]
    Entry.objects.bulk_update(entries, ["play_off"])
    for standing, place in zip(tie, places, strict=True):
        if (rank := tie[0].rank + place - 1) != standing.rank or not undone:
            log(
                tournament,
                user,
                Message("Undid a play-off or lots") if undone else action,
                entry_id=standing.player.id,
                before=Message("rank %(rank)d", rank=standing.rank),
                after=Message("rank %(rank)d", rank=rank),
                public=True,
            )


def _described(tournament: Tournament) -> tuple[Message, ...]:
    names = [tiebreak.name for tiebreak in tiebreaks_of(tournament)] or [Message("None")]
    if tournament.unrated_rating:
        names.append(Message("unrated players count as %(rating)d", rating=tournament.unrated_rating))
    return tuple(names)
