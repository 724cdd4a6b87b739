"""Puts a player's tie-breaks into lines that add up. The numbers all come from the ranking's own calculation."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.shared.messages import Message
from players.shared.tables import Named
from ratings.rules.tables import dp
from tournaments.rules.crosstable import FORFEITS, POINT, Player, Turn, points_text
from tournaments.rules.standings import Ranking, Standing
from tournaments.rules.teams.meetings import meeting_of
from tournaments.rules.tiebreaks.column import Column
from tournaments.rules.tiebreaks.definition import Kind
from tournaments.rules.tiebreaks.modifiers import SCORES
from tournaments.rules.tiebreaks.working import Basis, MiniTable, Working, decimal_text, kept
from tournaments.views.standings.ranked import UNPLAYED, tiebreak_meaning, turn_marks

BASES = {
    Basis.ADJUSTED: gettext_lazy("The rounds that this opponent missed at the end count as draws (16.3)."),
    Basis.FORFEIT: gettext_lazy("The forfeit counts as a game against this opponent."),
    Basis.OWN_SCORE: gettext_lazy("Not played: counts as a game against someone with the player's own score (16.4)."),
    Basis.CAPPED_BY_OPPONENT: gettext_lazy(
        "Not played: the player's own score counts, but at most this opponent's (16.4)."
    ),
    Basis.CAPPED_BY_DRAWS: gettext_lazy(
        "Not played: the player's own score counts, but at most a draw per round (16.4)."
    ),
}
TEAM_BASES = BASES | {
    Basis.FORFEIT: gettext_lazy("The forfeit counts as a match against this opponent."),
    Basis.OWN_SCORE: gettext_lazy(
        "Not played: counts as a match against an opponent with the team's own score (16.4)."
    ),
    Basis.CAPPED_BY_OPPONENT: gettext_lazy(
        "Not played: the team's own score counts, but at most this opponent's (16.4)."
    ),
    Basis.CAPPED_BY_DRAWS: gettext_lazy(
        "Not played: the team's own score counts, but at most a draw per round (16.4)."
    ),
}
Link = Callable[[Player], Named]


class RoundTerm(NamedTuple):
    """What one round adds to a tie-break."""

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
    heading: Message | None  # what teams are compared on


class ShownWorking(NamedTuple):
    name: str
    meaning: str
    article: str
    value: str
    lines: list[RoundTerm]
    conclusion: str
    encounters: list[Encounter]


def why_this_rank(ranking: Ranking, standing: Standing, link: Link) -> dict[str, Any]:
    """The context of why_this_rank.html."""
    if not (ranking.round and standing.rank):
        return {}
    index, tally, players = ranking.index_of_entry[standing.player.id], ranking.tally, ranking.table.players
    return {
        "terms": [
            (term.round, term.opponent and link(players[term.opponent]), term.how, tally.text(term.score))
            for term in tally.terms(standing.player.number)
        ],
        "sums": list(sums(ranking, standing, link)),
        "neighbours": [
            (each.rank, link(each.player), "" if each is standing else separation(ranking, standing, each))
            for each in ranking[max(index - 1, 0) : index + 2]
            if each.rank
        ],
    }


def sums(ranking: Ranking, standing: Standing, link: Link) -> Iterator[ShownWorking]:
    for column in ranking.columns:
        tiebreak, working = column.tiebreak, column.workings[standing.player.number]
        yield ShownWorking(
            str(tiebreak.name),
            tiebreak_meaning(tiebreak),
            tiebreak.definition.article,
            value_text(column, working.value),
            list(_lines(ranking, standing.player, column, link)),
            _conclusion(column, working, ranking.table.of_teams),
            [_encounter(ranking, standing.player, step, link) for step in working.steps],
        )


def value_text(column: Column, value: int | None) -> str:
    return "–" if value is None or (column.tiebreak.orders_ties and not value) else column.text(value)


def separation(ranking: Ranking, one: Standing, other: Standing) -> str:
    """What puts one of two neighbours above the other. Each figure is given with its owner, the better one first."""
    higher, lower = sorted((one, other), key=lambda standing: standing.rank)
    gap, tally = ranking.gap(higher, lower), ranking.tally
    names = {"higher": higher.player.name, "lower": lower.player.name}
    score = tally.heading or (SCORES[ranking.table.format.team_rules.primary.upper()] if ranking.table.of_teams else "")
    if gap.by_points:
        scores = {"first": tally.text(higher.score), "second": tally.text(lower.score)}
        sentence = _("%(score)s: %(first)s for %(higher)s against %(second)s for %(lower)s.")
        return sentence % (names | scores | {"score": str(score or _("Points"))})
    scored = str(score or _("points"))
    level = _("Level on %s.") % ", ".join([scored, *(str(column.tiebreak.name) for column in gap.level_on)])
    if not (column := gap.by_column):
        return f"{level} {_('A play-off or lots decided.') if gap.by_play_off else _('They share the rank.')}"
    if column.tiebreak.orders_ties:
        sentence = _("%(tiebreak)s decides: place %(first)s for %(higher)s against place %(second)s for %(lower)s.")
    else:
        sentence = _("%(tiebreak)s decides: %(first)s for %(higher)s against %(second)s for %(lower)s.")
    figures = {
        "tiebreak": str(column.tiebreak.name),
        "first": value_text(column, column.workings[higher.player.number].value),
        "second": value_text(column, column.workings[lower.player.number].value),
    }
    return f"{level} {sentence % (names | figures)}"


def _lines(ranking: Ranking, player: Player, column: Column, link: Link) -> Iterator[RoundTerm]:
    working, mark_of = column.workings[player.number], turn_marks(ranking.table)
    definition, faced = column.tiebreak.definition, working.opposition
    teams = ranking.table.of_teams
    bases, bye_names = TEAM_BASES if teams else BASES, ranking.table.structure.bye_names
    for index, (term, turn) in enumerate(zip(working.terms, player.turns, strict=False)):
        opponent = ranking.table.players.get(turn.opponent)
        meeting = meeting_of(ranking.table, index + 1, player.number) if teams else None
        factors, notes = "", []
        if opponent and opponent.struck_out:
            notes.append(
                _("This opponent left early, so the match is not in the standings.")
                if teams
                else _("This opponent left early, so the game is not in the standings.")
            )
        elif faced:
            score = faced.scores[index]
            if faced.bases[index] in bases:
                notes.append(str(bases[faced.bases[index]]))
            if definition.kind is Kind.SUM_OF_PRODUCTS and score is not None:
                factors = f"{decimal_text(score, POINT)} × {decimal_text(faced.earned[index], POINT)} ="
        elif term is None and opponent and working.limit is not None:
            notes.append(_("This opponent is below the line."))
        elif turn.outcome in FORFEITS and not term and not definition.for_teams:
            notes.append(_("A forfeit is not a game played."))
        elif term and opponent and not opponent.rating and working.of_ratings:
            notes.append(_("Unrated: counts with the rating that the organiser has stated."))
        if index in working.cut:
            voluntary = faced and index in faced.voluntary
            notes.append(_("Cut: a round missed by choice goes first (16.5).") if voluntary else _("Cut."))
        yield RoundTerm(
            index + 1,
            link(opponent) if opponent else None,
            turn,
            str(bye_names.get(turn.outcome, "")) or str(UNPLAYED.get(turn.outcome, "")),
            meeting.score if meeting else mark_of(turn),
            factors,
            "–" if term is None else decimal_text(term, definition.unit),
            index in working.cut,
            notes,
        )


def _conclusion(column: Column, working: Working, of_team: bool) -> str:
    kind, term_unit = column.tiebreak.definition.kind, column.tiebreak.definition.unit
    value, terms = column.text(working.value), kept(working.terms, working.cut)
    if kind is Kind.TYPED:
        return _("No value has been typed, which ranks last.") if working.value is None else ""
    if working.value is None and column.tiebreak.definition.for_teams:
        return _("Not applied: the tied teams differ in game points.")
    if working.value is None:
        return _("With no game to count there is no value, which ranks last.")
    if kind is Kind.PLACE_AMONG_TIED:
        if not working.steps and of_team:
            return _("Not needed: no team was still level with this one.")
        if not working.steps:
            return _("Not needed: nobody was still level with this player.")
        return _("Place %s among the tied.") % value if working.value else _("These games separate nobody.")
    if tally := working.tally:
        figures = {"score": points_text(5 * tally.half_points), "games": tally.games, "value": value}
        if kind is Kind.PERFORMANCE:
            figures |= {"mean": str(tally.average), "per_cent": tally.per_cent, "dp": f"{dp(tally.per_cent):+}"}
            return (
                _("%(score)s of %(games)d is %(per_cent)d%%, worth %(dp)s. On a mean of %(mean)s: %(value)s.") % figures
            )
        if not tally.half_points:
            return _("With no points, the lowest opponent's rating less 800: %s.") % value
        return _("%(value)s is the lowest rating that expects %(score)s from these %(games)d games.") % figures
    if kind in (Kind.ROUNDED_MEAN, Kind.EXACT_MEAN):
        sign = "=" if working.value * len(terms) * term_unit == sum(terms) * column.unit else "≈"
        return f"{decimal_text(sum(terms), term_unit)} ÷ {len(terms)} {sign} {value}"
    added = " + ".join(decimal_text(term, term_unit) for term in terms)
    if kind is Kind.SCORE_AND_SCHEDULE:
        sign = "≈" if working.value * 10**column.places % column.unit else "="
        return f"{decimal_text(working.base, POINT)} + ({added or 0}) ÷ {working.divisor} {sign} {value}"
    if column.tiebreak.definition.for_teams and (adjustment := working.value - sum(terms)):
        figures = {"sum": added, "adjustment": decimal_text(adjustment, term_unit), "value": value}
        return _("%(sum)s, adjusted by the arbiter by %(adjustment)s: %(value)s.") % figures
    total = f"{added} = {value}" if len(terms) > 1 else ""
    if working.limit is not None:
        return f"{_('The line is at %s points.') % decimal_text(working.limit, 2 * POINT)} {total}"
    if working.opposition and working.opposition.final_round_drawn:
        return f"{_('All scores are taken with the final round drawn.')} {total}"
    return total


def _encounter(ranking: Ranking, player: Player, step: MiniTable, link: Link) -> Encounter:
    size = len(step.scores)
    listed = [number for number, missing in step.missing.items() if missing < size - 1 or number == player.number]
    listed.sort(key=step.scores.__getitem__, reverse=not step.lower_first)
    # Early in a large Swiss hundreds can be level, so only the leaders are listed: the rule starts from them.
    listed = [number for place, number in enumerate(listed) if place < 16 or number == player.number]
    rows = [
        (link(ranking.table.players[number]), decimal_text(step.scores[number], step.unit), step.missing[number])
        for number in listed
    ]
    complete = ranking.table.structure.all_play_all or not any(step.missing.values())
    return Encounter(rows, size, complete, size - len(rows), step.heading)
