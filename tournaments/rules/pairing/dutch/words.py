"""The Dutch system's reasons, put into sentences. They are public, so they never say who is kept apart from whom."""

from collections.abc import Iterator
from contextlib import suppress

from players.shared.messages import Counted, Message, some_names
from tournaments.rules.crosstable import Colour, Crosstable, points_text
from tournaments.rules.pairing.colours import Allocation, ColourRule, allocate
from tournaments.rules.pairing.dutch.facts import facts_about
from tournaments.rules.pairing.dutch.reasons import BoardReasons, Downfloat, ExplainedRound
from tournaments.rules.pairing.explanation import COLOUR_NAMES, Explanation, Paragraph, Seated, Section, compare
from tournaments.rules.pairing.history import entrants
from tournaments.rules.pairing.objections import MOST_ALTERNATIVES, Alternatives, Objection, Obstacle
from tournaments.rules.pairing.result import Bracket, NoLegalPairing, Pairing

MOST_NAMES = 4

SYSTEM = Message("FIDE’s Dutch system")
FOOTNOTE = (
    Message("Players are ranked by score, then by number. The score is a player’s points, with any acceleration."),
    Message("To float is to meet an opponent on a different score; points won without playing count as a float down."),
    Message(
        "Articles and the criteria C1 to C21 are those of FIDE’s Dutch system (Handbook C.04.3), where an earlier"
        " criterion outweighs all later ones."
    ),
    Message("Each alternative was tried with the boards above, meaning all pairs made before it, left as they are."),
)
CONSEQUENCES = {
    "C6": Message("more players would have to move down (C6)"),
    "C7": Message("a player with a higher score would have to move down (C7)"),
    "C8": Message("more players, or higher-scoring ones, would have to move down from the next score group (C8)"),
    "C9": Message("the bye would go to a player who has missed more games (C9)"),
    "C10": Message("more players would have had one colour three times more than the other (C10)"),
    "C11": Message("more players would have the same colour three times running (C11)"),
    "C12": Message("more players would miss the colour they are due (C12)"),
    "C13": Message("more players would miss a colour they are strongly due (C13)"),
    "C14": Message("more players would float down for the second round running (C14)"),
    "C15": Message("more players would float up for the second round running (C15)"),
    "C16": Message("more players would float down who also did two rounds ago (C16)"),
    "C17": Message("more players would float up who also did two rounds ago (C17)"),
    "C18": Message("a player who floated down in the last round would float further (C18)"),
    "C19": Message("a player who floated up in the last round would float further (C19)"),
    "C20": Message("a player who floated down two rounds ago would float further (C20)"),
    "C21": Message("a player who floated up two rounds ago would float further (C21)"),
}
OBSTACLES = {
    Obstacle.BARRED_FROM_BYE: Message("has already had the bye, or a win’s points without playing (C2)"),
    Obstacle.SAME_COLOUR: Message("both must have the same colour (C3)"),
    Obstacle.TAKEN: Message("already paired with a higher-ranked player"),
    Obstacle.LATER: Message("the pairing would be just as good, but comes later in FIDE’s order (art. 3.8)"),
}
INCOMPLETE = Message("the other players could not all be paired (C4)")
INCOMPLETE_OR_HIGHER_BYE = Message(
    "the other players could not all be paired, or the bye would go to a higher score (C4, C5)"
)


class DutchExplainer:
    def __init__(self, table: Crosstable) -> None:
        self.table = table
        self.words: RoundInWords | None = None
        with suppress(NoLegalPairing):
            self.words = RoundInWords(table, ExplainedRound(table))
        present = self.words.explained.participants.entrants if self.words else entrants(table)
        self.entrants = {entrant.number: entrant for entrant in present}

    def explain(self, played: Pairing, seated: Seated) -> Explanation:
        """Reasons are given only for a game or a bye that the rules give too."""
        facts = tuple(facts_about(self.table, [self.entrants[number] for number in seated]))
        due = self.words.explained.pairing if self.words else None
        comparison = compare(SYSTEM, due, played, seated, lambda number: self.table.players[number].name)
        if not self.words or not comparison.gives_these:
            return Explanation(facts, comparison)
        sections = self.words.board(*seated) if len(seated) == 2 else [self.words.bye()]
        return Explanation(facts, comparison, tuple(sections), FOOTNOTE)


