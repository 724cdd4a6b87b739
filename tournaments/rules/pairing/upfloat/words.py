"""The reasons put into sentences that suit teams and players alike. They never say who is kept apart from whom."""

from collections.abc import Iterator
from contextlib import suppress

from players.shared.messages import Counted, Message, some_names
from tournaments.rules.crosstable import Colour, points_text
from tournaments.rules.pairing.checklist import ChecklistLine
from tournaments.rules.pairing.explanation import COLOUR_NAMES, Explanation, Fact, Seated, Section, compare
from tournaments.rules.pairing.objections import Alternatives, Objection, Obstacle
from tournaments.rules.pairing.result import NoLegalPairing, Pairing
from tournaments.rules.pairing.upfloat.colours import Allocation, ColourRule, Preference, preference
from tournaments.rules.pairing.upfloat.competitors import ColourType, Competitor, RoundToPair
from tournaments.rules.pairing.upfloat.reasons import ExplainedRound, MatchReasons, UpfloatReasons

MOST_NAMES = 4

CONSEQUENCES = {
    "C4": Message("more would have to float up (C4)"),
    "C5": Message("one with a lower score would have to float up (C5)"),
    "C6": Message("the next score group would need more upfloaters (C6)"),
    "C7": Message("more would float up who floated in the last round (C7)"),
    "C8": Message("more would miss the colour they are due (C8)"),
    "C9": Message("more would miss a colour they are strongly due (C9)"),
}
OBSTACLES = {
    Obstacle.BARRED_FROM_BYE: Message("has already had the bye, or a win’s points without playing (C2)"),
    Obstacle.NO_OPPONENT: Message("has no possible opponent in the group"),
    Obstacle.INCOMPLETE: Message("the others could not all be paired (C3)"),
    Obstacle.INCOMPLETE_NOW: Message("given the choices made before this one, the others could not all be paired"),
    Obstacle.LATER: Message("the pairing would be just as good, but comes later in FIDE’s order"),
}
DUE: dict[Preference, Message] = {
    Preference(Colour.WHITE): COLOUR_NAMES[Colour.WHITE],
    Preference(Colour.BLACK): COLOUR_NAMES[Colour.BLACK],
    Preference(Colour.WHITE, strong=True): Message("White, strong"),
    Preference(Colour.BLACK, strong=True): Message("Black, strong"),
}


def checklist_line(competitor: Competitor, round_: RoundToPair) -> ChecklistLine:
    due = None if round_.rules.colour_type is ColourType.NONE else DUE.get(preference(competitor, round_), "")
    known = competitor.number, competitor.pairing_score, competitor.colours, competitor.met
    return ChecklistLine(*known, competitor.may_have_bye, due, Message("floated") if competitor.floated else "")


