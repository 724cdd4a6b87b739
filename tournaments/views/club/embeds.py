"""Standings and pairings for a frame on the club's own web site, and the snippets that staff paste there."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt

from tournaments.models import Role, Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.standings import published_ranking
from tournaments.views.addresses import link_to_share
from tournaments.views.hall.pairing_tables import by_board
from tournaments.views.public import View, public_page
from tournaments.views.staff import StaffRequest, staff_page
from tournaments.views.standings.overall import standings_table
from tournaments.views.standings.ranked import ranking_heading
from tournaments.views.teams.matches import by_match

SNIPPET = '<iframe src="{}" title="{}" width="100%" height="600" style="border: 0" loading="lazy"></iframe>'


def embedded(view: Callable[[Tournament], dict[str, Any]]) -> View:
    """Only a listed tournament is shown: a snippet would give away the secret address of any other."""

    @wraps(view)
    def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
        if not tournament.is_listed:
            raise Http404
        return render(request, "tournaments/club/embedded.html", {"tournament": tournament, **view(tournament)})

    return xframe_options_exempt(public_page(page))


@embedded
def embedded_standings(tournament: Tournament) -> dict[str, Any]:
    ranking = published_ranking(tournament)
    return {
        "heading": ranking_heading(tournament, ranking),
        "table": standings_table(tournament, ranking),
        "whole_page": tournament.get_absolute_url(),
    }


@embedded
def embedded_pairings(tournament: Tournament) -> dict[str, Any]:
    """The round being played, so that one snippet lasts for the whole tournament."""
    table, number = published_crosstable(tournament), tournament.round_being_played
    return {
        "heading": _("Round %d") % (number or 1),
        "table": (by_match if table.teams else by_board)(tournament, table, number) if number else None,
        "as_boards": not table.teams,
        "whole_page": reverse("round", args=[tournament.slug, number or 1]),
    }


@staff_page(Role.HELPER)
def snippets(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    pages = [(_("Rating list"), reverse("embedded-ratings"))]
    if tournament.is_listed:
        own = (_("Standings"), "embedded-standings"), (_("Pairings"), "embedded-pairings")
        pages[:0] = [(title, reverse(name, args=[tournament.slug])) for title, name in own]
    context = {
        "tournament": tournament,
        "snippets": [(title, path, format_html(SNIPPET, link_to_share(request, path), title)) for title, path in pages],
        "on_the_internet": bool(settings.PUBLIC_URL),
    }
    return render(request, "tournaments/club/snippets.html", context)
