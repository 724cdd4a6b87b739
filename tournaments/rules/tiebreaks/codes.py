"""Tie-breaks as chosen for an event, and the codes that name them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from players.shared.refusals import Refused
from tournaments.rules.structures.structure import Structure

CUTS = ("C1", "C2")
MEDIANS = ("M1", "M2")

OPTIONS: dict[str, tuple[str, ...]] = {
    "DE": ("P",),
    "WIN": (),
    "WON": (),
    "BPG": (),
    "BWG": (),
    "PS": CUTS,
    "REP": (),
    "STD": (),
    "TPN": ("R",),
    "BH": (*CUTS, *MEDIANS, "P"),
    "AOB": ("F",),
    "FB": (*CUTS, *MEDIANS, "P"),
    "SB": (*CUTS, "P"),
    "KS": (),
    "ARO": (*CUTS, *MEDIANS),
    "TPR": (),
    "PTP": (),
    "APRO": (),
    "APPO": (),
    "RTNG": ("R",),
}
ON_RATINGS = frozenset({"ARO", "TPR", "PTP", "APRO", "APPO", "RTNG"})


class TieBreak(NamedTuple):
    name: str
    cut: str = ""  # C1, C2, M1 or M2 (14)
    limit: int = 0  # half-points by which Koya's line moves
    flag: str = ""  # P: forfeits count as games. F: on Fore Buchholz. R: reversed.

    @property
    def code(self) -> str:
        """As TRF writes it."""
        return "/".join(filter(None, (self.name, self.cut, f"L{self.limit:+}" if self.limit else "", self.flag)))

    @property
    def low_cuts(self) -> int:
        return int(self.cut[1]) if self.cut else 0

    @property
    def high_cuts(self) -> int:
        return self.low_cuts if self.cut in MEDIANS else 0

    @property
    def lower_first(self) -> bool:
        return self.name == "DE" or (self.name == "TPN") != (self.flag == "R")

    def allowed_in(self, structure: Structure) -> bool:
        return self.name not in structure.forbidden_tiebreaks


def variants(name: str) -> list[TieBreak]:
    """A tie-break with each combination of its modifiers, and Koya with the usual limits."""
    cuts = ["", *(option for option in OPTIONS[name] if option in CUTS + MEDIANS)]
    flags = ["", *(option for option in OPTIONS[name] if option not in cuts)]
    limits = (0, 1, 2, -1, -2) if name == "KS" else (0,)
    return [TieBreak(name, cut, limit, flag) for flag in flags for cut in cuts for limit in limits]


def parse(code: str) -> TieBreak:
    """Reads TRF's `BH/C1` and the Handbook's `BH-C1`, in any letter case."""
    name, *options = re.split(r"\s*(?:/|-(?!\d))\s*", code.strip().upper())
    name = "REP" if name == "GE" else name  # its name until August 2024
    if name not in OPTIONS:
        raise Refused(f"Unknown tie-break {code!r}. The codes are {', '.join(OPTIONS)}.")
    tiebreak = TieBreak(name)
    for option in options:
        if name == "KS" and not tiebreak.limit and re.fullmatch(r"L[+-][0-9]{1,2}", option):
            tiebreak = tiebreak._replace(limit=int(option[1:]))
        elif option in OPTIONS[name] and option in CUTS + MEDIANS and not tiebreak.cut:
            tiebreak = tiebreak._replace(cut=option)
        elif option in OPTIONS[name] and len(option) == 1:
            tiebreak = tiebreak._replace(flag=option)
        else:
            offered = "L+n or L-n" if name == "KS" else ", ".join(OPTIONS[name]) or "no modifier"
            raise Refused(f"Unknown tie-break {code!r}: {name} takes {offered}, and at most one cut or limit.")
    return tiebreak


def choose(codes: Iterable[str], structure: Structure) -> tuple[TieBreak, ...]:
    """The list that these codes name, or the structure's default for none. `PTS` alone lets all ties stand."""
    codes = tuple(codes) or structure.default_tiebreaks
    chosen: list[TieBreak] = []
    for code in codes:
        if code.strip().upper() == "PTS":  # points always come first
            continue
        tiebreak = parse(code)
        if not tiebreak.allowed_in(structure):
            raise Refused(
                f"{tiebreak.code} cannot be used in a round robin: everybody meets the same opponents, so FIDE "
                "forbids Buchholz there (C.07 article 8). Use Sonneborn-Berger (SB) or Koya (KS)."
            )
        if tiebreak in chosen and tiebreak.name != "DE":  # only direct encounter can say more a second time (4.3)
            raise Refused(f"{tiebreak.code} is in the list twice.")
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
