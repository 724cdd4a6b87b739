"""Pairing stored rounds again in the middle of an action, without keeping the database locked meanwhile.

An action marked `@rechecking` is rolled back when it comes to a `recheck`. The rounds are then paired, and the action
runs again. It takes the findings only if the rounds are still the same.
"""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from players.shared.messages import Message
from tournaments.actions.pairing_checks import faults_of
from tournaments.models import Tournament
from tournaments.models.history import rests_on_results
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.pairing.replay import as_played

ATTEMPTS = 3

Faults = dict[int, list[Message]]
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class _Checked(NamedTuple):
    rests_on: object
    faults: Faults


class _NotCheckedYet(Exception):
    def __init__(self, rests_on: object, check: Callable[[], Faults]) -> None:
        self.rests_on, self.check = rests_on, check


_checked: ContextVar[list[_Checked] | None] = ContextVar("checked", default=None)


def rechecking(
    action: Callable[Concatenate[Tournament, Arguments], Answer],
) -> Callable[Concatenate[Tournament, Arguments], Answer]:
    @wraps(action)
    def run(tournament: Tournament, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Answer:
        checked: list[_Checked] = []
        notices = len(tournament.notices)
        # Inside another such action, it is the outer one that has to let go of the lock.
        for _attempt in range(ATTEMPTS if _checked.get() is None else 0):
            token = _checked.set(checked)
            try:
                return action(tournament, *arguments, **named)
            except _NotCheckedYet as stop:
                wanted = stop
            finally:
                _checked.reset(token)
            del tournament.notices[notices:]
            checked.append(_Checked(wanted.rests_on, wanted.check()))
        return action(tournament, *arguments, **named)  # If the rounds keep changing, they are paired under the lock.

    return run


def recheck(table: Crosstable, rounds: Sequence[int], *, by_name: bool = False) -> Faults:
    """The faults of those of these rounds that have any. `table` is the competitors'."""

    def check() -> Faults:
        return {number: found for number in rounds if (found := faults_of(table, number, by_name=by_name))}

    checked = _checked.get()
    if checked is None or not rests_on_results(table):  # A schedule or a bracket is quick to look up.
        return check()
    # The last round's results are left out, since they keep coming in and do not bear on its pairing.
    last = max(rounds)
    rests_on = table.after(last - 1), as_played(table, last), table.paired_on, rounds, by_name
    for earlier in checked:
        if earlier.rests_on == rests_on:
            return earlier.faults
    raise _NotCheckedYet(rests_on, check)
