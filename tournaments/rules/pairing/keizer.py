"""Keizer pairing: down the ladder, each player takes the nearest opponent who leaves the rest pairable."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from players.shared.messages import Message
from tournaments.rules.crosstable import PLAYED, Colour, Crosstable, Outcome, Points
from tournaments.rules.pairing.breach import Breach, Rule
from tournaments.rules.pairing.engine import Engine, Pairs
from tournaments.rules.pairing.explanation import Explainer, Explanation, Fact, Seated, Section, compare
from tournaments.rules.pairing.matching.candidates import Candidates
from tournaments.rules.pairing.matching.largest import largest_matching
from tournaments.rules.pairing.matching.sets import Graph, between, set_of
from tournaments.rules.pairing.objections import MOST_ALTERNATIVES
from tournaments.rules.pairing.result import NoLegalPairing, Pairing
from tournaments.rules.structures.ladder import Ladder, LadderRules

_CONTESTED = PLAYED | {Outcome.PENDING}
_NEAREST = Message(
    "From the top of the ladder down, each player who is present takes the nearest opponent who leaves the others"
    " pairable."
)
_BYE = Message("The bye goes to the lowest-ranked of those with the fewest byes who leaves the others pairable.")
_UNPAIRABLE = Message("The others could then not all be paired.")


class Keizer(Engine):
    automatic = True
    uses_results = True
    by_scoregroups = False
    counts_latecomers = True

    def pair(self, table: Crosstable) -> Pairing:
        return self.pair_among(table, _present(table))

    def pair_among(self, table: Crosstable, waiting: Collection[int]) -> Pairing:
        return self._round(table).pairing(waiting)

    def breaches(self, table: Crosstable, boards: Pairs, bye: int = 0) -> list[Breach]:
        """Colours never forbid a game, and nothing forbids a second bye."""
        round_, found = self._round(table), []
        for white, black in boards:
            if met := round_.met_lately(white).get(black):
                found.append(Breach(Rule.MET_LATELY, (white, black), met))
            if black in round_.kept_from(white):
                found.append(Breach(Rule.KEPT_APART, (white, black)))
        return found

    def board_order(self, table: Crosstable, boards: Pairs, scores: Mapping[int, Points]) -> Pairs:
        place = self._round(table).place
        return sorted(boards, key=lambda pair: min(place[pair[0]], place[pair[1]]))

    def explain(self, table: Crosstable) -> Explainer:
        return _Explainer(self._round(table)).explain

    def _round(self, table: Crosstable) -> "_Round":
        return _Round(table, LadderRules.from_options(self.options))


def _present(table: Crosstable) -> set[int]:
    coming = table.rounds_paired + 1
    return {number for number, player in table.players.items() if coming not in dict(player.byes_ahead)}


class _Round:
    """The next round of a tournament. Players go by pairing number."""

    def __init__(self, table: Crosstable, rules: LadderRules) -> None:
        self.table, self.rules = table, rules
        coming = table.rounds_paired + 1
        self._groups = [each.numbers for each in table.separations if each.first_round <= coming <= each.last_round]

    @cached_property
    def ladder(self) -> Ladder:
        return Ladder(self.table, self.rules, open_game=Outcome.DRAW)

    @cached_property
    def place(self) -> dict[int, int]:
        """From 0, in the order of the ladder."""
        return {number: place for place, number in enumerate(self.ladder.order)}

    def met_lately(self, number: int) -> dict[int, int]:
        """The round in which each of the opponents who are barred was last played."""
        turns = self.table.players[number].turns
        start = max(len(turns) - self.rules.rounds_apart, 0)
        return {turn.opponent: at for at, turn in enumerate(turns[start:], start + 1) if turn.outcome in _CONTESTED}

    def kept_from(self, number: int) -> set[int]:
        return {other for group in self._groups if number in group for other in group}

    def byes(self, number: int) -> int:
        return sum([turn.outcome is Outcome.PAIRING_BYE for turn in self.table.players[number].turns])

    def colours(self, number: int) -> tuple[Colour, ...]:
        turns = self.table.players[number].turns
        return tuple([turn.colour for turn in turns if turn.colour and turn.outcome in _CONTESTED])

    def bye_order(self, waiting: Collection[int]) -> list[int]:
        return sorted(waiting, key=lambda number: (self.byes(number), -self.place[number]))

    def pairing(self, waiting: Collection[int]) -> Pairing:
        ranked = sorted(waiting, key=self.place.__getitem__)
        vertex = {number: index for index, number in enumerate(ranked)}
        everyone = between(0, len(ranked))
        graph: Graph = {}
        for number, index in vertex.items():
            barred = {number, *self.met_lately(number), *self.kept_from(number)}
            graph[index] = everyone & ~set_of(vertex[other] for other in barred if other in vertex)

        largest = largest_matching(graph, everyone, {index: index ^ 1 for index in graph})
        if largest.unmatched > 1:
            raise NoLegalPairing(
                Message(
                    "Those present cannot all be paired without a recent opponent, or someone from whom they are kept"
                    " apart. Pair the round by hand, or let players meet again sooner in the settings."
                )
            )
        bye = 0
        if largest.unmatched:
            # The outer vertices are exactly those that some largest matching leaves out.
            bye = next(number for number in self.bye_order(ranked) if largest.outer >> vertex[number] & 1)
            everyone ^= 1 << vertex[bye]
            largest = largest_matching(graph, everyone, largest.mates)
        candidates, boards = Candidates(graph, everyone, largest.mates), []
        for number, index in vertex.items():
            if candidates.unsettled >> index & 1:
                candidates.seek(index, everyone)
                boards.append(self.with_colours(number, ranked[candidates.settle(index)])[0])
        return Pairing(tuple(boards), bye)

    def with_colours(self, higher: int, lower: int) -> tuple[tuple[int, int], Message]:
        """White and Black, and the rule that decided."""
        one, other = (2 * had.count(Colour.WHITE) - len(had) for had in map(self.colours, (higher, lower)))
        if one != other:
            reason = Message("White goes to the player with the lower colour difference: Whites less Blacks.")
            return (higher, lower) if one < other else (lower, higher), reason
        for turn in reversed(self.table.players[higher].turns):
            if turn.opponent == lower and turn.outcome in _CONTESTED:
                reason = Message("Their colour differences are equal, so the colours of their last game are reversed.")
                return (higher, lower) if turn.colour is Colour.BLACK else (lower, higher), reason
        reason = Message("Their colour differences are equal and they have not met, so the lower-ranked has White.")
        return (lower, higher), reason


class _Explainer:
    def __init__(self, round_: _Round) -> None:
        self.round, self.present = round_, _present(round_.table)
        self.due: Pairing | None
        try:
            self.due = round_.pairing(self.present)
        except NoLegalPairing:
            self.due = None

    def explain(self, played: Pairing, seated: Seated) -> Explanation:
        comparison = compare(Message("the Keizer system"), self.due, played, seated, self._name)
        sections: tuple[Section, ...] = ()
        if self.due and comparison.gives_these:
            sections = self._game(self.due, seated) if len(seated) == 2 else (self._bye(seated[0]),)
        return Explanation(tuple(self._facts(seated)), comparison, sections)

    def _name(self, number: int) -> str:
        return self.round.table.players[number].name

    def _facts(self, seated: Seated) -> Iterator[Fact]:
        round_, ladder = self.round, self.round.ladder
        yield Fact(Message("Place before the round"), tuple(str(round_.place[number] + 1) for number in seated))
        if round_.table.rounds_paired:
            yield Fact(Message("Score"), tuple(ladder.text(ladder.scores[number]) for number in seated))
            yield Fact(Message("Colours played"), tuple(map(round_.colours, seated)))
            yield Fact(Message("Byes so far"), tuple(str(round_.byes(number)) for number in seated))

    def _game(self, due: Pairing, seated: Seated) -> tuple[Section, ...]:
        round_, place = self.round, self.round.place
        higher, lower = sorted(seated, key=place.__getitem__)
        opponent = {one: other for pair in due.boards for one, other in (pair, pair[::-1])}

        def objection(number: int) -> Message:
            if number not in self.present:
                return Message("Not there for this round.")
            if number == due.bye:
                return Message("Has the bye.")
            if place[opponent[number]] < place[higher]:
                return Message("Already taken by %(name)s, who stands higher.", name=self._name(opponent[number]))
            if met := round_.met_lately(higher).get(number):
                return Message("They met in round %(round)d.", round=met)
            return Message("They are kept apart.") if number in round_.kept_from(higher) else _UNPAIRABLE

        nearer = round_.ladder.order[place[higher] + 1 : place[lower]]
        choice = Message("For %(player)s, that is %(opponent)s.", player=self._name(higher), opponent=self._name(lower))
        return (
            Section(
                Message("Why this opponent"),
                ((_NEAREST, choice),),
                Message("Nearer on the ladder"),
                tuple((self._name(number), objection(number)) for number in nearer[:MOST_ALTERNATIVES]),
                len(nearer[MOST_ALTERNATIVES:]),
            ),
            Section(Message("Why these colours"), ((round_.with_colours(higher, lower)[1],),)),
        )

    def _bye(self, bye: int) -> Section:
        round_ = self.round
        order = round_.bye_order(self.present)
        passed_over = dict.fromkeys(order[: order.index(bye)], _UNPAIRABLE)
        for number in round_.ladder.order[round_.place[bye] + 1 :]:
            if number in self.present:
                passed_over.setdefault(number, Message("Has had more byes."))
        listed = [(self._name(number), reason) for number, reason in passed_over.items()]
        return Section(
            Message("Why this player"),
            ((_BYE,),),
            Message("Passed over"),
            tuple(listed[:MOST_ALTERNATIVES]),
            len(listed[MOST_ALTERNATIVES:]),
        )