class RoundInWords:
    def __init__(self, table: Crosstable, explained: ExplainedRound) -> None:
        self.table, self.explained = table, explained

    def board(self, one: int, other: int) -> Iterator[Section]:
        reasons, entrant = self.explained.board(one), self.explained.participants.entrant
        for downfloat in reasons.downfloats:
            yield self._downfloat(reasons.higher, downfloat)
        yield self._opponent(reasons)
        rule = self._colour_rule(allocate(entrant(one), entrant(other), self.explained.round.initial_colour))
        yield Section(Message("The colours"), (rule,))

    def bye(self) -> Section:
        participants, lower = self.explained.participants, self.explained.bye()
        receiver = participants.entrant(self.explained.pairing.bye)
        sentences = [
            Message("With %(count)d players to pair, one has no opponent.", count=len(participants.entrants)),
            Message(
                "The bye goes to the lowest score that leaves everyone else pairable, here %(score)s, and never to a"
                " player who has had it or a win’s points without playing (C2, C5).",
                score=points_text(receiver.score),
            ),
        ]
        if not lower.ruled_out:
            name = self._name(receiver.number)
            sentences.append(Message("%(player)s is the lowest-ranked player of all who take part.", player=name))
        paragraphs = tuple((sentence,) for sentence in sentences)
        caption = Message("Ranked lower, but passed over")
        return Section(Message("The bye"), paragraphs, caption, self._rows(lower, INCOMPLETE), lower.more)

    def _opponent(self, reasons: BoardReasons) -> Section:
        names = {"higher": self._name(reasons.higher), "lower": self._name(reasons.lower)}
        if reasons.downfloats:
            how = Message(
                "Players who move down are paired first, each with the highest-ranked player of the group with whom"
                " the criteria are met best. For %(higher)s that is %(lower)s, who floats up.",
                **names,
            )
        elif reasons.exchanged:
            how = Message(
                "Normally a group’s upper half meets its lower half. Here no such pairing met the criteria as well, so"
                " players were exchanged between the halves, and %(higher)s meets %(lower)s from the same half.",
                **names,
            )
        else:
            how = Message(
                "The group’s upper half meets its lower half. Each player in turn gets the first free opponent with"
                " whom the criteria are met best. For %(higher)s that is %(lower)s.",
                **names,
            )
        sentences = [how, *reasons.nearer.withheld]
        if not reasons.nearer.ruled_out and not reasons.exchanged:
            sentences.append(Message("Nobody who was still free came earlier."))
        return Section(
            Message("The opponent"),
            (self._group(reasons.bracket), tuple(sentences)),
            Message("Passed over for %(higher)s", higher=names["higher"]),
            self._rows(reasons.nearer),
            reasons.nearer.more,
        )

    def _downfloat(self, number: int, downfloat: Downfloat) -> Section:
        player = self._name(number)
        if downfloat.objection is None:
            why = [Message("With no possible opponent there, %(player)s moves down.", player=player)]
        else:
            why = [
                Counted(
                    "One player has to move down (C6). If %(player)s stayed, %(reason)s.",
                    "%(count)d players have to move down (C6). If %(player)s stayed, %(reason)s.",
                    count=len(downfloat.bracket.downfloaters),
                    player=player,
                    reason=self._reason(downfloat.objection),
                )
            ]
        barred = Alternatives(downfloat.barred)
        rows = self._rows(barred)
        return Section(
            Message("The float down from %(score)s", score=points_text(downfloat.bracket.score)),
            (self._group(downfloat.bracket), (*why, *barred.withheld)),
            Message("Not allowed for %(player)s", player=player),
            rows[:MOST_ALTERNATIVES],
            len(rows[MOST_ALTERNATIVES:]),
        )

    def _group(self, bracket: Bracket) -> Paragraph:
        score, size = points_text(bracket.score), len(bracket.residents)
        if size == 1:
            first = self._name(bracket.residents[0])
            opening = Message(
                "Of those in this round, only %(player)s has a score of %(score)s.", player=first, score=score
            )
        else:
            opening = Counted(
                "Of those in this round, %(count)d player has a score of %(score)s.",
                "Of those in this round, %(count)d players have a score of %(score)s.",
                count=size,
                score=score,
            )
        sentences = [opening]
        if bracket.moved_down:
            names = self._names(bracket.moved_down)
            sentences.append(Message("Moved down into this score group: %(names)s.", names=names))
        if bracket.downfloaters and size + len(bracket.moved_down) > 1:
            names = self._names(bracket.downfloaters)
            if bracket is self.explained.pairing.brackets[-1]:
                sentences.append(Message("Left over for the bye: %(names)s.", names=names))
            else:
                sentences.append(Message("Moved down out of the group: %(names)s.", names=names))
        return tuple(sentences)

    def _colour_rule(self, allocation: Allocation) -> Paragraph:
        favoured = allocation.favoured
        had = Colour.WHITE if favoured is allocation.white else Colour.BLACK
        player, colour = self._name(favoured.number), COLOUR_NAMES[had]
        values = {"player": player, "colour": colour}
        match allocation.rule:
            case ColourRule.BOTH_PREFERENCES:
                rule = Message("Each gets the colour they are due (art. 5.2.1).")
            case ColourRule.ONLY_PREFERENCE:
                rule = Message(
                    "%(player)s is due %(colour)s, and the opponent has not played a game yet (art. 5.2.1).", **values
                )
            case ColourRule.STRONGER_PREFERENCE:
                rule = Message("Both are due %(colour)s, and %(player)s has the stronger claim (art. 5.2.2).", **values)
            case ColourRule.WIDER_DIFFERENCE:
                rule = Message(
                    "Both have an absolute claim to %(colour)s, and the colours of %(player)s are further out of"
                    " balance (art. 5.2.2).",
                    **values,
                )
            case ColourRule.ALTERNATION:
                rule = Message(
                    "Both have an equal claim to %(colour)s. Counting back through their games, the last time that"
                    " their colours differed %(player)s had %(other)s, so now it is the other way round (art. 5.2.3).",
                    other=COLOUR_NAMES[had.other],
                    **values,
                )
            case ColourRule.HIGHER_RANKED:
                rule = Message(
                    "Both have an equal claim to %(colour)s, and their earlier colours do not separate them. It goes"
                    " to the higher-ranked, %(player)s (art. 5.2.4).",
                    **values,
                )
            case ColourRule.INITIAL_COLOUR:
                return self._by_initial_colour(favoured.odd, favoured.odd != favoured.number % 2, player, colour)
        return (rule,)

    def _by_initial_colour(self, odd: bool, renumbered: bool, player: str, colour: Message) -> Paragraph:
        rule = Message(
            "Neither has played a game yet. The tournament’s initial colour is %(initial)s: the higher-ranked of a pair"
            " has it with an odd number, and the other colour with an even one (art. 5.2.5).",
            initial=COLOUR_NAMES[self.explained.round.initial_colour],
        )
        counting = Message("Players who have not been paired in any round yet are left out of this count.")
        outcome = (
            Message("%(player)s has an odd number, and so %(colour)s.", player=player, colour=colour)
            if odd
            else Message("%(player)s has an even number, and so %(colour)s.", player=player, colour=colour)
        )
        return (rule, counting, outcome) if renumbered else (rule, outcome)

    def _rows(self, alternatives: Alternatives, incomplete: Message | None = None) -> tuple[tuple[str, Message], ...]:
        rows = alternatives.public.items()
        return tuple((self._name(number), self._reason(objection, incomplete)) for number, objection in rows)

    def _reason(self, objection: Objection, incomplete: Message | None = None) -> Message:
        match objection.obstacle:
            case Obstacle.ALREADY_MET:
                return Message("they already played in round %(round)d (C1)", round=objection.round_number)
            case Obstacle.WORSE:
                return CONSEQUENCES[objection.criterion]
            case Obstacle.INCOMPLETE | Obstacle.INCOMPLETE_NOW:
                reason = incomplete or (INCOMPLETE_OR_HIGHER_BYE if self.explained.pairing.bye else INCOMPLETE)
                if objection.obstacle is Obstacle.INCOMPLETE:
                    return reason
                return Message("given the boards above, %(reason)s", reason=reason)
        return OBSTACLES[objection.obstacle]

    def _name(self, number: int) -> str:
        return self.table.players[number].name

    def _names(self, numbers: tuple[int, ...]) -> Message | str:
        return some_names(map(self._name, numbers), MOST_NAMES)
