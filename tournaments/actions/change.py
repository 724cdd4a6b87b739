"""What every action does: lock the tournament, write, log and raise the revision, in one transaction."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.functional import Promise

from players.shared.bulk import create_all
from players.shared.messages import Message
from players.shared.plain_sql import fetch, reload
from players.shared.refusals import Refused
from tournaments.models import LogLine, Tournament
from tournaments.models.log import as_message
from tournaments.models.revisions import raise_revision

Confirmed = bool | Collection[str]
"""The `key`s of the questions that the user has agreed to. True agrees to whatever may be asked."""


class NeedsConfirmation(Refused):
    """The action is possible once the user has agreed to its consequences. Each reason is a sentence."""

    def __init__(self, question: Message | str, *reasons: Message | str, button: Message) -> None:
        super().__init__(question)
        self.reasons, self.button = reasons, button

    @property
    def key(self) -> str:
        """Stands for the exact words that are shown, so agreeing to them agrees to nothing else."""
        return sha256("\n".join(map(str, (self, *self.reasons))).encode()).hexdigest()[:16]


def ask_first(confirmed: Confirmed, question: Message | str, *reasons: Message | str, button: Message) -> None:
    """Stops the action, unless the user has agreed to this very question with these very reasons.

    `button` names what agreeing does, such as "Take back the round".
    """
    asking = NeedsConfirmation(question, *reasons, button=button)
    if confirmed is not True and asking.key not in (confirmed or ()):
        raise asking


@contextmanager
def changing(tournament: Tournament, *, may_lag: bool = False) -> Iterator[None]:
    """Inside, `tournament` is up to date and no one else can change it. Save it with `update_fields`."""
    with transaction.atomic():
        # The update comes first because it is also the row's lock.
        # A tournament's first change is always urgent, so that there is a revision to count the results from.
        raise_revision(tournament, may_lag=may_lag and tournament.urgent_revision > 0)
        reload(tournament)
        vars(tournament).pop("progress", None)
        yield
    vars(tournament).pop("progress", None)


def log(tournament: Tournament, user: User | None, action: Message, **details: Any) -> LogLine:
    """`action` is a heading without values, and `details` are LogLine's other fields.

    Name people through `entry`, `opponent` or `player`, so that the line follows a corrected or anonymised name.
    """
    if action.values:
        raise ValueError("The values of a log line belong in `before` and `after`.")
    # Django would store a lazy label as text, in the language of whoever made the change.
    details |= {name: as_message(value) for name, value in details.items() if isinstance(value, Promise)}
    line = LogLine(tournament=tournament, user=user, action=action.template, **details)
    if entry := details.get("entry"):
        line.player_id = entry.player_id
    elif line.entry_id:
        [[line.player_id]] = fetch("SELECT player_id FROM tournaments_entry WHERE id = %s", [line.entry_id])
    create_all([line])
    return line
