"""The standings: a tournament's front page."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import escape
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from players.shared.tables import Cell, Change, LeanTable, Markup, Name, Number, Text
from ratings.rules.elo import change_figure
from tournaments.forms.groups import group_form, group_query
from tournaments.models import Tournament
from tournaments.models.loading import published_competitors
from tournaments.models.revisions import despite_results
from tournaments.models.standings import published_ranking, published_ratings, published_rules
from tournaments.rules.crosstable import Crosstable, Outcome, Player
from tournaments.rules.groups import EVERYBODY, Group
from tournaments.rules.played import games_played
from tournaments.rules.standings import Ranking, Standing, own_ranks
from tournaments.tables import row_marks, standing_links
from tournaments.views.frames import framed_table_page
from tournaments.views.public import public_page
from tournaments.views.standings.podium import podium
from tournaments.views.standings.ranked import (
    affiliations,
    asked_ranking,
    idle_tiebreaks,
    is_final,
    is_provisional,
    members,
    ranking_context,
    ranking_heading,
    running_round,
    score_columns,
    tiebreak_columns,
    turn_marks,
)
from tournaments.views.teams.standings import match_count_columns, running_matches, team_cells

TEMPLATE = "tournaments/standings/standings.html"
USUAL_GROUPS = (
    Group(women=True),
    *(Group(under=age) for age in range(8, 21, 2)),
    Group(over=50),
    Group(over=65),
    *(Group(rating_below=rating) for rating in range(1400, 2401, 200)),
    Group(unrated=True),
)


class Movement(Change):
    def html(self, value: int) -> str:
        return f'<span class="up">▲{value}</span>' if value > 0 else f'<span class="down">▼{-value}</span>'


@public_page
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if "" in request.GET.values():  # the filter's unused fields would clutter an address meant for sharing
        query = request.GET.copy()
        for name in [name for name, value in query.items() if not value]:
            del query[name]
        return redirect(f"{request.path}?{query.urlencode()}".removesuffix("?"))
    ranking = asked_ranking(request, tournament)
    form = group_form(tournament)(request.GET) if request.GET else None
    group = form.group() if form and form.is_valid() else EVERYBODY

    def context() -> dict[str, Any]:
        rules = None if tournament.for_teams else published_rules(tournament)
        return {
            **ranking_context(tournament, ranking),
            **_filter_context(tournament, ranking, group),
            "form": form or group_form(tournament)(request.GET),
            "rules": rules,
            "entry_rating": rules and 0 in tournament.progress.ratings and rules.start_rating(0),
        }

    if form and form.errors:
        return render(request, TEMPLATE, context(), status=400)
    download = "format" in request.GET
    table = standings_table(tournament, ranking, group, deciding_only=not download, status_column=download)
    name = f"{tournament.slug} {ranking_heading(tournament, ranking)}"
    top = podium(tournament, ranking, members(tournament, ranking, group)) if is_final(tournament, ranking) else ""
    return framed_table_page(request, tournament, TEMPLATE, context, table, name, idle_tiebreaks(ranking), top)


def standings_table(
    tournament: Tournament,
    ranking: Ranking,
    group: Group = EVERYBODY,
    *,
    deciding_only: bool = False,
    status_column: bool = False,
) -> LeanTable:
    """Before round 1 it is the start list. Columns in which nobody has a value are left out.

    With `deciding_only`, so are the tie-breaks that separate nobody.
    """
    running = running_round(tournament, ranking)
    if is_provisional(tournament, ranking):
        running = ranking.round
    shown = members(tournament, ranking, group)
    start_list = _start_list(tournament, get_language())
    rows = [start_list[standing.player.number].copy() for standing in shown]
    if ranking.round:
        _add_results(rows, shown, tournament, ranking, group)
    if running:
        table = published_competitors(tournament)
        game_of = (running_matches if table.of_teams else _running_games)(table, running)
        for row in rows:
            row["running"] = game_of(table.players[row["number"]])
    columns = _columns(ranking, running, _shows_games(tournament, ranking), deciding_only)
    if status_column:  # A download cannot show the tag beside the name.
        columns.append(("status", Text(_("Status"))))
    in_use = [(name, column) for name, column in columns if column.has_values(name, rows)]
    return LeanTable(rows, extra_columns=in_use, attrs={"class": "standings", "id": "standings"})


@despite_results
def _start_list(tournament: Tournament, _language: str | None) -> dict[int, dict[str, Any]]:
    """The cells that no result changes, by pairing number. They hold words, so each language has its own."""
    link, marks = standing_links(tournament), row_marks(tournament)
    rules = None if tournament.for_teams else published_rules(tournament)
    newcomer = Cell(None, f'<i class="quiet">{rules.entry_rating}*</i>') if rules and not rules.fide else None
    return {
        number: {
            "attributes": marks[number],
            "number": number,
            "name": (name := link(player)),
            "status": name.tag or None,
            "federation": player.federation or None,
            "club": player.club or None,
            "rating": Cell(player.rating, str(player.rating)) if player.rating else newcomer,
        }
        for number, player in published_competitors(tournament).players.items()
    }


def _add_results(
    rows: list[dict[str, Any]], shown: Sequence[Standing], tournament: Tournament, ranking: Ranking, group: Group
) -> None:
    before = {}
    if ranking.round > 1:
        earlier = members(tournament, published_ranking(tournament, ranking.round - 1), group)
        before = {standing.player.number: rank for standing, rank in zip(earlier, own_ranks(earlier), strict=True)}
    in_group = group != EVERYBODY
    for row, standing, rank in zip(rows, shown, own_ranks(shown), strict=True):
        row["tiebreaks"] = standing.tiebreaks
        row["rank"] = rank or None
        row["movement"] = before.get(standing.player.number, rank) - rank or None
        if in_group:
            row["overall"] = standing.rank or None
        row["points"] = standing.points
    if ranking.table.of_teams:
        cells = team_cells(tournament, ranking)
        for row, standing in zip(rows, shown, strict=True):
            row.update(cells(standing.player))
    else:
        ratings = published_ratings(tournament, ranking.round)
        for row in rows:
            rating = ratings[row["number"]]
            change = rating.change
            row["change"] = None if change is None else change_figure(change)
            row["performance"] = rating.performance
    if ranking.tally.heading:
        figures = ranking.tally.figures()
        for row, standing in zip(rows, shown, strict=True):
            row["score"] = standing.score
            row.update((each.key, each.values.get(standing.player.number)) for each in figures)
    if _shows_games(tournament, ranking):
        played = games_played(ranking.table)
        for row in rows:
            row["games"], row["percentage"] = played[row["number"]]


def _shows_games(tournament: Tournament, ranking: Ranking) -> bool:
    return not ranking.table.of_teams and (tournament.show_games or ranking.tally.replaces_points)


def _running_games(table: Crosstable, running: int) -> Callable[[Player], Cell]:
    """Each player's result in the round being played, or else their board and colour."""
    mark_of, bye_marks, postponed = turn_marks(table), table.structure.bye_marks, escape(gettext("postp."))
    board, playing, bye = escape(gettext("Bd")), escape(gettext("playing")), escape(gettext("bye"))

    def game_of(player: Player) -> Cell:
        turn = player.turns[running - 1]
        if turn.is_postponed:
            return Cell(postponed, f"<small>{postponed}</small>")
        if turn.outcome is Outcome.PENDING:
            where = f"{board} {turn.board}" if turn.board else playing
            game = next((game for game in turn.games if game.outcome is Outcome.PENDING), turn)
            return Cell(where, f'<small>{where}</small> <i class="piece {game.colour}"></i>')
        if turn.outcome is Outcome.ZERO_BYE:
            return Cell(None, "")
        mark = bye_marks.get(turn.outcome) or mark_of(turn)
        return Cell(mark, f"<b>{mark}</b>" if turn.opponent else f"<small>{bye}</small> <b>{mark}</b>")

    return game_of


