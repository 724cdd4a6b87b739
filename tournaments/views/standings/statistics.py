"""The statistics page."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from players.shared.tables import Change, LeanTable, Name, Named, Number, Text
from ratings.charts import Series, line_chart
from ratings.rules.category import strength
from tournaments.forms.groups import group_query
from tournaments.models import Tournament
from tournaments.models.standings import published_ranking, published_ratings, published_table
from tournaments.rules.crosstable import POINT, Crosstable, Player, points_text
from tournaments.rules.groups import Group
from tournaments.rules.standings import Ranking, rank
from tournaments.rules.statistics import best_performances, delegations, race, results, upsets
from tournaments.tables import card_links
from tournaments.views.public import public_page
from tournaments.views.standings.working import Link

LISTED = 10
LEADERS = 5


@public_page
def statistics(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    ranking, link = published_ranking(tournament), card_links(tournament)
    standings = tournament.get_absolute_url()
    # In a team event the race is the teams', and all else the players'.
    people = rank(published_table(tournament, ranking.round), after=ranking.round) if tournament.for_teams else ranking

    def federation(name: str) -> str:
        return "" if tournament.for_teams else f"{standings}?{group_query(Group(federation=name))}"

    context: dict[str, Any] = {
        "tournament": tournament,
        "round": ranking.round,
        "federations": _delegations(people, link, _("Federation"), lambda player: player.federation, federation),
        "titles": _delegations(people, link, _("Title"), lambda player: player.title, lambda _title: ""),
    }
    if ranking.round:
        table, ratings = people.table, published_ratings(tournament, ranking.round)
        context |= {
            "race": _race(ranking, link),
            "results": _results(table),
            "upsets": [(upset, link(upset.winner), link(upset.loser)) for upset in upsets(table, LISTED)],
            "performances": _performances(best_performances(table, ratings, LISTED), link),
            "surprises": _performances(best_performances(table, ratings, LISTED, above_rating=True), link),
        }
    return render(request, "tournaments/standings/statistics.html", context)


def _race(ranking: Ranking, link: Link) -> str:
    lines = race(ranking, LEADERS)
    heights = [points for _player, line in lines for points in line]
    low, high = min(heights, default=0), max([*heights, POINT // 2])
    step = POINT // 2 if high - low <= 4 * POINT else POINT * ((high - low) // (8 * POINT) + 1)
    return line_chart(
        [Series(player.name, list(enumerate(line)), link(player).url) for player, line in lines],
        _("The leaders' points above a draw in every round, round by round"),
        x_ticks=[(number, str(number)) for number in range(1, ranking.round + 1, ranking.round // 14 + 1)],
        y_ticks=[(y, "+" * (y > 0) + points_text(y)) for y in range(low // step * step, high + step, step)],
    )


def _results(table: Crosstable) -> LeanTable:
    rounds = range(1, table.rounds_paired + 1)
    counted = [(str(number), results(table, [number])) for number in rounds] + [(_("All"), results(table, rounds))]
    rows = [{"round": name, "share": each.white_per_cent, **each._asdict()} for name, each in counted]
    rows[-1]["attributes"] = 'class="strong"'
    columns = [
        ("round", Text(_("Round"))),
        ("white_wins", Number("1–0", title=_("White wins"))),
        ("draws", Number("½–½", title=_("Draws"))),
        ("black_wins", Number("0–1", title=_("Black wins"))),
        ("forfeits", Number(_("Forfeits"))),
        *([("others", Number(_("Other")))] if rows[-1]["others"] else []),
        ("share", Number(_("White %"), title=_("White's share of the points at the board"))),
    ]
    for row in rows:
        row["share"] = row["share"] and round(row["share"])
    return LeanTable(rows, extra_columns=columns)


def _performances(best: list[tuple[Player, int]], link: Link) -> LeanTable:
    rows = [
        {
            "name": link(player),
            "rating": player.rating or None,
            "performance": performance,
            "above": performance - player.rating if player.rating else None,
        }
        for player, performance in best
    ]
    columns = [
        ("name", Name(_("Name"))),
        ("rating", Number(_("Rating"))),
        ("performance", Number(_("Perf."), title=_("Performance"), css="strong")),
        ("above", Change("±", title=_("Performance less rating"))),
    ]
    return LeanTable(rows, extra_columns=columns)


def _delegations(
    ranking: Ranking, link: Link, heading: str, name_of: Callable[[Player], str], address: Callable[[str], str]
) -> LeanTable:
    rows = [
        {
            "name": Named(name, address(name)),
            "players": len(members),
            "mean": strength(standing.player.rating for standing in members).mean,
            "best": link(members[0].player),
        }
        for name, members in delegations(ranking, name_of)
    ]
    columns = [
        ("name", Name(heading)),
        ("players", Number(_("Players"))),
        ("mean", Number(_("Mean"), title=_("Mean rating"))),
        *([("best", Name(_("Best placed")))] if ranking.round else []),
    ]
    return LeanTable(rows, extra_columns=columns)
