"""The rating figures on a player's card."""

from typing import Any

from django import template
from django.utils.translation import gettext_lazy as _

from ratings.rules.elo import change_text
from ratings.rules.norms import Check
from ratings.rules.time_control import minutes_for_60_moves
from tournaments.models import Tournament
from tournaments.models.rating import games_elsewhere, rules_of
from tournaments.models.revisions import per_revision
from tournaments.rules.crosstable import POINT, Crosstable, points_text
from tournaments.rules.norms import norm_prospects
from tournaments.rules.rating import rate_player, stakes

register = template.Library()

NEAR = 100  # a norm is shown to a player whose performance is within this of it
NORM_MINUTES = 120  # for 60 moves, B.01 art. 1.1
CHECKS = {
    Check.GAMES: _("Games that count"),
    Check.TITLED: _("Opponents with a title"),
    Check.QUALIFYING: _("Opponents titled %(titles)s"),
    Check.FEDERATIONS: _("Other federations met"),
    Check.OWN_FEDERATION: _("Opponents of own federation"),
    Check.ONE_FEDERATION: _("Opponents of any one federation"),
    Check.AVERAGE: _("Opponents' average"),
    Check.SCORE: _("Score, per cent"),
    Check.PERFORMANCE: _("Performance"),
}

_rules = per_revision(rules_of)


@register.inclusion_tag("tournaments/rating/stakes.html")
def rating_stakes(tournament: Tournament, table: Crosstable, number: int, round_number: int) -> dict[str, Any]:
    rules = _rules(tournament)
    at_stake = stakes(table, rules, number, round_number, games_elsewhere(tournament, table).get(number, 0))
    return {"stakes": at_stake and [change_text(change) for change in at_stake]}


@register.inclusion_tag("tournaments/rating/summary.html")
def rating_summary(tournament: Tournament, table: Crosstable, number: int) -> dict[str, Any]:
    rules = _rules(tournament)
    figures = rate_player(table, rules, number, games_elsewhere(tournament, table).get(number, 0))
    return {
        "rules": rules,
        "figures": figures,
        "change": None if figures.change is None else change_text(figures.change),
        "player": tournament.entries.filter(pk=table.players[number].id).values_list("player", flat=True).first(),
    }


@register.inclusion_tag("tournaments/rating/norms.html")
def norms(tournament: Tournament, table: Crosstable, number: int) -> dict[str, Any]:
    if tournament.rated_on != "fide" or tournament.speed != "standard":
        return {}
    shown = []
    for prospect in norm_prospects(table, number):
        norm = prospect.norm
        near = norm.conditions[-1].value >= norm.title.performance - NEAR and norm.conditions[0].value >= 3
        if near or prospect.needs is not None:
            titles = {"titles": ", ".join(norm.title.qualifying)}
            score = prospect.score_needed
            shown.append(
                prospect._asdict()
                | {
                    "conditions": [(CHECKS[condition.check] % titles, condition) for condition in norm.conditions],
                    "score_needed": score and points_text(score * POINT // 2),
                }
            )
    minutes = minutes_for_60_moves(tournament.time_control)
    return {"prospects": shown, "too_fast": minutes and minutes < NORM_MINUTES}
