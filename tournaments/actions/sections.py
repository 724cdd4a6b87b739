"""Several tournaments under one event, and players moving between them."""

from collections.abc import Sequence
from contextlib import ExitStack

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.addresses import create_event
from tournaments.actions.byes import unseat
from tournaments.actions.change import changing, log
from tournaments.actions.creating import create_tournament
from tournaments.actions.entries import check_field_open, check_room, take_in
from tournaments.actions.hall import shared_announcement
from tournaments.actions.numbering import renumber
from tournaments.actions.rating import recalculate_ratings, relist
from tournaments.actions.settings import change_settings
from tournaments.models import ByeRequest, Entry, KeepApart, Tournament
from tournaments.models.revisions import raise_revisions
from tournaments.rules.crosstable import Outcome

_INHERITED = (
    "visibility",
    *("name", "owner", "event", "place", "federation", "start_date", "end_date", "chief_arbiter", "deputies"),
    *("system", "rounds_planned", "bye_limit", "scoring_points", "speed", "time_control", "rated_on", "tiebreaks"),
)


def add_section(tournament: Tournament, user: User | None, section: str, first_section: str = "") -> Tournament:
    """A new section with this one's settings. A tournament that stood alone becomes the section `first_section`."""
    with changing(tournament):
        if not tournament.event_id:
            event = create_event(tournament)
            change_settings(tournament, user, event=event, section=first_section)
        inherited = {field: getattr(tournament, field) for field in _INHERITED}
        added = create_tournament(user, section=section, announcement=shared_announcement(tournament), **inherited)
        raise_revisions(added.siblings())
        log(tournament, user, Message("Added a section"), after=added.section)
    return added


def move_entries(tournament: Tournament, user: User | None, entries: Sequence[Entry], target: Tournament) -> None:
    """Before their section starts. If the other has started, they are late entries there."""
    with ExitStack() as locks:
        # Always in one order, so that two opposite moves cannot wait for each other.
        for section in sorted((tournament, target), key=lambda section: section.pk):
            locks.enter_context(changing(section))
        if not tournament.siblings().filter(pk=target.pk).exists():
            raise Refused(_("Players can move only to another section of this event."))
        if tournament.progress.round:
            raise Refused(_("%(name)s has started, so its players can no longer move.") % {"name": tournament.section})
        moving = list(tournament.entries.filter(pk__in=[entry.pk for entry in entries]))
        if not moving:
            raise Refused(_("Tick the players who are to move."))
        if double := target.entries.filter(player__in=[entry.player_id for entry in moving]).first():
            raise Refused(_("%(name)s is already in %(section)s.") % {"name": double, "section": target.section})
        check_field_open(tournament)
        check_room(target, len(moving))

        ids = [entry.pk for entry in moving]
        unseat(tournament, ids)
        KeepApart.entries.through.objects.filter(entry__in=ids).delete()
        ByeRequest.objects.filter(entry__in=ids).delete()  # the other section has its own rounds and limit
        Entry.objects.filter(pk__in=ids).update(
            tournament=target, number=0, no_show=False, withdrawn_from=None, fixed_board=None, virtual_points=None
        )
        renumber(tournament)
        recalculate_ratings(tournament)
        relist(target, moving)
        take_in(target, moving, Outcome.ZERO_BYE)
        for section in (tournament, target):
            whom = {"entry": moving[0]} if len(moving) == 1 else {}
            action = Message("Moved players to another section")
            log(section, user, action, before=tournament.section, after=target.section, **whom)
