"""Pairs a knockout by its bracket."""

from collections.abc import Collection, Iterator, Mapping

from players.shared.messages import Message, some_names
from tournaments.rules.crosstable import Colour, Crosstable, Points
from tournaments.rules.knockout.bracket import Bracket, Meeting
from tournaments.rules.pairing.breach import Breach, Rule
from tournaments.rules.pairing.engine import Engine, Pairs
from tournaments.rules.pairing.explanation import (
    COLOUR_NAMES,
    Explainer,
    Explanation,
    Fact,
    Seated,
    Section,
    compare,
)
from tournaments.rules.pairing.result import NoLegalPairing, Pairing


class ByBracket(Engine):
    automatic = True
    uses_results = True
    by_scoregroups = False

    def pair(self, table: Crosstable) -> Pairing:
        """Someone who has withdrawn is paired all the same, and forfeits."""
        if len(table.players) < 2:
            raise NoLegalPairing(Message("A knockout needs at least two players."))
        bracket, number = Bracket(table), table.rounds_paired + 1
        if number > len(bracket.rounds):
            raise NoLegalPairing(Message("The knockout is complete after round %(number)d.", number=number - 1))
        due = bracket.with_third_place(number)
        if any(meeting.waiting for meeting in due):
            raise NoLegalPairing(Message("Round %(number)d waits until every match has a winner.", number=number))
        return _pairing(bracket, due)

    def pair_among(self, table: Crosstable, waiting: Collection[int]) -> Pairing:
        """Those whom the bracket does not pair with each other meet by their seeds, the highest against the lowest."""
        bracket, number = Bracket(table), table.rounds_paired + 1
        due, free = bracket.with_third_place(number), {0, *waiting}
        meetings = [each for each in due if free.issuperset(each.sides)]
        rest = sorted(side for each in due if not free.issuperset(each.sides) for side in each.sides if side in waiting)
        rest += [0] * (len(rest) % 2)
        meetings += [Meeting(number, (rest[index], rest[-1 - index])) for index in range(len(rest) // 2)]
        return _pairing(bracket, meetings)

    def breaches(self, table: Crosstable, boards: Pairs, bye: int = 0) -> list[Breach]:
        due = Bracket(table).with_third_place(table.rounds_paired + 1)
        opponent = {one: other for each in due for one, other in (each.sides, each.sides[::-1]) if one}
        seated = [*boards, (bye, 0)] if bye else boards
        found = [Breach(Rule.KNOCKED_OUT, (side,)) for pair in seated for side in pair if side and side not in opponent]
        departures = [one for one, other in seated if opponent.get(one) != other]
        return found or [Breach(Rule.OFF_BRACKET, (one,)) for one in departures[:1]]

    def board_order(self, table: Crosstable, boards: Pairs, scores: Mapping[int, Points]) -> Pairs:
        due = Bracket(table).with_third_place(table.rounds_paired + 1)
        place = {side: index for index, meeting in enumerate(due) for side in meeting.sides}
        return sorted(boards, key=lambda pair: min(place.get(side, len(due)) for side in pair))

    def explain(self, table: Crosstable) -> Explainer:
        bracket = Bracket(table)
        meetings = bracket.with_third_place(table.rounds_paired + 1)
        due = _pairing(bracket, [each for each in meetings if not each.waiting])
        meeting_of = {side: meeting for meeting in meetings for side in meeting.sides}

        def name(number: int) -> str:
            return table.players[number].name

        def explanation(played: Pairing, seated: Seated) -> Explanation:
            facts = (Fact(Message("Seed"), tuple(map(str, seated))),)
            if not all(side in meeting_of and not meeting_of[side].waiting for side in seated):
                by_hand = Message("The bracket does not give this pairing. The arbiter made it by hand.")
                return Explanation(facts, sections=(Section(None, ((by_hand,),)),))
            comparison = compare(Message("the bracket"), due, played, seated, name)
            sections = tuple(_reasons(bracket, meeting_of[seated[0]], due)) if comparison.gives_these else ()
            return Explanation(facts, comparison, sections)

        return explanation


def _pairing(bracket: Bracket, meetings: Collection[Meeting]) -> Pairing:
    boards = tuple([bracket.colours(each) for each in meetings if all(each.sides)])
    return Pairing.with_byes(boards, [sum(each.sides) for each in meetings if each.sides.count(0) == 1])


def _reasons(bracket: Bracket, meeting: Meeting, due: Pairing) -> Iterator[Section]:
    players = bracket.table.players
    if meeting is bracket.third_place:
        why = [Message("The two who lost the semi-finals play for third place.")]
    elif meeting.round == 1:
        size = 2 * len(bracket.rounds[0])
        why = [
            Message(
                "The bracket has %(size)d places. The seeds of each first match add up to %(total)d, so that the best"
                " meet as late as they can.",
                size=size,
                total=size + 1,
            )
        ]
    else:
        why = [Message("The winners of two neighbouring places in the bracket meet.")]
        why += [
            Message("%(name)s beat %(loser)s.", name=players[each.winner].name, loser=players[each.loser].name)
            if each.loser
            else Message("%(name)s had a bye.", name=players[each.winner].name)
            for each in meeting.feeders
            if each.winner
        ]
    if not all(meeting.sides):
        names = some_names(players[number].name for number in due.byes)
        why.append(Message("Whoever faces an empty place has a bye: %(names)s.", names=names))
    yield Section(bracket.name(meeting.round), (tuple(why),))
    if all(meeting.sides):
        initial = bracket.table.initial_colour or Colour.WHITE
        said = {
            "name": players[min(meeting.sides)].name,
            "odd": COLOUR_NAMES[initial],
            "even": COLOUR_NAMES[initial.other],
        }
        colour = (
            Message(
                "On board 1 the higher seed, here %(name)s, has %(odd)s in odd rounds and %(even)s in even ones.",
                **said,
            )
            if bracket.table.of_teams
            else Message(
                "In game 1 the higher seed, here %(name)s, has %(odd)s in odd rounds and %(even)s in even ones.", **said
            )
        )
        yield Section(Message("Colours"), ((colour,),))
