"""Sheets to print from the browser. They show published rounds only."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.formats.facts import whole_number
from players.rules.names import sort_key
from players.shared.messages import ordinal
from tournaments.actions.exporting import report_table
from tournaments.models import Role, Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.standings import published_ranking
from tournaments.rules.crosstable import FORFEITS, Game
from tournaments.views.entries.tables import EntryTable, entry_rows, without_empty_columns
from tournaments.views.hall.bracket import bracket_parts
from tournaments.views.hall.pairing_tables import by_board, by_name, not_paired
from tournaments.views.language import in_site_language
from tournaments.views.organising.fide_forms import norm_certificates, tournament_report
from tournaments.views.reporting.staff import printed_codes
from tournaments.views.staff import StaffRequest, staff_page
from tournaments.views.standings.clubs import clubs_table
from tournaments.views.standings.crosstable import crosstable_table
from tournaments.views.standings.overall import standings_table
from tournaments.views.standings.prizes import prizes_won
from tournaments.views.standings.ranked import ranking_context
from tournaments.views.teams.finding import by_team_name
from tournaments.views.teams.matches import by_match
from tournaments.views.teams.paper import match_cards, team_diplomas, team_place_cards
from tournaments.views.teams.players import rosters_table

Context = dict[str, Any]
_COLUMNS_ON_UPRIGHT_PAPER = 17


def _boards(tournament: Tournament, number: int) -> Context:
    table = published_crosstable(tournament)
    return {
        "table": (by_match if table.teams else by_board)(tournament, table, number, exclude=["why"]),
        "absent": not_paired(table.competitors, number),
        "heading": gettext("Round %d: pairings by board") % number,
    }


def _names(tournament: Tournament, number: int) -> Context:
    table = published_crosstable(tournament)
    names = by_team_name(tournament, number) if table.teams else by_name(tournament, table, number)
    return {"table": names, "heading": gettext("Round %d: pairings by name") % number}


def _games_at_the_board(tournament: Tournament, number: int) -> list[Game]:
    """A leaver's games are forfeited in advance, and need no paper."""
    return [game for game in published_crosstable(tournament).games(number) if game.result.outcomes[0] not in FORFEITS]


def _slips(tournament: Tournament, number: int) -> Context:
    games = _games_at_the_board(tournament, number)
    return {"games": games, "heading": gettext("Round %d: result slips") % number}


def _board_cards(tournament: Tournament, number: int) -> Context:
    games = [game for game in _games_at_the_board(tournament, number) if game.order == 1]
    return {"games": games, "heading": gettext("Round %d: board cards") % number}


def _standings(tournament: Tournament, number: int) -> Context:
    ranking = published_ranking(tournament, number)
    return ranking_context(tournament, ranking) | {"table": standings_table(tournament, ranking)}


def _crosstable(tournament: Tournament, number: int) -> Context:
    ranking = published_ranking(tournament, number)
    table = crosstable_table(tournament, ranking)
    return ranking_context(tournament, ranking) | {
        "table": table,
        "heading": gettext("Crosstable after round %d") % number,
        "landscape": len(table.columns) > _COLUMNS_ON_UPRIGHT_PAPER,
    }


def _start_list(tournament: Tournament, _number: int) -> Context:
    if tournament.for_teams:
        return {"table": rosters_table(tournament, 0)}
    rows = [row | {"notes": None, "birth_year": None} for row in entry_rows(tournament) if not row["no_show"]]
    return {"table": without_empty_columns(EntryTable, rows)}


def _cards(tournament: Tournament, _number: int) -> Context:
    if tournament.for_teams:
        return {"players": team_place_cards(tournament)}
    return {
        "players": sorted(published_crosstable(tournament).players.values(), key=lambda player: sort_key(player.name))
    }


def _clubs(tournament: Tournament, number: int) -> Context:
    heading = gettext("Team standings after round %d") % number
    return {"table": clubs_table([tournament], number), "heading": heading}


def _diplomas(tournament: Tournament, _number: int, *, winners_only: bool = False) -> Context:
    if not tournament.progress.finished:
        return {}
    if tournament.for_teams:
        return {"players": team_diplomas(tournament, winners_only=winners_only)}
    ranking, prizes = published_ranking(tournament), prizes_won(tournament)
    diplomas = [
        {
            "name": each.player.name,
            "club": each.player.club,
            "place": ordinal(each.rank),
            "points": ranking.tally.text(each.score),
            "prizes": prizes.get(each.player.id, ()),
        }
        for each in ranking.took_part
        if each.player.id in prizes or not winners_only
    ]
    return {"players": diplomas}


class Rounds(NamedTuple):
    usual: int  # printed unless another is asked for
    last: int


class Sheet(NamedTuple):
    title: Any
    about: Any
    build: Callable[[Tournament, int], Context]
    rounds: Callable[[Tournament], Rounds] | None = None  # None for a sheet that belongs to no round
    template: str = "sheet"
    offered: Callable[[Tournament], bool] = lambda _tournament: True
    has_codes: bool = False  # with which the players report their result
    has_births: bool = False  # the dates of birth of its `players`, which helpers do not get


