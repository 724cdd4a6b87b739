"""Tie-breaks as chosen for an event, and the codes that name them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from players.shared.messages import Counted, Message
from players.shared.refusals import Refused
from tournaments.rules.structures.structure import Structure
from tournaments.rules.tiebreaks.catalogue import CATALOGUE
from tournaments.rules.tiebreaks.definition import Definition, Kind
from tournaments.rules.tiebreaks.modifiers import CUTS, FLAGS, REVERSED, UNMODIFIED, Modifiers

FORMER_CODES = {"GE": "REP"}  # until August 2024
ON_SCORE = {"MP": Message("on match points"), "GP": Message("on game points")}


class TieBreak(NamedTuple):
    definition: Definition
    modifiers: Modifiers = UNMODIFIED

    @property
    def code(self) -> str:
        """As TRF writes it."""
        cut, limit, flag, score, divisor = self.modifiers
        name = f"{self.definition.code}:{score}" if score else self.definition.code
        return "/".join(
            filter(None, (name, cut, f"L{limit:+}" if limit else "", *flag, f"K{divisor}" if divisor else ""))
        )

    @property
    def name(self) -> Message:
        name, (cut, limit, flag, score, divisor) = self.definition.name, self.modifiers
        if cut:
            name = Message("%(tiebreak)s %(cut)s", tiebreak=name, cut=CUTS[cut].name)
        if limit:
            name = Counted(
                "%(tiebreak)s, line moved by %(shift)s half-point",
                "%(tiebreak)s, line moved by %(shift)s half-points",
                count=abs(limit),
                tiebreak=name,
                shift=f"{limit:+}",
            )
        for modifier in (*([ON_SCORE[score]] if score else []), *(FLAGS[each] for each in flag)):
            name = Message("%(tiebreak)s, %(modifier)s", tiebreak=name, modifier=modifier)
        return Message("%(tiebreak)s, divided by %(divisor)d", tiebreak=name, divisor=divisor) if divisor else name

    @property
    def meaning(self) -> list[Message]:
        """One to three sentences."""
        sentences = [self.definition.meaning]
        if self.modifiers.cut:
            sentences.append(CUTS[self.modifiers.cut].meaning)
        if self.lower_first:
            sentences.append(Message("Lower is better."))
        return sentences

    @property
    def lower_first(self) -> bool:
        return self.definition.lower_first != (self.modifiers.flag == REVERSED)

    @property
    def orders_ties(self) -> bool:
        """Whether its value is a place within a tied group, with 0 where it separates nobody."""
        return self.definition.kind is Kind.PLACE_AMONG_TIED

    @property
    def for_teams(self) -> bool:
        return self.definition.for_teams or bool(self.modifiers.score)

    def allowed_in(self, structure: Structure) -> bool:
        return (structure.for_teams or not self.for_teams) and self.definition.code not in structure.forbidden_tiebreaks


def every_tiebreak(*, for_teams: bool = False) -> list[TieBreak]:
    """All that are calculated, with each combination of modifiers, and with the usual limits."""
    return [
        TieBreak(definition, Modifiers(cut, limit, flag, score))
        for definition in CATALOGUE.values()
        if (for_teams or not definition.for_teams) and definition.kind is not Kind.TYPED
        for score in ("", *(ON_SCORE if for_teams and definition.on_either_score else ()))
        for flag in ("", *(each for each in definition.modifiers if each in FLAGS))
        for cut in ("", *(each for each in definition.modifiers if each in CUTS))
        for limit in ((0, 1, 2, -1, -2) if definition.takes_limit else (0,))
    ]


def parse(code: str) -> TieBreak:
    """Reads TRF's `BH/C1` and the Handbook's `BH-C1`, in any letter case."""
    first, *others = re.split(r"\s*(?:/|-(?!\d))\s*", code.strip().upper())
    first, colon, score = first.partition(":")
    definition = CATALOGUE.get(FORMER_CODES.get(first, first))
    if definition is None:
        raise Refused(
            Message("Unknown tie-break %(code)s. The codes are %(codes)s.", code=repr(code), codes=tuple(CATALOGUE))
        )
    if colon and not (score in ON_SCORE and definition.on_either_score):
        codes = tuple(each.code for each in CATALOGUE.values() if each.on_either_score)
        raise Refused(
            Message("Unknown tie-break %(code)s: :MP or :GP can follow only %(codes)s.", code=repr(code), codes=codes)
        )
    modifiers = Modifiers(score=score)
    for part in others:
        if definition.takes_limit and not modifiers.limit and re.fullmatch(r"L[+-][0-9]{1,2}", part):
            modifiers = modifiers._replace(limit=int(part[1:]))
        elif part in definition.modifiers and part in CUTS and not modifiers.cut:
            modifiers = modifiers._replace(cut=part)
        elif part in definition.modifiers and part in FLAGS:
            modifiers = modifiers._replace(flag="".join(sorted({*modifiers.flag, part})))
        elif definition.takes_divisor and not modifiers.divisor and re.fullmatch(r"K[1-9][0-9]{0,2}", part):
            modifiers = modifiers._replace(divisor=int(part[1:]))
        else:
            raise Refused(_wrong_modifier(code, definition))
    return TieBreak(definition, modifiers)


def _wrong_modifier(code: str, definition: Definition) -> Message:
    offered = definition.modifiers + (("L+n", "L-n") if definition.takes_limit else ())
    offered += ("Kn",) if definition.takes_divisor else ()
    if not offered:
        return Message("Unknown tie-break %(code)s: %(name)s takes no modifier.", code=repr(code), name=definition.code)
    return Message(
        "Unknown tie-break %(code)s: %(name)s takes %(modifiers)s, and at most one cut or limit.",
        code=repr(code),
        name=definition.code,
        modifiers=offered,
    )


def choose(codes: Iterable[str], structure: Structure) -> tuple[TieBreak, ...]:
    """The list that these codes name, or the structure's default for none. `PTS` alone lets all ties stand."""
    codes = tuple(codes) or structure.default_tiebreaks
    chosen: list[TieBreak] = []
    for code in codes:
        if code.strip().upper() == "PTS":  # points always come first
            continue
        tiebreak = parse(code)
        if tiebreak.for_teams and not structure.for_teams:
            raise Refused(Message("%(code)s is a tie-break for teams.", code=tiebreak.code))
        if not tiebreak.allowed_in(structure):
            raise Refused(
                Message(
                    "%(code)s cannot be used in a round robin: everybody meets the same opponents, so FIDE "
                    "forbids Buchholz there (C.07 article 8). Use Sonneborn-Berger (SB) or Koya (KS).",
                    code=tiebreak.code,
                )
            )
        if tiebreak in chosen and not tiebreak.orders_ties:
            raise Refused(Message("%(code)s is in the list twice.", code=tiebreak.code))
        chosen.append(tiebreak)
    return tuple(chosen)


def usable(codes: Iterable[str], structure: Structure) -> tuple[str, ...]:
    """A stored list without what `choose` would refuse, as after a change from Swiss to round robin."""
    accepted: tuple[str, ...] = ()
    for code in codes:
        with suppress(Refused):
            choose((*accepted, code), structure)
            accepted += (code,)
    return accepted
