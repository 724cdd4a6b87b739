"""FIDE mode: every departure from FIDE's rules goes through here. Outside the mode, nothing here asks or writes.

All but `leave_fide_mode` run inside another action's `changing`.
"""

from typing import Any

from django.contrib.auth.models import User

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.models import Tournament
from tournaments.rules.fide_mode import CHANGEABLE_ROUNDS, LEFT, TOO_OLD, FideRule, Level, scoring_fault


def depart(
    tournament: Tournament, user: User | None, confirmed: Confirmed, rule: FideRule, *reasons: Message, **details: Any
) -> None:
    """Warns, and then notes the departure."""
    warn(tournament, confirmed, rule, *reasons)
    note(tournament, user, rule, **details)


def warn(tournament: Tournament, confirmed: Confirmed, rule: FideRule, *reasons: Message) -> None:
    """Tells the arbiter the rule and these particulars, and asks as often as the rule's level requires."""
    if not tournament.in_fide_mode:
        return
    if rule.level is Level.INFORMS:
        tournament.notices.extend([*reasons, rule.says])
    elif rule.level is Level.ASKS:
        ask_first(confirmed, rule.question, rule.says, *reasons, rule.consequence, button=rule.button)
    else:
        ask_first(confirmed, rule.question, rule.says, *reasons, rule.consequence, button=Message("Go on"))
        again = Message("Once more: %(question)s", question=rule.question)
        ask_first(confirmed, again, rule.consequence, button=rule.button)


def note(tournament: Tournament, user: User | None, rule: FideRule, **details: Any) -> None:
    """One line of the log, which the public corrections and the TRF's `###` lines are made from.

    `details` are as for `log`. `before` and `after` go into the public TRF, so they hold no names.
    """
    if tournament.in_fide_mode:
        details.setdefault("round_number", tournament.round_being_played or None)
        log(tournament, user, rule.heading, departure=rule.code, public=rule.public, **details)


def forbid(tournament: Tournament, cause: Message) -> None:
    """For what FIDE mode does not allow at all."""
    if tournament.in_fide_mode:
        raise Refused(forbidden(cause))


def forbidden(cause: Message) -> Message:
    return Message(
        "FIDE mode does not allow this. %(cause)s To do it all the same, first leave FIDE mode in the settings.",
        cause=cause,
    )


def is_closed(tournament: Tournament, number: int) -> bool:
    """Whether FIDE mode no longer lets this round be changed."""
    return tournament.in_fide_mode and number <= tournament.round_being_played - CHANGEABLE_ROUNDS


def check_changeable(tournament: Tournament, number: int) -> None:
    if is_closed(tournament, number):
        forbid(tournament, TOO_OLD)


def passes_on_its_leaving(source: Tournament) -> bool:
    """A copy or a new section starts in FIDE mode again, unless it takes over a scoring that the mode forbids."""
    return source.rated_on == "fide" and bool(scoring_fault(source.scoring, source.format))


def leave_fide_mode(tournament: Tournament, user: User | None, confirmed: Confirmed = False) -> None:
    with changing(tournament):
        leave(tournament, user, confirmed)


def leave(tournament: Tournament, user: User | None, confirmed: Confirmed, *reasons: Message) -> None:
    """Nothing sets `left_fide_mode` back."""
    if tournament.in_fide_mode:
        depart(tournament, user, confirmed, LEFT, *reasons)
        tournament.left_fide_mode = True
        tournament.save(update_fields=["left_fide_mode"])
