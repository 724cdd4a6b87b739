"""Who has made a title norm, or is close to one."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from ratings.rules.norms import TITLES, Check
from ratings.rules.time_control import minutes_for_60_moves
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.standings import published_terms
from tournaments.rules.crosstable import POINT, Crosstable, Player, points_text
from tournaments.rules.norms import norm_prospects, title_of
from tournaments.views.public import public_page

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


@public_page
def norms(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    found = hopefuls(tournament)
    found.sort(key=lambda row: not any(prospect["norm"].met for prospect in row[1]))
    context = {"found": found, "possible": tournament.gives_norms, "too_fast": too_fast(tournament)}
    return render(request, "tournaments/rating/norms_page.html", context | {"tournament": tournament})


def hopefuls(tournament: Tournament) -> list[tuple[Player, list[dict[str, Any]]]]:
    table = published_crosstable(tournament)
    # No norm is made without titled opponents, which spares checking most of a large field.
    titled = {number for number, player in table.players.items() if title_of(player) in TITLES[-1].qualifying}
    tested = [player for player in table.players.values() if any(turn.opponent in titled for turn in player.turns)]
    return [(player, shown) for player in tested if (shown := shown_prospects(tournament, table, player.number))]


def shown_prospects(tournament: Tournament, table: Crosstable, number: int) -> list[dict[str, Any]]:
    shown, terms = [], published_terms(tournament).get(number)
    for prospect in norm_prospects(table, number, terms) if tournament.gives_norms else ():
        norm, score = prospect.norm, prospect.score_needed
        has = {condition.check: condition.value for condition in norm.conditions}
        near = has[Check.PERFORMANCE] >= norm.title.performance - NEAR and has[Check.GAMES] >= 3
        if (near and has[Check.QUALIFYING]) or prospect.needs is not None:
            titles = {"titles": ", ".join(norm.title.qualifying)}
            conditions = [(CHECKS[condition.check] % titles, condition) for condition in norm.conditions]
            words = {"conditions": conditions, "score_needed": score and points_text(score * POINT // 2)}
            shown.append(prospect._asdict() | words)
    return shown


def too_fast(tournament: Tournament) -> bool:
    return (minutes_for_60_moves(tournament.time_control) or NORM_MINUTES) < NORM_MINUTES
