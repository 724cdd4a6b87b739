"""Sheets with the facts of FIDE's forms. What Arpad does not know is left as a line to write on."""

from collections import Counter
from typing import Any

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.rules.crosstable import points_text
from tournaments.rules.fide_forms import certificate, head_count, head_counts
from tournaments.rules.norms import NORM_TITLES, title_of, visitors
from tournaments.rules.report import round_days
from tournaments.views.standings.norms import hopefuls, too_fast


def norm_certificates(tournament: Tournament, _number: int) -> dict[str, Any]:
    """Also for a norm that needs an exemption, since only the arbiter knows whether the event has one."""
    table = published_crosstable(tournament)
    made = [
        certificate(table, player.number, norm)
        for player, prospects in hopefuls(tournament)
        for norm in (prospect["norm"] for prospect in prospects)
        if norm.met or norm.needs_exemption
    ]
    foreign = visitors(table)
    return {
        "players": [
            each._asdict()
            | {
                "games": [game._asdict() | {"points": points_text(game.points)} for game in each.games],
                "by_title": " · ".join(f"{title} {count}" for title, count in each.by_title),
                "sex": {"m": "M", "w": "F"}.get(each.player.sex),
                "score": points_text(each.score),
                "score_needed": points_text(each.score_needed),
                "surplus": points_text(each.score - each.score_needed),
            }
            for each in made
        ],
        "visitors": head_count(foreign, tournament.federation),
        "titled_visitors": sum(title_of(player) in NORM_TITLES for player in foreign),
        "too_fast": too_fast(tournament),
    }


def tournament_report(tournament: Tournament, _number: int) -> dict[str, Any]:
    table, labels = published_crosstable(tournament), {"rated": _("Rated"), "unrated": _("Unrated")}
    days = round_days(table)
    return {
        "players": [(labels.get(name, name), count) for name, count in head_counts(table).items()],
        "schedule": "-".join(map(str, Counter(days).values())) if all(days) else "",
        "program": "Arpad" if tournament.engine.automatic and not tournament.source_digest else "",  # not if imported
        "deputies": table.details.deputies,
        "by_hand": tournament.rounds.filter(published=True, changed_by_hand=True).values_list("number", flat=True),
    }
