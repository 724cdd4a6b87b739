"""The card that a phone shows for a team's player whom it follows."""

from typing import Any

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.standings import published_ranking
from tournaments.rules.crosstable import Outcome, Player
from tournaments.rules.teams.projection import teams_in
from tournaments.tables import card_links
from tournaments.views.hall.pairing_tables import COLOURS, OUTCOMES
from tournaments.views.teams.finding import whereabouts, why_no_game


def team_player_card(tournament: Tournament, player: Player) -> dict[str, Any]:
    """The rank and the score are the team's."""
    table, ranking, number = (
        published_crosstable(tournament),
        published_ranking(tournament),
        tournament.round_being_played,
    )
    where = whereabouts(tournament, number)[player.number]
    team, meeting, game = where
    card: dict[str, Any] = {"player": player, "url": card_links(tournament)(player).url, "team": team}
    if team and ranking.round and (standing := ranking[ranking.index_of_entry[team.id]]).rank:
        card |= {"rank": standing.rank, "points": ranking.tally.text(standing.score), "ranked_after": ranking.round}
    if meeting:
        so_far = "…" * (meeting.begun and meeting.outcome is Outcome.PENDING)
        card |= {
            "against": teams_in(table).by_number[meeting.opponent],
            "match_score": meeting.score + so_far,
            "day": meeting.match.day,
        }
    if game and game.opponent:
        return card | {
            "board": where.place,
            "turn": player.turns[number - 1],
            "opponent": table.players[game.opponent],
            "colour": COLOURS[game.colour],
            "outcome": _("postponed") if game.postponed else OUTCOMES.get(game.outcome),
        }
    if game:
        card["outcome"] = OUTCOMES.get(game.outcome)
    elif meeting and where.awaits_line_up:
        card |= {"table": where.place, "outcome": _("postponed") if meeting.postponed else None}
    return card | {"bye": why_no_game(tournament, number, where) if number else ""}
