"""Where do I sit? The list of names, and the cards of those whom a phone follows."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from players.rules.names import searcher
from players.shared.tables import table_page
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.revisions import per_revision
from tournaments.models.standings import published_ranking
from tournaments.rules.crosstable import Outcome, Player, points_text
from tournaments.tables import card_links
from tournaments.views.hall.pairing_tables import (
    OUTCOMES,
    NameTable,
    colour_names,
    name_rows,
    why_called_off,
    without_game,
)
from tournaments.views.public import public_page
from tournaments.views.teams.finding import TeamNameTable, team_name_rows
from tournaments.views.teams.followed import team_player_card

PLAYERS_A_REQUEST = 50  # arpad.js asks several times for a phone that follows more


@public_page
def find_my_board(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    table, query = published_crosstable(tournament), request.GET.get("q", "")[:100]
    finds = searcher(query)
    people = {number: person for person, number in _numbers_by_person(tournament).items()}
    number = tournament.round_being_played
    rows = [
        row | {"attributes": f'{row["attributes"]} data-follow="{people[row["number"]]}"'}
        for row in (team_name_rows(tournament, number) if table.teams else name_rows(tournament, table, number))
        if finds(row["player"].name)
    ]
    names = (TeamNameTable if table.teams else NameTable)(
        rows,
        exclude=[] if table.rounds_paired else ["board", "colour", "opponent"],
        empty_text=_("Nobody here has that name.") if query.strip() else _("Nobody is entered yet."),
    )
    context = {"tournament": tournament, "query": query}
    return table_page(request, "tournaments/hall/find.html", context, names, f"{tournament.slug}-by-name")


@public_page
def followed(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The cards of `?players=`, ids in the registry; those who do not play here are passed over."""
    table, numbers = published_crosstable(tournament), _numbers_by_person(tournament)
    asked = request.GET.get("players", "").split(",")[:PLAYERS_A_REQUEST]
    people = {numbers[person]: person for person in asked if person in numbers}
    card = team_player_card if table.teams else _card
    cards = [{"person": person, **card(tournament, table.players[number])} for number, person in people.items()]
    context = {"tournament": tournament, "crosstable": table, "round": tournament.round_being_played, "cards": cards}
    return render(request, "tournaments/hall/followed.html", context)


@per_revision
def _numbers_by_person(tournament: Tournament) -> dict[str, int]:
    """A phone may hold the id that a player had before a merge. Those come first, and the present ids last."""
    entries = tournament.entries.filter(no_show=False)
    former = entries.filter(player__former_ids__isnull=False).values_list("player__former_ids", "number")
    return {str(person): number for person, number in (*former, *entries.values_list("player", "number"))}


def _card(tournament: Tournament, player: Player) -> dict[str, Any]:
    card: dict[str, Any] = {"player": player, "url": card_links(tournament)(player).url}
    ranking = published_ranking(tournament)
    standing = ranking[ranking.index_of_entry[player.id]]
    if ranking.round and standing.rank:
        card |= {"rank": standing.rank, "points": ranking.tally.text(standing.score), "ranked_after": ranking.round}
    if not player.turns:
        return card
    turn = player.turns[tournament.round_being_played - 1]
    if not (turn.opponent and turn.colour):
        return card | {"bye": without_game(published_crosstable(tournament), turn.outcome)}
    table = published_crosstable(tournament)
    opponent, score = table.players[turn.opponent], ""
    if any(game.outcome is not Outcome.PENDING for game in turn.games):
        sides = turn, opponent.turns[tournament.round_being_played - 1]
        score = "–".join(map(points_text, table.worth.each(sides)))
    return card | {
        "turn": turn,
        "board": "–" if why_called_off(turn) else turn.board,
        "opponent": opponent,
        "colour": colour_names(table)[turn.colour],
        "score": score,
        "outcome": _("postponed") if turn.is_postponed else OUTCOMES.get(turn.outcome),
    }
