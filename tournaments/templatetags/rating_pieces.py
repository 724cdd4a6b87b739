"""The rating figures on a player's card."""

from datetime import date
from typing import Any

from django import template

from ratings.rules.elo import change_text, exact_change_text, fide_period
from tournaments.models import Tournament
from tournaments.models.fide_terms import is_rated_monthly
from tournaments.models.other_lists import list_name, rating_source
from tournaments.models.rating import games_elsewhere
from tournaments.models.standings import published_rules, published_terms
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.rating import rate_player, stakes
from tournaments.views.standings.norms import shown_prospects, too_fast

register = template.Library()


@register.inclusion_tag("tournaments/rating/stakes.html")
def rating_stakes(tournament: Tournament, table: Crosstable, number: int, round_number: int) -> dict[str, Any]:
    rules, terms = published_rules(tournament), published_terms(tournament).get(number)
    at_stake = stakes(table, rules, number, round_number, games_elsewhere(tournament, table).get(number, 0), terms)
    return {"stakes": at_stake and [change_text(change) for change in at_stake]}


@register.inclusion_tag("tournaments/rating/summary.html")
def rating_summary(tournament: Tournament, table: Crosstable, number: int) -> dict[str, Any]:
    rules, terms = published_rules(tournament), published_terms(tournament).get(number)
    figures = rate_player(table, rules, number, games_elsewhere(tournament, table).get(number, 0), terms)
    entry = tournament.entries.select_related("player").filter(pk=table.players[number].id).first()
    opponents = [table.players[game.opponent] for *_place, game in table.players[number].games() if game.played]
    highest = max([figures.start, *(opponent.rating for opponent in opponents)])
    return {
        "rules": rules,
        "figures": figures,
        "change": None if figures.change is None else change_text(figures.change),
        "exact": exact_change_text(figures.change or 0),
        "whole": change_text(figures.change or 0, 0),
        "early": any(round_number > table.rounds_complete for round_number, *_game in figures.counted_games),
        "provisional": figures.start and not table.players[number].rating and not terms,
        "player": entry.player_id if entry and entry.player.public else None,
        "source": entry and rating_source(tournament, entry),
        "seed": entry and entry.seed_rating and (list_name(tournament, entry.seed_source), entry.seed_rating),
        "too_fast": rules and opponents and rules.too_fast(highest),
        "monthly": terms and is_rated_monthly(tournament),
        "match": terms and not all(each.rated for each in terms.values()),
        "newly_rated": terms and figures.start and not table.players[number].rating,
        "settled_on": _settled_on(tournament),
    }


def _settled_on(tournament: Tournament) -> date | None:
    """The month of FIDE's list that holds the whole tournament, once that has appeared."""
    month = fide_period(tournament.end_date)
    return month if tournament.rated_on == "fide" and month <= date.today() else None


@register.inclusion_tag("tournaments/rating/norms.html")
def norms(tournament: Tournament, table: Crosstable, number: int) -> dict[str, Any]:
    return {"prospects": shown_prospects(tournament, table, number), "too_fast": too_fast(tournament)}
