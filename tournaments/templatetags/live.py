"""The mark on a tournament's public pages while games are being played."""

from typing import Any

from django import template

from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable

register = template.Library()


@register.inclusion_tag("tournaments/hall/live.html")
def live_mark(tournament: Tournament) -> dict[str, Any]:
    """A page is kept for as long as nothing changes, so it is the browser that compares `starts` with the clock."""
    number = tournament.round_being_played
    if number not in tournament.progress.missing:
        return {}
    teams = published_crosstable(tournament).teams if tournament.for_teams else None
    if teams and not any(match.released for match in teams.rounds[number - 1].matches):
        return {}
    return {"live": True, "starts": tournament.round_times.filter(number=number).first(), "tournament": tournament}