def _columns(ranking: Ranking, running: int, games: bool, deciding_only: bool) -> list[tuple[str, Text]]:
    """A phone has room for one tie-break, or, in place of the rating, for the round being played or the games."""
    teams = ranking.table.of_teams
    rating_css = "n" if not ranking.round else "n wide" if running or games or teams else "n aside rating"
    player: list[tuple[str, Text]] = [
        ("name", Name(_("Team") if teams else _("Name"))),
        ("federation", Text(_("Fed."), title=_("Federation"), css="wide quiet")),
        ("club", Text(_("Club"), css="wider quiet club" if ranking.round else "wide quiet")),
        ("rating", Markup(_("Rating"), css=rating_css)),
    ]
    now = ("running", Markup(gettext("Rd %d") % running, title=_("The round being played"), css="n"))
    if not ranking.round:
        return [("number", Number(_("No."), title=_("Pairing number"), css="tight")), *player, now]
    figures = ranking.tally.figures()
    on_phone = 0 if running or games or teams or figures else 1

    def room_for(index: int) -> str:
        return "aside" if index < on_phone else "wide" if index < 3 else "wider"

    return [
        ("rank", Number(_("Rk"), title=_("Rank"), css="tight")),
        ("movement", Movement("↕", title=_("Places gained or lost in the last round"), css="tight moved")),
        ("overall", Number(_("Overall"), css="tight wide quiet")),
        *player,
        *(match_count_columns("wide" if running else "aside") if teams else ()),
        *score_columns(ranking),
        now,
        *((each.key, Number(each.heading, title=each.meaning, css="wide" if running else "aside")) for each in figures),
        ("games", Number(_("Games"), title=_("Games played at the board"), css="wide" if running else "aside c")),
        (
            "percentage",
            Number("%", title=_("The percentage scored in those games"), css="wide" if figures else "aside"),
        ),
        *tiebreak_columns(ranking, room_for, deciding_only),
        ("change", Change(_("Elo ±"), title=_("Rating change"), css="aside", decimals=1)),
        ("performance", Number(_("Perf."), title=_("Performance"), css="wide")),
    ]


def _filter_context(tournament: Tournament, ranking: Ranking, group: Group) -> dict[str, Any]:
    players, year = ranking.table.players.values(), tournament.start_date.year
    same_round = {"round": ranking.round} if ranking.round < published_ranking(tournament).round else {}
    if is_provisional(tournament, ranking):
        same_round = {"live": 1}
    offered = [
        each
        for each in USUAL_GROUPS
        if any(each.includes(player, year) for player in players)
        and not all(each.includes(player, year) for player in players)
    ]
    return {
        "group_name": "" if group == EVERYBODY else group.name,
        "groups": [(each.name, group_query(each, **same_round), each == group) for each in offered],
        "everybody": group_query(EVERYBODY, **same_round),
        "same_round": same_round,
        **affiliations(tournament),
    }