def _published(tournament: Tournament) -> Rounds:
    return Rounds(tournament.round_being_played, tournament.progress.round)


def _complete(tournament: Tournament) -> Rounds:
    last = published_ranking(tournament).round
    return Rounds(last, last)


SHEETS = {
    "boards": Sheet(_("Pairings by board"), _("For the wall, with room to write the results."), _boards, _published),
    "names": Sheet(_("Pairings by name"), _("Everyone's board and colour, from A to Z."), _names, _published),
    "slips": Sheet(
        _("Result slips"), _("Eight to a page, to cut out and sign."), _slips, _published, "slips", has_codes=True
    ),
    "board-cards": Sheet(
        _("Board cards"),
        _("Who plays at each board, eight to a page."),
        _board_cards,
        _published,
        "board_cards",
        offered=lambda tournament: not tournament.for_teams,
        has_codes=True,
    ),
    "standings": Sheet(_("Standings"), _("With tie-breaks and rating changes."), _standings, _complete),
    "crosstable": Sheet(_("Crosstable"), _("Every game of every player."), _crosstable, _complete),
    "bracket": Sheet(
        _("Bracket"),
        _("With room to write in the winners."),
        lambda tournament, _number: {"parts": bracket_parts(tournament)},
        template="bracket",
        offered=attrgetter("structure.eliminates"),
    ),
    "start-list": Sheet(_("Start list"), _("By pairing number."), _start_list),
    "cards": Sheet(_("Place cards"), _("Two to a page, to cut and fold."), _cards, template="cards"),
    "team-standings": Sheet(
        _("Team standings"), _("By their best players."), _clubs, _complete, offered=attrgetter("has_club_table")
    ),
    "diplomas": Sheet(
        _("Diplomas for everyone"), _("One to a page, with place and prizes."), _diplomas, template="diplomas"
    ),
    "prize-diplomas": Sheet(
        _("Diplomas for the prize winners"),
        _("One to a page."),
        partial(_diplomas, winners_only=True),
        template="diplomas",
    ),
    "norm-certificates": Sheet(
        _("Norm certificates"),
        _("With the facts of FIDE’s form IT1, one to a page."),
        norm_certificates,
        template="norm_certificates",
        offered=attrgetter("gives_norms"),
        has_births=True,
    ),
    "tournament-report": Sheet(
        _("Tournament report"),
        _("With the facts of FIDE’s form IT3."),
        tournament_report,
        template="tournament_report",
        offered=lambda tournament: tournament.rated_on == "fide",
    ),
}
TEAM_SHEETS = SHEETS | {
    "slips": Sheet(
        _("Match cards"), _("One for each match, for both captains to sign."), match_cards, _published, "match_cards"
    ),
    "standings": SHEETS["standings"]._replace(about=_("With both scores and the tie-breaks.")),
    "crosstable": SHEETS["crosstable"]._replace(about=_("Every match of every team.")),
    "start-list": SHEETS["start-list"]._replace(about=_("The teams with their rosters.")),
}


def _offered(tournament: Tournament) -> dict[str, Sheet]:
    sheets = TEAM_SHEETS if tournament.for_teams else SHEETS
    return {name: each for name, each in sheets.items() if each.offered(tournament)}


@staff_page(Role.HELPER)
def paper(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    sheets = [
        (name, each, each.rounds and each.rounds(tournament).usual) for name, each in _offered(tournament).items()
    ]
    return render(request, "tournaments/paper/index.html", {"tournament": tournament, "sheets": sheets})


@staff_page(Role.HELPER)
@in_site_language
def sheet(request: StaffRequest, tournament: Tournament, sheet: str) -> HttpResponse:
    chosen = _offered(tournament).get(sheet)
    if chosen is None:
        raise Http404
    usual, last = chosen.rounds(tournament) if chosen.rounds else (0, 0)
    number = _asked_round(request, usual, last)
    context = {"tournament": tournament, "sheet": sheet, "heading": chosen.title, "round": number}
    if chosen.rounds and not number:
        return render(request, "tournaments/paper/sheet.html", context)
    context |= chosen.build(tournament, number) | {"rounds": range(1, last + 1)}
    if chosen.has_codes:
        context["codes"] = printed_codes(request, tournament, number)
    if chosen.has_births and request.role >= Role.ARBITER:
        reported = report_table(tournament, published_crosstable(tournament), request.user).players
        for each in context["players"]:
            each["born"] = reported[each["player"].number].birth_date
    return render(request, f"tournaments/paper/{chosen.template}.html", context)


def _asked_round(request: HttpRequest, usual: int, last: int) -> int:
    """The round in the address, by default `last`. Gives 0 if that round has nothing to print yet."""
    number = whole_number(request.GET.get("round", "")) or usual
    return number if number <= last else 0
