"""Team standings of an individual event, for one section and for all."""

from collections.abc import Sequence
from html import escape

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_list_or_404
from django.utils.translation import gettext_lazy as _

from players.shared.public import site_page
from players.shared.tables import Cell, LeanTable, Markup, Number, Text, table_page
from tournaments.models import Tournament
from tournaments.models.reading import read_only
from tournaments.models.standings import published_ranking
from tournaments.rules.club_table import Member, club_table
from tournaments.rules.crosstable import points_text
from tournaments.tables import Score, card_links
from tournaments.views.audience import check_audience, marked
from tournaments.views.public import public_page


class ClubTable(LeanTable):
    rank = Number(_("Rk"), title=_("Rank"), css="tight")
    team = Text(_("Team"), css="name strong")
    points = Score(_("Pts"), title=_("Points"), css="strong")
    rank_sum = Number(_("Ranks"), title=_("The sum of the players’ ranks"), css="wide quiet")
    players = Markup(_("Players who count"), css="name members")


@public_page
def club_standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not tournament.has_club_table:
        raise Http404
    context = {"tournament": tournament, "round": published_ranking(tournament).round}
    name = f"{tournament.slug} teams"
    return table_page(request, "tournaments/standings/clubs.html", context, clubs_table([tournament]), name)


@site_page
def event_club_standings(request: HttpRequest, slug: str) -> HttpResponse:
    with read_only():
        sections = get_list_or_404(Tournament.objects.visible().order_by("pk"), event__slug=slug)
        check_audience(request, sections[0])
        if not (sections := [section for section in sections if section.has_club_table]):
            raise Http404
        context = {"tournament": sections[0], "sections": sections}
        template = "tournaments/standings/event_clubs.html"
        response = table_page(request, template, context, clubs_table(sections), f"{slug} teams")
    return marked(response, sections[0].visibility)


def clubs_table(sections: Sequence[Tournament], after: int | None = None) -> ClubTable:
    """The sections of an event share the settings of their team standings."""
    rules, links = sections[0], [card_links(section) for section in sections]
    rankings = [published_ranking(section, after) for section in sections]
    members = [Member(each, index) for index, ranking in enumerate(rankings) if ranking.round for each in ranking]

    def players(counted: list[Member]) -> Cell:
        scored = [(links[index](standing.player), points_text(standing.points)) for standing, index in counted]
        return Cell(
            "; ".join(f"{who.name} {points}" for who, points in scored),
            " ".join(f"<span>{who.html()} <b>{escape(points)}</b></span>" for who, points in scored),
        )

    teams = club_table(members, rules.club_table_by, rules.club_table_best, full_teams_only=rules.club_table_full_only)
    rows = [team._asdict() | {"team": team.name, "players": players(team.counted)} for team in teams]
    return ClubTable(rows, empty_text=_("No team has a result yet."))