class UpfloatExplainer:
    """An engine's `explain` returns this class's `explain` method."""

    def __init__(self, round_: RoundToPair) -> None:
        self.round = round_
        self.competitors = {competitor.number: competitor for competitor in round_.competitors}
        self.explained: ExplainedRound | None = None
        with suppress(NoLegalPairing):
            self.explained = ExplainedRound(round_)

    def explain(self, played: Pairing, seated: Seated) -> Explanation:
        """Reasons are given only for a match or a bye that the rules give too."""
        facts, explained, rules = tuple(self._facts(seated)), self.explained, self.round.rules
        comparison = compare(rules.name, explained.pairing if explained else None, played, seated, self._name)
        if not explained or not comparison.gives_these:
            return Explanation(facts, comparison)
        sections = self._match(explained.match(seated[0])) if len(seated) == 2 else [self._bye(explained.bye())]
        footnote = (
            Message("To float is to meet an opponent on a different score. Scores include any acceleration."),
            Message(
                "The criteria are those of Handbook %(chapter)s, where an earlier one outweighs all later ones.",
                chapter=rules.chapter,
            ),
            Message("Each alternative was tried with the choices made before it left as they are."),
        )
        return Explanation(facts, comparison, tuple(sections), footnote)

    def _facts(self, numbers: Seated) -> Iterator[Fact]:
        seated = [self.competitors[number] for number in numbers]
        yield Fact(Message("Points before the round"), tuple(points_text(each.score) for each in seated))
        if any(each.virtual_points for each in seated):
            yield Fact(Message("Added by acceleration"), tuple(points_text(each.virtual_points) for each in seated))
        if any(each.secondary_score for each in seated):
            yield Fact(Message("Secondary score"), tuple(points_text(each.secondary_score) for each in seated))
        if self.round.number > 1:
            lines = [checklist_line(each, self.round) for each in seated]
            yield Fact(Message("Colours played"), tuple(line.colours for line in lines))
            if lines[0].due is not None:
                yield Fact(Message("Colour due"), tuple(line.due or "" for line in lines))
            label = Message("Float in round %(round)d", round=self.round.number - 1)
            yield Fact(label, tuple(line.last_float or "" for line in lines))

    def _bye(self, passed_over: Alternatives) -> Section:
        odd = Message("With %(count)d to pair, one has no opponent.", count=len(self.competitors))
        order = Message(
            "The bye goes to the lowest score, then to the most matches played, then to the largest number. It must"
            " leave everyone else pairable, and never follows a bye or a win’s points without playing (C2)."
        )
        caption = Message("Earlier in that order, but passed over")
        return Section(Message("The bye"), ((odd,), (order,)), caption, self._rows(passed_over), passed_over.more)

    def _match(self, reasons: MatchReasons) -> Iterator[Section]:
        if reasons.upfloat:
            yield self._upfloat(reasons, reasons.upfloat)
        group = [
            Message(
                "Still to be paired on a score of %(score)s: %(names)s.",
                score=points_text(reasons.score),
                names=self._names(reasons.residents),
            )
        ]
        if reasons.upfloaters:
            group.append(Message("Floated up into this group: %(names)s.", names=self._names(reasons.upfloaters)))
        top = self._name(reasons.top)
        how = Message(
            "As far as the criteria allow, the half with the smaller numbers meets the other half. Each in turn gets"
            " the first free opponent with whom the criteria are met best. For %(top)s that is %(bottom)s.",
            top=top,
            bottom=self._name(reasons.bottom),
        )
        caption, rows = Message("Passed over for %(higher)s", higher=top), self._rows(reasons.nearer)
        paragraphs = tuple(group), (how, *reasons.nearer.withheld)
        yield Section(Message("The opponent"), paragraphs, caption, rows, reasons.nearer.more)
        yield Section(Message("The colours"), (self._colours(reasons.colours),))

    def _upfloat(self, reasons: MatchReasons, upfloat: UpfloatReasons) -> Section:
        need = Counted(
            "The group needs one upfloater to complete its pairs (C4).",
            "The group needs %(count)d upfloaters to complete its pairs (C4).",
            count=len(reasons.upfloaters),
        )
        choice = Message(
            "Upfloaters are taken by score and then by number, as far as the criteria allow. %(name)s floats up.",
            name=self._name(upfloat.number),
        )
        return Section(
            Message("The float up to %(score)s", score=points_text(reasons.score)),
            ((need, choice),),
            Message("Earlier in that order, but passed over"),
            self._rows(upfloat.passed_over),
            upfloat.passed_over.more,
        )

    def _colours(self, allocation: Allocation) -> tuple[Message, ...]:
        had = Colour.WHITE if allocation.favoured is allocation.white else Colour.BLACK
        values = {"name": allocation.favoured.name, "colour": COLOUR_NAMES[had]}
        undecided = Message("The two have had the same colours as far back as both have played.")
        first = Message("%(name)s comes first, by the scores and then by number.", name=allocation.favoured.name)
        match allocation.rule:
            case ColourRule.INITIAL_COLOUR:
                rule = Message(
                    "The tournament’s initial colour is %(initial)s: the first of a pair has it with an odd number, and"
                    " the other colour with an even one. So %(name)s has %(colour)s.",
                    initial=COLOUR_NAMES[self.round.initial_colour],
                    **values,
                )
                return Message("Neither has played a match yet."), first, rule
            case ColourRule.ONLY_PREFERENCE:
                rule = Message("%(name)s is due %(colour)s, and the opponent is due neither colour.", **values)
            case ColourRule.BOTH_PREFERENCES:
                rule = Message("Each gets the colour they are due.")
            case ColourRule.STRONG_PREFERENCE:
                rule = Message("Both are due %(colour)s, and only %(name)s has a strong claim.", **values)
            case ColourRule.LOWER_DIFFERENCE:
                rule = Message("%(name)s has the lower count of Whites less Blacks, and so %(colour)s.", **values)
            case ColourRule.FEWER_WHITES:
                rule = Message("%(name)s has begun fewer matches with White, and so has %(colour)s.", **values)
            case ColourRule.ALTERNATION:
                rule = Message(
                    "Counting back through their matches, the last time that their colours differed %(name)s had"
                    " %(other)s, and so now has %(colour)s.",
                    other=COLOUR_NAMES[had.other],
                    **values,
                )
            case ColourRule.FIRST_PREFERENCE:
                return undecided, first, Message("Both are due %(colour)s, so it goes to %(name)s.", **values)
            case ColourRule.FIRST_ALTERNATES:
                return undecided, first, Message("So %(name)s changes colour, and has %(colour)s.", **values)
            case ColourRule.SECOND_ALTERNATES:
                rule = Message("Only %(name)s has played a match, and changes colour to %(colour)s.", **values)
        return (rule,)

    def _rows(self, alternatives: Alternatives) -> tuple[tuple[str, Message], ...]:
        return tuple((self._name(number), self._reason(why)) for number, why in alternatives.public.items())

    def _reason(self, objection: Objection) -> Message:
        if objection.obstacle is Obstacle.ALREADY_MET:
            return Message("they already played in round %(round)d (C1)", round=objection.round_number)
        if objection.obstacle is not Obstacle.WORSE:
            return OBSTACLES[objection.obstacle]
        if objection.criterion == self.round.rules.opponents_criterion:
            return Message(
                "more upfloaters would meet an opponent who floated in the last round (%(criterion)s)",
                criterion=objection.criterion,
            )
        return CONSEQUENCES[objection.criterion]

    def _name(self, number: int) -> str:
        return self.competitors[number].name

    def _names(self, numbers: tuple[int, ...]) -> Message | str:
        return some_names(map(self._name, numbers), MOST_NAMES)
