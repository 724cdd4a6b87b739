"""What an engine answers to "why this pairing?". A page lays it out without knowing the engine."""

from collections.abc import Callable
from typing import NamedTuple

from players.shared.messages import Message
from tournaments.rules.crosstable import Colour
from tournaments.rules.pairing.replay import same_games
from tournaments.rules.pairing.result import Pairing

COLOUR_NAMES = {Colour.WHITE: Message("White"), Colour.BLACK: Message("Black")}

Seated = tuple[int, ...]
"""The pairing numbers at one board, White first, or the one that has the bye."""

Paragraph = tuple[Message, ...]
"""Whole sentences."""


class Fact(NamedTuple):
    """A row of the table that compares the competitors."""

    label: Message
    values: tuple[Message | str | tuple[Colour, ...], ...]  # one for each of those seated; empty where there is none


class Section(NamedTuple):
    heading: Message | None
    paragraphs: tuple[Paragraph, ...]
    caption: Message | None = None  # of the alternatives
    ruled_out: tuple[tuple[str, Message], ...] = ()  # each alternative's name, and the reason against it
    more: int = 0  # alternatives that are not listed


class Comparison(NamedTuple):
    """How the round that was played compares with the one that the rules give."""

    sentences: Paragraph
    differs: bool
    gives_these: bool = False  # the rules give this game, with either colours, or this bye


class Explanation(NamedTuple):
    facts: tuple[Fact, ...] = ()
    comparison: Comparison | None = None
    sections: tuple[Section, ...] = ()
    footnote: Paragraph = ()


Explainer = Callable[[Pairing, Seated], Explanation]
"""Explains one board, or the bye, of the round as it was played. It may be kept, and asked about every board."""


def compare(
    system: Message, due: Pairing | None, played: Pairing, seated: Seated, name: Callable[[int], str]
) -> Comparison:
    """For an engine that pairs by results. `due` is its own pairing of the round, or None if none is legal."""
    if due is None:
        impossible = Message(
            "On results and numbers as they stand now, %(system)s has no legal pairing for this round. In that case"
            " the Chief Arbiter decides.",
            system=system,
        )
        return Comparison((impossible,), differs=True)
    given = {*due.boards, *zip(due.byes)}
    if seated not in given and seated[::-1] not in given:
        denial = (
            Message("On results and numbers as they stand now, %(system)s does not give this game.", system=system)
            if len(seated) == 2
            else Message("On results and numbers as they stand now, %(system)s does not give this bye.", system=system)
        )
        return Comparison((denial, *(_instead(due, number, name) for number in seated)), differs=True)
    if same_games(due, played):
        same = Message(
            "On results and numbers as they stand now, %(system)s gives the same round, for the reasons below.",
            system=system,
        )
        return Comparison((same,), differs=False, gives_these=True)
    if seated in given:
        finding = Message(
            "On results and numbers as they stand now, %(system)s gives the same here, but not on every other board.",
            system=system,
        )
    else:
        finding = Message(
            "On results and numbers as they stand now, %(system)s gives this game with the colours reversed.",
            system=system,
        )
    warning = Message("The reasons below are for the system’s own pairing.")
    return Comparison((finding, warning), differs=True, gives_these=True)


def _instead(due: Pairing, number: int, name: Callable[[int], str]) -> Message:
    for pair in due.boards:
        if number in pair:
            return Message(
                "%(player)s would play %(opponent)s.", player=name(number), opponent=name(sum(pair) - number)
            )
    return Message("%(player)s would have the bye.", player=name(number))
