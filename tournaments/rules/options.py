"""The choices that a format offers when a tournament is set up."""

from typing import Any, NamedTuple

from players.shared.messages import Message


class Option(NamedTuple):
    """One of `choices`, or else a whole number within `limits`. The format's parts read it under its key."""

    key: str
    label: Message
    default: Any
    choices: tuple[tuple[Any, Message | str], ...] = ()
    limits: tuple[int, int] = (1, 99)
    help: Message | str = ""
    fixed: bool = True  # It cannot be changed once round 1 is paired.

    def allows(self, value: object) -> bool:
        if self.choices:
            return any(value == choice for choice, _label in self.choices)
        return type(value) is int and self.limits[0] <= value <= self.limits[1]

    def text(self, value: object) -> Message | str:
        return next((label for choice, label in self.choices if choice == value), str(value))


CYCLES = Option(
    "cycles",
    Message("Cycles"),
    1,
    help=Message("How often everybody meets. Two players and several cycles make a match."),
)
GAMES = Option(
    "games",
    Message("Games in each round"),
    1,
    choices=((1, Message("One")), (2, Message("Two"))),
    help=Message("Two are played against the same opponent, one with each colour."),
)
SWAP_ROUNDS = Option(
    "swap_rounds",
    Message("Order of the rounds"),
    True,
    choices=((True, Message("As FIDE recommends")), (False, Message("The same in both cycles"))),
    help=Message("FIDE swaps the first cycle’s last two rounds, so that nobody has one colour three times running."),
)

_SHARES = {"0": "0", "1/4": "¼", "1/3": "⅓", "1/2": "½", "2/3": "⅔", "3/4": "¾", "1": "1"}


def share_text(share: object) -> str:
    return _SHARES.get(str(share), str(share))


def _share(key: str, label: Message, default: str) -> Option:
    choices = tuple((share, Message("%(share)s of one’s own value", share=text)) for share, text in _SHARES.items())
    return Option(key, label, default, choices, fixed=False)


KEIZER_OPTIONS = (
    _share("bye_share", Message("A bye is worth"), "1/2"),
    _share("duty_share", Message("Club duty is worth"), "2/3"),
    _share("absence_share", Message("An absence is worth"), "1/3"),
    Option("paid_absences", Message("Absences that score"), 5, limits=(0, 99), fixed=False),
    Option(
        "rounds_apart",
        Message("Rounds before meeting again"),
        3,
        limits=(0, 99),
        help=Message("99 forbids any repeat."),
        fixed=False,
    ),
    Option(
        "until_settled",
        Message("Score again"),
        False,
        choices=((False, Message("Once after each round")), (True, Message("Until the order stands still"))),
        fixed=False,
    ),
)
