"""Where do I sit? The list of names, and the cards of those whom a phone follows."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from players.rules.names import searcher
from players.shared.tables import LeanTable
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.revisions import carried_over, despite_results, last_other_change
from tournaments.models.standings import published_ranking, published_terms
from tournaments.rules.crosstable import FORFEITS, Outcome, Player, points_text
from tournaments.tables import card_links
from tournaments.views.frames import framed_table_page
from tournaments.views.hall.pairing_tables import (
    OUTCOMES,
    NameTable,
    colour_names,
    name_rows,
    why_called_off,
    without_game,
)
from tournaments.views.public import mostly_from_memory, public_page
from tournaments.views.standings.ranked import stage_of
from tournaments.views.teams.finding import TeamNameTable, team_name_rows
from tournaments.views.teams.followed import team_player_card

PLAYERS_A_REQUEST = 50  # arpad.js asks several times for a phone that follows more


@public_page
def find_my_board(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    table, query = published_crosstable(tournament), request.GET.get("q", "")[:100]
    if query or table.teams or not table.rounds_paired:
        names = _name_table(tournament, query)
    else:
        # Of all results only a forfeit shows in this list, so the others leave it standing.
        index = stage_of(tournament).round_being_played - 1
        source = last_other_change(tournament), [p.turns[index].outcome in FORFEITS for p in table.players.values()]
        names = carried_over(tournament, ("names", get_language()), source, lambda: _name_table(tournament))
    template, context = "tournaments/hall/find.html", {"tournament": tournament, "query": query}
    return framed_table_page(request, tournament, template, context.copy, names, f"{tournament.slug}-by-name")


def _name_table(tournament: Tournament, query: str = "") -> LeanTable:
    table, finds = published_crosstable(tournament), searcher(query)
    people = {number: person for person, number in _numbers_by_person(tournament).items()}
    number = stage_of(tournament).round_being_played
    rows = [
        row | {"attributes": f'{row["attributes"]} data-follow="{people[row["number"]]}"'}
        for row in (team_name_rows(tournament, number) if table.teams else name_rows(tournament, table, number))
        if not query or finds(row["player"].name)
    ]
    return (TeamNameTable if table.teams else NameTable)(
        rows,
        exclude=[] if table.rounds_paired else ["board", "colour", "opponent"],
        empty_text=_("Nobody here has that name.") if query.strip() else _("Nobody is entered yet."),
    )


@public_page
@mostly_from_memory
def followed(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The cards of `?players=`, ids in the registry; those who do not play here are passed over."""
    numbers = _numbers_by_person(tournament)
    asked = request.GET.get("players", "").split(",")[:PLAYERS_A_REQUEST]
    people = {numbers[person]: person for person in asked if person in numbers}
    return HttpResponse("".join([_written_card(tournament, number, person) for number, person in people.items()]))


def _written_card(tournament: Tournament, number: int, person: str) -> str:
    """A full hall asks for hundreds of cards a second, and a result changes only two of them."""
    table, written = published_crosstable(tournament), _written_cards(tournament, get_language())
    card = {"person": person, **(team_player_card if table.teams else _card)(tournament, table.players[number])}
    source = card, published_terms(tournament).get(number)
    kept = written.get(number)
    if kept is None or kept[0] != source:
        context: dict[str, Any] = {"tournament": tournament, "crosstable": table, "card": card}
        context["round"], context["finished"] = stage_of(tournament)
        kept = written[number] = source, render_to_string("tournaments/hall/followed.html", context)
    return kept[1]


@despite_results
def _written_cards(_tournament: Tournament, _language: str | None) -> dict[int, tuple[object, str]]:
    """By pairing number, what a card was written from, and its HTML."""
    return {}


@despite_results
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
    turn = player.turns[stage_of(tournament).round_being_played - 1]
    if not (turn.opponent and turn.colour):
        return card | {"bye": without_game(published_crosstable(tournament), turn.outcome)}
    table = published_crosstable(tournament)
    opponent, score = table.players[turn.opponent], ""
    if any(game.outcome is not Outcome.PENDING for game in turn.games):
        sides = turn, opponent.turns[stage_of(tournament).round_being_played - 1]
        score = "–".join(map(points_text, table.worth.each(sides)))
    return card | {
        "turn": turn,
        "board": "–" if why_called_off(turn) else turn.board,
        "opponent": opponent,
        "colour": colour_names(table)[turn.colour],
        "score": score,
        "outcome": _("postponed") if turn.is_postponed else OUTCOMES.get(turn.outcome),
    }
