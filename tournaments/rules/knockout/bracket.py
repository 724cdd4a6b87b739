"""The tree of a knockout, from the rounds that were paired to the final that is still to come.

Each round has a power of two of lines, and the first line meets the last. A winner takes over the better line of the
match. So the tree follows from the games alone, and holds for rounds that were changed by hand or read from a file.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from players.shared.messages import Message
from tournaments.rules.crosstable import Colour, Crosstable, Outcome, Turn

GOES_ON = frozenset({Outcome.WIN, Outcome.FORFEIT_WIN, Outcome.PAIRING_BYE})
_UNDECIDED = frozenset({Outcome.PENDING, Outcome.DRAW})


@dataclass(eq=False, slots=True)
class Meeting:
    """A place in the bracket: a match, a bye, or one whose competitors are not known yet. Round 0 holds the seeds."""

    round: int
    sides: tuple[int, int] = (0, 0)  # pairing numbers, the better line first; 0 for nobody, or nobody yet
    feeders: tuple["Meeting", ...] = ()  # where each side comes from
    winner: int = 0
    undecided: bool = False  # if it is decided and has no winner, nobody goes on

    @property
    def loser(self) -> int:
        return sum(self.sides) - self.winner if self.winner else 0

    @property
    def waiting(self) -> bool:
        """Whether an earlier match has yet to say who plays here."""
        return any(feeder.undecided for feeder in self.feeders)


NOBODY = Meeting(0)


def rounds_needed(competitors: int) -> int:
    return max(competitors - 1, 0).bit_length()


def round_name(rounds_after_it: int) -> Message:
    named = Message("Final"), Message("Semi-final"), Message("Quarter-final")
    return named[rounds_after_it] if rounds_after_it < 3 else Message("Last %(size)d", size=2 << rounds_after_it)


def foresee(number: int, one: Meeting, other: Meeting) -> Meeting:
    """What the winners of these two come to in that round. Someone without an opponent goes on at once."""
    sides = one.winner, other.winner
    undecided = one.undecided or other.undecided or all(sides)
    return Meeting(number, sides, (one, other), 0 if undecided else sum(sides), undecided)


def foresee_third_place(final: Meeting) -> Meeting | None:
    """None if a semi-final has no loser."""
    if all(semi.undecided or semi.loser for semi in final.feeders):
        one, other = final.feeders
        return Meeting(final.round, (one.loser, other.loser), final.feeders, undecided=True)
    return None


class Bracket:
    def __init__(self, table: Crosstable) -> None:
        """`table` is that of the competitors."""
        self.table = table
        self.rounds: list[list[Meeting]] = []  # each by line
        lines, paired = [Meeting(0, (number, 0), winner=number) for number in table.players], table.rounds_paired
        while len(lines) > 1 or len(self.rounds) < max(paired, 1):
            number, size = len(self.rounds) + 1, 1 << max(rounds_needed(len(lines)), 1)
            lines = lines + [NOBODY] * (size - len(lines))
            if number <= paired:
                lines = self._as_paired(number, lines)
            else:
                lines = [foresee(number, lines[line], lines[-1 - line]) for line in range(size // 2)]
            self.rounds.append(lines)
        self.final = lines[0]

    def name(self, number: int) -> Message:
        return round_name(max(len(self.rounds) - number, 0))

    def from_the_top(self, number: int) -> list[Meeting]:
        """A round's meetings as the bracket is drawn."""
        meetings = [self.final]
        for _round in range(len(self.rounds) - number):
            meetings = [feeder for each in meetings for feeder in each.feeders if feeder is not NOBODY]
        return meetings

    def with_third_place(self, number: int) -> list[Meeting]:
        """All the round's meetings, in the order of their boards."""
        third = self.third_place if number == len(self.rounds) else None
        return [*self.from_the_top(number), *filter(None, [third])]

    @cached_property
    def third_place(self) -> Meeting | None:
        """The match that was paired for it, or else the one that the options ask for."""
        if not (third := foresee_third_place(self.final)):
            return None
        one, other = third.sides
        if third.round <= self.table.rounds_paired and not third.waiting:
            met = self.turn(one, third.round).opponent == other
            return self._judged(third.round, third.sides, third.feeders) if met else None
        return third if self.table.format.all_options.get("third_place") else None

    def turn(self, competitor: int, number: int) -> Turn:
        return self.table.players[competitor].turns[number - 1]

    def seated(self, meeting: Meeting) -> bool:
        """Whether its two sides have been paired with each other."""
        one, other = meeting.sides
        paired = meeting.round <= self.table.rounds_paired
        return bool(paired and one and other and self.turn(one, meeting.round).opponent == other)

    def colours(self, meeting: Meeting) -> tuple[int, int]:
        """White and Black in game 1. The higher seed has the initial colour in odd rounds."""
        higher, lower = sorted(meeting.sides)
        starts_with_white = self.table.initial_colour is not Colour.BLACK
        return (higher, lower) if starts_with_white == bool(meeting.round % 2) else (lower, higher)

    def _as_paired(self, number: int, lines: Sequence[Meeting]) -> list[Meeting]:
        turns = {each: player.turns[number - 1] for each, player in self.table.players.items()}
        holders = [line.winner for line in lines]
        line_of = {holder: line for line, holder in enumerate(holders) if holder}
        active = {each for each, turn in turns.items() if turn.opponent or turn.outcome is Outcome.PAIRING_BYE}
        idle = dict.fromkeys(line for line, holder in enumerate(holders) if holder not in active)

        def take_idle(line: int) -> int | None:
            """The line that this one is due to meet if that is idle too, else the last that is."""
            due = len(lines) - 1 - line
            taken = due if due in idle else next(reversed(idle), None)
            if taken is not None:
                del idle[taken]
            return taken

        def pairs_of_lines() -> Iterator[tuple[int, int | None]]:
            alone = []
            for holder, line in line_of.items():
                opponents_line = line_of.get(turns[holder].opponent)
                if opponents_line is None and holder in active:
                    alone.append(line)
                elif opponents_line is not None and line < opponents_line:
                    yield line, opponents_line
            # The arbiter may give a bye to someone who was out, in place of someone who has left.
            for outsider in sorted(active - line_of.keys()):
                if not turns[outsider].opponent and idle:
                    line = next(iter(idle))
                    del idle[line]
                    holders[line] = outsider
                    alone.append(line)
            for line in sorted(alone, key=lambda line: len(lines) - 1 - line not in idle):
                yield line, take_idle(line)
            for line in sorted(idle, key=lambda line: (len(lines) - 1 - line not in idle, not lines[line].undecided)):
                if line in idle:
                    del idle[line]
                    yield line, take_idle(line)

        by_line = {}
        for line, other in pairs_of_lines():
            opponent = turns[holders[line]].opponent if holders[line] else 0
            sides = holders[line], opponent or (0 if other is None else holders[other])
            feeders = lines[line], NOBODY if other is None else lines[other]
            if other is not None and other < line:
                line, sides, feeders = other, sides[::-1], feeders[::-1]
            by_line[line] = self._judged(number, sides, feeders)
        return [by_line[line] for line in sorted(by_line)]

    def _judged(self, number: int, sides: tuple[int, int], feeders: tuple[Meeting, ...]) -> Meeting:
        outcomes = {side: self.turn(side, number).outcome for side in sides if side}
        meeting = Meeting(number, sides, feeders, next((side for side in outcomes if outcomes[side] in GOES_ON), 0))
        meeting.undecided = not meeting.winner and (meeting.waiting or not _UNDECIDED.isdisjoint(outcomes.values()))
        return meeting
