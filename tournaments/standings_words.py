"""Tie-breaks, groups and rounds in plain words."""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from tournaments.rules.crosstable import Outcome
from tournaments.rules.groups import Group
from tournaments.rules.tiebreaks.codes import TieBreak
from tournaments.rules.tiebreaks.field import Edition
from tournaments.rules.tiebreaks.working import Basis

# Name, meaning and article of C.07.
TIEBREAKS = {
    "DE": (_("Direct encounter"), _("The place that the games among the tied players give."), "6"),
    "WIN": (_("Wins"), _("Rounds that brought a win's points, played or not."), "7.1"),
    "WON": (_("Games won"), _("Games won at the board."), "7.2"),
    "BPG": (_("Games with Black"), _("Games played with Black."), "7.3"),
    "BWG": (_("Wins with Black"), _("Games won at the board with Black."), "7.4"),
    "PS": (_("Progressive score"), _("The running totals after each round, added up."), "7.5"),
    "REP": (_("Rounds elected to play"), _("All rounds but requested byes and games lost by forfeit."), "7.6"),
    "STD": (_("Standard points"), _("The score counted as 1, ½ and 0."), "7.7"),
    "TPN": (_("Pairing number"), _("The number in the start list."), "7.8"),
    "BH": (_("Buchholz"), _("The opponents' scores, added up."), "8.1"),
    "AOB": (_("Average of opponents' Buchholz"), _("The mean Buchholz of the opponents played."), "8.2"),
    "FB": (_("Fore Buchholz"), _("Buchholz as if every game of the final round had been drawn."), "8.3"),
    "SB": (_("Sonneborn-Berger"), _("Each opponent's score times the points made against them, added up."), "9.1"),
    "KS": (_("Koya"), _("Points made against those who scored at least half."), "9.2"),
    "ARO": (_("Average rating of opponents"), _("The mean rating of the opponents played."), "10.1"),
    "TPR": (_("Tournament performance"), _("The opponents' mean rating, moved by the percentage scored."), "10.2"),
    "PTP": (_("Perfect performance"), _("The lowest rating that would be expected to make this score."), "10.3"),
    "APRO": (_("Opponents' performance"), _("The mean tournament performance of the opponents played."), "10.4"),
    "APPO": (_("Opponents' perfect performance"), _("The mean perfect performance of the opponents played."), "10.5"),
    "RTNG": (_("Rating"), _("The player's own rating at the start."), "10.6"),
}
CUTS = {
    "C1": (_("Cut-1"), _("The least significant value is left out.")),
    "C2": (_("Cut-2"), _("The two least significant values are left out.")),
    "M1": (_("Median-1"), _("The least and the most significant value are left out.")),
    "M2": (_("Median-2"), _("The two least and the two most significant values are left out.")),
}
FLAGS = {"P": _("forfeits count as games"), "F": _("by Fore Buchholz"), "R": _("reversed")}
EDITIONS = {Edition.AUGUST_2024: _("August 2024"), Edition.MARCH_2026: _("March 2026")}

UNPLAYED = {
    Outcome.FORFEIT_WIN: _("won by forfeit"),
    Outcome.FORFEIT_LOSS: _("lost by forfeit"),
    Outcome.PAIRING_BYE: _("Pairing-allocated bye"),
    Outcome.FULL_BYE: _("Full-point bye"),
    Outcome.HALF_BYE: _("Half-point bye"),
    Outcome.ZERO_BYE: _("Did not play"),
}
BASES = {
    Basis.ADJUSTED: _("The rounds that this opponent missed at the end count as draws (16.3)."),
    Basis.FORFEIT: _("The forfeit counts as a game against this opponent."),
    Basis.OWN_SCORE: _("Not played: counts as a game against someone with the player's own score (16.4)."),
    Basis.CAPPED_BY_OPPONENT: _("Not played: the player's own score counts, but at most this opponent's (16.4)."),
    Basis.CAPPED_BY_DRAWS: _("Not played: the player's own score counts, but at most a draw per round (16.4)."),
}


def tiebreak_name(tiebreak: TieBreak) -> str:
    name = str(TIEBREAKS[tiebreak.name][0])
    if tiebreak.cut:
        name = f"{name} {CUTS[tiebreak.cut][0]}"
    if tiebreak.limit:
        line = ngettext("line moved by %+d half-point", "line moved by %+d half-points", abs(tiebreak.limit))
        name = f"{name}, {line % tiebreak.limit}"
    return f"{name}, {FLAGS[tiebreak.flag]}" if tiebreak.flag else name


def tiebreak_meaning(tiebreak: TieBreak) -> str:
    sentences = [TIEBREAKS[tiebreak.name][1]]
    if tiebreak.cut:
        sentences.append(CUTS[tiebreak.cut][1])
    if tiebreak.lower_first:
        sentences.append(_("Lower is better."))
    return " ".join(map(str, sentences))


def group_name(group: Group) -> str:
    parts = [
        group.women and gettext("Women"),
        group.under and gettext("Under %d") % group.under,
        group.over and gettext("%d and over") % group.over,
        _rating_band(group),
        group.unrated and gettext("Unrated"),
        group.club,
        group.federation,
    ]
    return ", ".join(str(part) for part in parts if part) or gettext("Overall")


def _rating_band(group: Group) -> str:
    if group.rating_from and group.rating_below:
        return gettext("Rated %(low)d–%(high)d") % {"low": group.rating_from, "high": group.rating_below - 1}
    if group.rating_from:
        return gettext("Rated %d and above") % group.rating_from
    return gettext("Rated below %d") % group.rating_below if group.rating_below else ""
