"""What the staff's and the captains' pages of a match share."""

from collections.abc import Iterable
from html import escape
from typing import Any

from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from players.rules.names import sort_key
from tournaments.models import Match, Seat, Tournament
from tournaments.models.line_ups import RoundLineUps
from tournaments.models.loading import published_crosstable
from tournaments.rules.crosstable import Colour, points_text
from tournaments.rules.teams.projection import decision_in, teams_in


def line_up_form(
    line_ups: RoundLineUps, team: int, outsiders: Iterable[int] = (), typed: list[int] | None = None
) -> dict[str, Any]:
    """For line_up.html. The options are written out here, since a large event has thousands."""
    match, names, roster = line_ups.match_of[team], line_ups.names, line_ups.rosters[team]
    stored = line_ups.of(team)
    players = typed if typed and len(typed) == len(stored) else stored
    options = "".join(f'<option value="{pk}">{place}. {escape(names[pk])}' for place, pk in enumerate(roster, 1))
    options += f'<option value="0">{escape(_("Empty board"))}'
    if others := sorted({*outsiders, *stored} - {0, *roster}, key=lambda pk: sort_key(names[pk])):
        listed = "".join(f'<option value="{pk}">{escape(names[pk])}' for pk in others)
        options += f'<optgroup label="{escape(_("Not on the roster"))}">{listed}</optgroup>'
    side = Seat.Side(line_ups.teams_in[match.pk].index(team) + 1)
    return {
        "team": team,
        "name": names[team],
        "handed_in": line_ups.handed_in.get(team),
        "seen": stored,
        "remarks": line_ups.irregularities(team, stored),
        "boards": [
            (
                Colour.WHITE if game.white_side == side else Colour.BLACK,
                mark_safe(options.replace(f'<option value="{player}">', f'<option value="{player}" selected>')),
            )
            for game, player in zip(line_ups.games[match.pk], players, strict=True)
        ],
    }


def score_text(line_ups: RoundLineUps, match: Match) -> str:
    """The game points so far, the home team's first."""
    games = line_ups.games[match.pk]
    if all(game.recorded.pending for game in games):
        return "–"
    worth, points = line_ups.tournament.scoring.by_outcome(), dict.fromkeys(line_ups.teams_in[match.pk], 0)
    for game in games:
        outcomes = game.recorded.result.outcomes
        for team, outcome in zip(
            points, outcomes if game.white_side == Seat.Side.FIRST else outcomes[::-1], strict=True
        ):
            points[team] += worth[outcome]
    return " – ".join(points_text(points[team]) for team in line_ups.home_and_away(match))


def decisions(tournament: Tournament, number: int) -> dict[int, str]:
    """In a knockout, by match, who went through otherwise than on game points, and why."""
    if not tournament.structure.eliminates:
        return {}
    table = published_crosstable(tournament)
    teams, sentence = teams_in(table), _("%(team)s goes through: %(reason)s")
    return {
        match.id: sentence % {"team": teams.by_number[decision.winner].name, "reason": decision.reason}
        for match in teams.rounds[number - 1].matches
        if (decision := decision_in(table, match))
    }


def match_facts(line_ups: RoundLineUps, match: Match) -> dict[str, Any]:
    home, away = (line_ups.names[team] for team in line_ups.home_and_away(match))
    games = line_ups.games[match.pk]
    return {
        "match": match,
        "home": home,
        "away": away,
        "score": score_text(line_ups, match),
        "waiting": line_ups.is_open(match),
        "handed_in": sum(team in line_ups.handed_in for team in line_ups.teams_in[match.pk]),
        "postponed": {game.postponed for game in games if game.recorded.pending} == {True},
    }
