"""Puts a player's tie-breaks into lines that add up. The numbers all come from the ranking's own calculation."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from players.shared.tables import Named
from ratings.rules.tables import dp
from tournaments.rules.crosstable import FORFEITS, POINT, Player, Turn, points_text
from tournaments.rules.standings import Ranking, Standing
from tournaments.rules.tiebreaks.catalogue import Column
from tournaments.rules.tiebreaks.codes import ON_RATINGS
from tournaments.rules.tiebreaks.working import MiniTable, Working, decimal_text, kept
from tournaments.standings_words import BASES, TIEBREAKS, UNPLAYED, tiebreak_meaning, tiebreak_name
from tournaments.views.standings.ranked import result_marks

MEANS = frozenset({"AOB", "ARO", "APRO", "APPO"})
Link = Callable[[Player], Named]


class Line(NamedTuple):
    round: int
    opponent: Named | None
    turn: Turn
    unplayed: str
    result: str
    factors: str  # Sonneborn-Berger's "3.5 × 0.5 ="
    term: str
    cut: bool
    notes: list[str]


class Encounter(NamedTuple):
    """A step of direct encounter: the members who met another, each with a score and the games missing."""

    rows: list[tuple[Named, str, int]]
    size: int
    complete: bool
    others: int  # members left off the list


class Sum(NamedTuple):
    name: str
    meaning: str
    article: str
    value: str
    lines: list[Line]
    conclusion: str
    encounters: list[Encounter]


def sums(ranking: Ranking, standing: Standing, link: Link) -> Iterator[Sum]:
    for column in ranking.columns:
        tiebreak, working = column.tiebreak, column.workings[standing.player.number]
        yield Sum(
            tiebreak_name(tiebreak),
            tiebreak_meaning(tiebreak),
            TIEBREAKS[tiebreak.name][2],
            value_text(column, working.value),
            list(_lines(ranking, standing.player, column, link)),
            _conclusion(ranking, column, working),
            [_encounter(ranking, standing.player, step, link) for step in working.steps],
        )


def value_text(column: Column, value: int | None) -> str:
    return "–" if value is None or (column.tiebreak.name == "DE" and not value) else column.text(value)


def separation(ranking: Ranking, own: Standing, other: Standing) -> str:
    """What puts one of two neighbours above the other, with the figures of `own` first."""
    gap = ranking.gap(own, other)
    if gap.by_points:
        return _("Points: %(own)s against %(other)s.") % {
            "own": points_text(own.points),
            "other": points_text(other.points),
        }
    level = [_("points"), *(tiebreak_name(column.tiebreak) for column in gap.level_on)]
    start = _("Level on %s.") % ", ".join(level)
    if column := gap.by_column:
        figures = {
            "name": tiebreak_name(column.tiebreak),
            "own": value_text(column, column.workings[own.player.number].value),
            "other": value_text(column, column.workings[other.player.number].value),
        }
        if column.tiebreak.name == "DE":
            return f"{start} {_('%(name)s decides: place %(own)s against place %(other)s.') % figures}"
        return f"{start} {_('%(name)s decides: %(own)s against %(other)s.') % figures}"
    return f"{start} {_('A play-off or lots decided.') if gap.by_play_off else _('They share the rank.')}"


def _lines(ranking: Ranking, player: Player, column: Column, link: Link) -> Iterator[Line]:
    working, marks = column.workings[player.number], result_marks(ranking.table.scoring)
    faced = working.faced
    for index, (term, turn) in enumerate(zip(working.terms, player.turns, strict=False)):
        opponent = ranking.table.players.get(turn.opponent)
        factors, notes = "", []
        if opponent and opponent.struck_out:
            notes.append(_("This opponent left early, so the game is not in the standings."))
        elif faced:
            score = faced.scores[index]
            if faced.bases[index] in BASES:
                notes.append(str(BASES[faced.bases[index]]))
            if column.tiebreak.name == "SB" and score is not None:
                factors = f"{decimal_text(score, POINT)} × {decimal_text(faced.earned[index], POINT)} ="
        elif term is None and opponent and column.tiebreak.name == "KS":
            notes.append(_("This opponent is below the line."))
        elif turn.outcome in FORFEITS and not term:
            notes.append(_("A forfeit is not a game played."))
        elif term and opponent and not opponent.rating and column.tiebreak.name in ON_RATINGS - {"APRO", "APPO"}:
            notes.append(_("Unrated: counts with the rating that the organiser has stated."))
        if index in working.cut:
            voluntary = faced and index in faced.voluntary
            notes.append(_("Cut: a round missed by choice goes first (16.5).") if voluntary else _("Cut."))
        yield Line(
            index + 1,
            link(opponent) if opponent else None,
            turn,
            str(UNPLAYED.get(turn.outcome, "")),
            marks[turn.outcome],
            factors,
            "–" if term is None else decimal_text(term, column.term_unit),
            index in working.cut,
            notes,
        )


def _conclusion(ranking: Ranking, column: Column, working: Working) -> str:
    name, value, terms = column.tiebreak.name, column.text(working.value), kept(working.terms, working.cut)
    if working.value is None:
        return _("With no game to count there is no value, which ranks last.")
    if name == "DE":
        if not working.steps:
            return _("Not needed: nobody was still level with this player.")
        return _("Place %s among the tied.") % value if working.value else _("These games separate nobody.")
    if tally := working.tally:
        figures = {"score": points_text(5 * tally.half_points), "games": tally.games, "value": value}
        if name == "TPR":
            figures |= {"mean": str(tally.average), "per_cent": tally.per_cent, "dp": f"{dp(tally.per_cent):+}"}
            return (
                _("%(score)s of %(games)d is %(per_cent)d%%, worth %(dp)s. On a mean of %(mean)s: %(value)s.") % figures
            )
        if not tally.half_points:
            return _("With no points, the lowest opponent's rating less 800: %s.") % value
        return _("%(value)s is the lowest rating that expects %(score)s from these %(games)d games.") % figures
    if name in MEANS:
        sign = "=" if working.value * len(terms) * column.term_unit == sum(terms) * column.unit else "≈"
        return f"{decimal_text(sum(terms), column.term_unit)} ÷ {len(terms)} {sign} {value}"
    total = f"{' + '.join(decimal_text(term, column.term_unit) for term in terms)} = {value}" if len(terms) > 1 else ""
    if working.limit is not None:
        return f"{_('The line is at %s points.') % decimal_text(working.limit, 2 * POINT)} {total}"
    if name == "FB" and ranking.round >= ranking.table.rounds:
        return f"{_('All scores are taken with the final round drawn.')} {total}"
    return total


def _encounter(ranking: Ranking, player: Player, step: MiniTable, link: Link) -> Encounter:
    size = len(step.scores)
    listed = [number for number, missing in step.missing.items() if missing < size - 1 or number == player.number]
    listed.sort(key=lambda number: -step.scores[number])
    # Early in a large Swiss, hundreds can be level. The leaders are what the rule looks at.
    listed = [number for place, number in enumerate(listed) if place < 16 or number == player.number]
    rows = [
        (link(ranking.table.players[number]), decimal_text(step.scores[number], step.unit), step.missing[number])
        for number in listed
    ]
    complete = ranking.table.structure.all_play_all or not any(step.missing.values())
    return Encounter(rows, size, complete, size - len(rows))
