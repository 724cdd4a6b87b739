"""The pairing engine's reasons, put into sentences."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.actions.drafts import some_names
from tournaments.rules.crosstable import Colour, Crosstable, points_text
from tournaments.rules.pairing.colours import Allocation, ColourRule
from tournaments.rules.pairing.dutch.reasons import (
    Alternatives,
    BoardReasons,
    Descent,
    ExplainedRound,
    Objection,
    Obstacle,
)
from tournaments.rules.pairing.result import Bracket
from tournaments.views.hall.pairing_tables import COLOURS

MOST_NAMES = 4

CONSEQUENCES = {
    "C6": gettext_lazy("more players would have to move down"),
    "C7": gettext_lazy("a player with a higher score would have to move down"),
    "C8": gettext_lazy("more players, or higher-scoring ones, would have to move down from the next score group"),
    "C9": gettext_lazy("the bye would go to a player who has missed more games"),
    "C10": gettext_lazy("more players would have had one colour three times more than the other"),
    "C11": gettext_lazy("more players would have the same colour three times running"),
    "C12": gettext_lazy("more players would miss the colour they are due"),
    "C13": gettext_lazy("more players would miss a colour they are strongly due"),
    "C14": gettext_lazy("more players would float down for the second round running"),
    "C15": gettext_lazy("more players would float up for the second round running"),
    "C16": gettext_lazy("more players would float down who also did two rounds ago"),
    "C17": gettext_lazy("more players would float up who also did two rounds ago"),
    "C18": gettext_lazy("a player who floated down in the last round would float further"),
    "C19": gettext_lazy("a player who floated up in the last round would float further"),
    "C20": gettext_lazy("a player who floated down two rounds ago would float further"),
    "C21": gettext_lazy("a player who floated up two rounds ago would float further"),
}
OBSTACLES = {
    Obstacle.ALREADY_MET: gettext_lazy("they already played in round %(round)d (C1)"),
    Obstacle.BARRED_FROM_BYE: gettext_lazy("has already had the bye, or a win without playing (C2)"),
    Obstacle.SAME_COLOUR: gettext_lazy("both must have the same colour (C3)"),
    # The page is public, and who is kept apart is private.
    Obstacle.KEPT_APART: gettext_lazy("this pairing is not available in this round"),
    Obstacle.TAKEN: gettext_lazy("already paired with a higher-ranked player"),
    Obstacle.INCOMPLETE: gettext_lazy("the other players could not all be paired (C4)"),
    Obstacle.WORSE: gettext_lazy("%(consequence)s (%(criterion)s)"),
    Obstacle.LATER: gettext_lazy("the pairing would be just as good, but comes later in FIDE’s order (art. 3.8)"),
}
INCOMPLETE_OR_HIGHER_BYE = gettext_lazy(
    "the other players could not all be paired, or the bye would go to a higher score (C4, C5)"
)
COLOUR_RULES = {
    ColourRule.BOTH_PREFERENCES: gettext_lazy("Each gets the colour they are due (art. 5.2.1)."),
    ColourRule.ONLY_PREFERENCE: gettext_lazy(
        "%(player)s is due %(colour)s, and the opponent has not played a game yet (art. 5.2.1)."
    ),
    ColourRule.STRONGER_PREFERENCE: gettext_lazy(
        "Both are due %(colour)s, and %(player)s has the stronger claim (art. 5.2.2)."
    ),
    ColourRule.WIDER_DIFFERENCE: gettext_lazy(
        "Both have an absolute claim to %(colour)s, and the colours of %(player)s are further out of balance"
        " (art. 5.2.2)."
    ),
    ColourRule.ALTERNATION: gettext_lazy(
        "Both have an equal claim to %(colour)s. Counting back through their games, the last time that their colours"
        " differed %(player)s had %(other)s, so now it is the other way round (art. 5.2.3)."
    ),
    ColourRule.HIGHER_RANKED: gettext_lazy(
        "Both have an equal claim to %(colour)s, and their earlier colours do not separate them. It goes to the"
        " higher-ranked, %(player)s (art. 5.2.4)."
    ),
    ColourRule.INITIAL_COLOUR: gettext_lazy(
        "Neither has played a game yet. %(initial)s was drawn by lot before round 1: the higher-ranked of a pair has it"
        " with an odd number, and the other colour with an even one. Among those who have been paired, %(player)s has"
        " an %(parity)s number, and so %(colour)s (art. 5.2.5)."
    ),
}


class Section(NamedTuple):
    heading: str
    paragraphs: list[str]
    caption: str = ""
    ruled_out: tuple[tuple[str, str], ...] = ()  # (name, reason)
    more: int = 0


class Words:
    def __init__(self, table: Crosstable, explained: ExplainedRound) -> None:
        self.table, self.explained = table, explained

    def name(self, number: int) -> str:
        return self.table.players[number].name

    def board(self, reasons: BoardReasons) -> list[Section]:
        names = {"higher": self.name(reasons.higher), "lower": self.name(reasons.lower)}
        if reasons.descents:
            how = _(
                "Players who move down are paired first, each with the highest-ranked player of the group with whom"
                " the criteria are met best. For %(higher)s that is %(lower)s, who floats up."
            )
        elif reasons.exchanged:
            how = _(
                "Normally a group’s upper half meets its lower half. Here no such pairing met the criteria as well, so"
                " players were exchanged between the halves, and %(higher)s meets %(lower)s from the same half."
            )
        else:
            how = _(
                "The group’s upper half meets its lower half. Each player in turn gets the first free opponent with"
                " whom the criteria are met best. For %(higher)s that is %(lower)s."
            )
        if not reasons.nearer.ruled_out and not reasons.exchanged:
            how += " " + _("Nobody who was still free came earlier.")
        paragraphs = [self._group(reasons.bracket), how % names]
        opponent = self._section(_("The opponent"), paragraphs, _("Passed over for %(higher)s") % names, reasons.nearer)
        return [*(self._descent(reasons.higher, descent) for descent in reasons.descents), opponent]

    def bye(self) -> Section:
        receiver = self.explained.field.entrant(self.explained.pairing.bye)
        facts = {"player": self.name(receiver.number), "score": points_text(receiver.score)}
        sentences = [
            _("With %d players to pair, one has no opponent.") % len(self.explained.field.entrants),
            _(
                "The bye goes to the lowest score that leaves everyone else pairable, here %(score)s, and never to a"
                " player who has had it or a win without playing (C2, C5)."
            )
            % facts,
        ]
        lower = self.explained.bye()
        if not lower.ruled_out:
            sentences.append(_("%(player)s is the lowest-ranked player of all.") % facts)
        return self._section(_("The bye"), sentences, _("Ranked lower, but passed over"), lower, is_bye=True)

    def colours(self, allocation: Allocation) -> Section:
        colour = Colour.WHITE if allocation.favoured is allocation.white else Colour.BLACK
        facts = {
            "player": self.name(allocation.favoured.number),
            "colour": COLOURS[colour],
            "other": COLOURS[colour.other],
            "initial": COLOURS[self.explained.round.initial_colour],
            "parity": _("odd") if allocation.favoured.odd else _("even"),
        }
        return Section(_("The colours"), [str(COLOUR_RULES[allocation.rule]) % facts])

    def instead(self, number: int) -> str:
        """What the rules give a player whose board they do not give."""
        pair = next((pair for pair in self.explained.pairing.boards if number in pair), None)
        if pair is None:
            return _("%s would have the bye.") % self.name(number)
        return _("%(player)s would play %(opponent)s.") % {
            "player": self.name(number),
            "opponent": self.name(sum(pair) - number),
        }

    def _group(self, bracket: Bracket) -> str:
        size = len(bracket.residents)
        text = ngettext("Only %(first)s has a score of %(score)s.", "%(size)d players have a score of %(score)s.", size)
        sentences = [
            text % {"score": points_text(bracket.score), "size": size, "first": self.name(bracket.residents[0])}
        ]
        if bracket.moved_down:
            sentences.append(_("Moved down into this score group: %s.") % self._names(bracket.moved_down))
        if bracket.downfloaters and size + len(bracket.moved_down) > 1:
            last = bracket is self.explained.pairing.brackets[-1]
            text = _("Left over for the bye: %s.") if last else _("Moved down out of the group: %s.")
            sentences.append(text % self._names(bracket.downfloaters))
        return " ".join(sentences)

    def _descent(self, number: int, descent: Descent) -> Section:
        facts = {"player": self.name(number), "score": points_text(descent.bracket.score)}
        if descent.objection is None:
            why = _("With no possible opponent there, %(player)s moves down.") % facts
        else:
            count = len(descent.bracket.downfloaters)
            why = ngettext(
                "One player has to move down (C6). If %(player)s stayed, %(reason)s.",
                "%(count)d players have to move down (C6). If %(player)s stayed, %(reason)s.",
                count,
            ) % {**facts, "count": count, "reason": self._reason(descent.objection)}
        heading, caption = _("The float down from %(score)s") % facts, _("Not allowed for %(player)s") % facts
        return self._section(heading, [self._group(descent.bracket), why], caption, descent.barred)

    def _section(
        self, heading: str, paragraphs: list[str], caption: str, alternatives: Alternatives, is_bye: bool = False
    ) -> Section:
        rows = [(self.name(n), self._reason(objection, is_bye)) for n, objection in alternatives.ruled_out.items()]
        return Section(heading, paragraphs, caption, tuple(rows), alternatives.more)

    def _reason(self, objection: Objection, is_bye: bool = False) -> str:
        if objection.obstacle is Obstacle.INCOMPLETE and self.explained.pairing.bye and not is_bye:
            return str(INCOMPLETE_OR_HIGHER_BYE)
        return str(OBSTACLES[objection.obstacle]) % {
            "round": objection.round_number,
            "criterion": objection.criterion,
            "consequence": CONSEQUENCES.get(objection.criterion),
        }

    def _names(self, numbers: tuple[int, ...]) -> str:
        return some_names(map(self.name, numbers), MOST_NAMES)
