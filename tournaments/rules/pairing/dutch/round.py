"""Pairing a round, bracket by bracket from the top score down (C.04.3 art. 1.9)."""

from collections.abc import Iterable, Iterator

from players.shared.messages import Message
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.pairing.colours import allocate
from tournaments.rules.pairing.deadlock import describe_deadlock
from tournaments.rules.pairing.dutch.bracket import PairedBracket, pair_bracket
from tournaments.rules.pairing.dutch.criteria import BracketToPair
from tournaments.rules.pairing.dutch.participants import Participants, Players
from tournaments.rules.pairing.initial_colour import initial_colour
from tournaments.rules.pairing.matching.candidates import Candidates
from tournaments.rules.pairing.matching.largest import largest_matching
from tournaments.rules.pairing.matching.sets import Graph, disconnect, first
from tournaments.rules.pairing.order import board_order
from tournaments.rules.pairing.result import Bracket, NoLegalPairing, Pairing


class DutchRound:
    """The next round of a tournament. Raises NoLegalPairing if it cannot be completed."""

    def __init__(self, table: Crosstable) -> None:
        self.participants = participants = Participants(table)
        if len(participants.entrants) < 2:
            raise NoLegalPairing(
                Message(
                    "Round %(round)d cannot be paired: fewer than two players are present.",
                    round=participants.round_number,
                )
            )
        self.initial_colour = initial_colour(table)
        self.opponents = participants.possible_opponents()
        largest = largest_matching(self.opponents, participants.everyone | participants.bye)
        if largest.unmatched:
            names = [table.players[entrant.number].name for entrant in participants.entrants]
            raise NoLegalPairing(
                describe_deadlock(
                    participants.round_number, self.opponents, largest, participants.bye, names, participants.bans()
                )
            )
        self.in_line_for_bye: Players = 0
        if participants.bye:  # C5: the bye goes to the lowest score that leaves the others pairable.
            candidates = Candidates(self.opponents, participants.everyone | participants.bye, largest.mates)
            groups = reversed(participants.scoregroups.values())
            self.in_line_for_bye = next(group for group in groups if candidates.seek(first(participants.bye), group))
            disconnect(self.opponents, participants.bye, participants.everyone & ~self.in_line_for_bye)

    def pairing(self) -> Pairing:
        return self.pairing_of(self.paired_brackets())

    def paired_brackets(self, *, keep_survivors: bool = False) -> Iterator[PairedBracket]:
        moved_down = 0
        for index in range(len(self.participants.scoregroups)):
            paired = pair_bracket(*self.bracket_to_pair(index, moved_down), keep_survivors=keep_survivors)
            yield paired
            moved_down = paired.downfloaters

    def bracket_to_pair(self, index: int, moved_down: Players) -> tuple[Graph, BracketToPair]:
        """Who may meet whom from that scoregroup down, and its bracket. The top scoregroup has index 0."""
        participants = self.participants
        residents, following = [*participants.scoregroups.values(), 0][index : index + 2]
        further_down = participants.below(residents | following)
        holds_bye = bool(participants.bye) and not self.in_line_for_bye & (following | further_down)
        opponents = dict(self.opponents)
        disconnect(opponents, moved_down, moved_down)  # A moved-down player only meets a resident.
        return opponents, BracketToPair(participants, moved_down, residents, following, further_down, holds_bye)

    def pairing_of(self, paired_brackets: Iterable[PairedBracket]) -> Pairing:
        entrants, numbers = self.participants.entrants, self.participants.numbers
        brackets, colours = [], []
        for score, paired in zip(self.participants.scoregroups, paired_brackets, strict=True):
            pairs = [(entrants[higher], entrants[lower]) for higher, lower in paired.pairs]
            colours += [allocate(higher, lower, self.initial_colour) for higher, lower in pairs]
            brackets.append(
                Bracket(
                    score=score,
                    moved_down=numbers(paired.attempt.bracket.moved_down),
                    residents=numbers(paired.attempt.bracket.residents),
                    pairs=tuple([(higher.number, lower.number) for higher, lower in pairs]),
                    downfloaters=numbers(paired.downfloaters),
                    upper_half=numbers(paired.upper_half),
                )
            )
        scores = {entrant.number: entrant.score for entrant in entrants}
        boards = board_order([(pair.white.number, pair.black.number) for pair in colours], scores)
        return Pairing(boards, next(iter(brackets[-1].downfloaters), 0), tuple(brackets))
