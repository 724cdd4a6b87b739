"""The rating figures on a player's card."""

from typing import Any

from django import template

from ratings.rules.elo import change_text, exact_change_text
from tournaments.models import Tournament
from tournaments.models.rating import games_elsewhere
from tournaments.models.standings import published_rules
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.rating import rate_player, stakes
from tournaments.views.standings.norms import shown_prospects, too_fast

register = template.Library()


@register.inclusion_tag("tournaments/rating/stakes.html")
def rating_stakes(tournament: Tournament, table: Crosstable, number: int, round_number: int) -> dict[str, Any]:
    rules = published_rules(tournament)
    at_stake = stakes(table, rules, number, round_number, games_elsewhere(tournament, table).get(number, 0))
    return {"stakes": at_stake and [change_text(change) for change in at_stake]}


@register.inclusion_tag("tournaments/rating/summary.html")
def rating_summary(tournament: Tournament, table: Crosstable, number: int) -> dict[str, Any]:
    rules = published_rules(tournament)
    figures = rate_player(table, rules, number, games_elsewhere(tournament, table).get(number, 0))
    with_profile = tournament.entries.filter(pk=table.players[number].id, player__public=True)
    return {
        "rules": rules,
        "figures": figures,
        "change": None if figures.change is None else change_text(figures.change),
        "exact": exact_change_text(figures.change or 0),
        "whole": change_text(figures.change or 0, 0),
        "early": any(round_number > table.rounds_complete for round_number, *_game in figures.counted_games),
        "provisional": figures.start and not table.players[number].rating,
        "player": with_profile.values_list("player", flat=True).first(),
    }


@register.inclusion_tag("tournaments/rating/norms.html")
def norms(tournament: Tournament, table: Crosstable, number: int) -> dict[str, Any]:
    return {"prospects": shown_prospects(tournament, table, number), "too_fast": too_fast(tournament)}
