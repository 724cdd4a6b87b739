"""What the Dutch system knows of a player before a round, in words. It holds however the round was paired."""

from collections.abc import Iterator, Sequence

from players.shared.messages import Message
from tournaments.rules.crosstable import Colour, Crosstable, Outcome, points_text
from tournaments.rules.pairing.checklist import ChecklistLine
from tournaments.rules.pairing.explanation import Fact
from tournaments.rules.pairing.history import Entrant, Float, PreferenceStrength

_FLOATS: dict[Float | None, Message | str] = {Float.DOWN: Message("↓ down"), Float.UP: Message("↑ up"), None: ""}
_DUE: dict[tuple[Colour | None, PreferenceStrength], Message] = {
    (Colour.WHITE, PreferenceStrength.MILD): Message("White, mild"),
    (Colour.WHITE, PreferenceStrength.STRONG): Message("White, strong"),
    (Colour.WHITE, PreferenceStrength.ABSOLUTE): Message("White, absolute"),
    (Colour.BLACK, PreferenceStrength.MILD): Message("Black, mild"),
    (Colour.BLACK, PreferenceStrength.STRONG): Message("Black, strong"),
    (Colour.BLACK, PreferenceStrength.ABSOLUTE): Message("Black, absolute"),
}


def _colour_due(entrant: Entrant) -> Message | str:
    return _DUE.get((entrant.preference.colour, entrant.preference.strength), "")


def checklist_line(entrant: Entrant) -> ChecklistLine:
    last, earlier = (_FLOATS[direction] for direction in entrant.floats)
    known = entrant.number, entrant.score, entrant.colours, entrant.met
    return ChecklistLine(*known, entrant.may_have_bye, _colour_due(entrant), last, earlier)


def facts_about(table: Crosstable, seated: Sequence[Entrant]) -> Iterator[Fact]:
    done = table.rounds_paired
    virtual = [sum(table.players[entrant.number].virtual_points[done : done + 1]) for entrant in seated]
    points = [_points(table, entrant, extra) for entrant, extra in zip(seated, virtual, strict=True)]
    yield Fact(Message("Points before the round"), tuple(points))
    if any(virtual):
        yield Fact(Message("Added by acceleration"), tuple(points_text(extra) if extra else "" for extra in virtual))
    if done:
        yield Fact(Message("Colours played"), tuple(entrant.colours for entrant in seated))
        yield Fact(Message("Colour due"), tuple(map(_colour_due, seated)))
    for back in range(min(done, 2)):
        label = Message("Float in round %(round)d", round=done - back)
        yield Fact(label, tuple(_FLOATS[entrant.floats[back]] for entrant in seated))


def _points(table: Crosstable, entrant: Entrant, virtual: int) -> Message | str:
    points = points_text(entrant.score - virtual)
    if any(turn.outcome is Outcome.PENDING for turn in table.players[entrant.number].turns):
        return Message("%(points)s, counting an unfinished game as a draw", points=points)
    return points
