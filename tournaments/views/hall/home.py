"""The list of tournaments."""

from collections.abc import Container
from html import escape
from itertools import chain
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from players.rules.names import searcher
from players.shared.public import site_page
from players.shared.tables import LeanTable, Name, Named, Number, Text, table_page
from tournaments.models import Tournament
from tournaments.models.reading import read_only
from tournaments.models.series import Series
from tournaments.models.sign_up import open_for_sign_ups
from tournaments.models.stages import Stage, listing_of, listings, sections_of
from tournaments.models.tournament import with_progress
from tournaments.rules.format import RECIPES
from tournaments.templatetags.days import days_text

TEMPLATE = "tournaments/home.html"
EVENTS_ON_A_PAGE = 20


class TournamentTable(LeanTable):
    """For the download, which has a row for each section."""

    tournament = Name(_("Tournament"))
    start = Text(_("First day"))
    place = Text(pgettext_lazy("town", "Place"))
    system = Text(_("System"))
    players = Number(_("Players"))
    mean = Number(_("Mean"))
    category = Number(_("Cat."))
    status = Text(_("Status"))


@site_page
@read_only()
def home(request: HttpRequest) -> HttpResponse:
    tournaments = Tournament.objects.listed()
    query = request.GET.get("q", "").replace("\0", "")[:100]
    events = listings()
    if query.strip():
        # SQLite cannot ignore accents, so the names are searched here.
        finds, names = searcher(query), tournaments.values_list("pk", "event", "name", "section", "place")
        found = {pk: listing_of(pk, event) for pk, event, *texts in names if finds(" ".join(texts))}
        wanted = set(found.values())
        tournaments, events = tournaments.filter(pk__in=found), [each for each in events if each[0] in wanted]
    if "format" in request.GET:
        table = TournamentTable([_row(each) for each in with_progress(tournaments.order_by("-end_date", "-id"))])
        return table_page(request, TEMPLATE, {}, table, "tournaments")
    page = Paginator(events, EVENTS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "events": _shown(dict(page.object_list)), "query": query, "series": Series.objects.all()}
    return render(request, TEMPLATE, context)


def _shown(events: dict[int, int]) -> list[dict[str, Any]]:
    found = sections_of(events)
    inviting = open_for_sign_ups(chain(*found.values()))
    return [_event_row(found[listing], Stage(stage), inviting) for listing, stage in events.items()]


def _event_row(sections: list[Tournament], stage: Stage, inviting: Container[Tournament]) -> dict[str, Any]:
    first = sections[0]
    sign_up = next((section for section in sections if section in inviting), None)
    return {
        "stage": stage,
        "title": _title(first, ((len(sections) > 1 and first.event) or first).get_absolute_url()),
        "days": days_text(min(each.start_date for each in sections), max(each.end_date for each in sections)),
        "facts": SafeString("".join([_facts(section, stage) for section in sections])),
        "info": first if sign_up or stage is Stage.UPCOMING else None,
        "sign_up": sign_up,
    }


def _title(first: Tournament, address: str) -> SafeString:
    place = f' <small dir="auto">{escape(first.place)}</small>' if first.place else ""
    return SafeString(f'<a href="{address}" dir="auto">{escape(first.name)}</a>{place}')


def _facts(section: Tournament, stage: Stage) -> str:
    """Written here, since a template takes several times as long over a page of these lines."""
    progress, parts = section.progress, []
    if section.section:
        parts.append(f'<span><a href="{section.get_absolute_url()}" dir="auto">{escape(section.section)}</a></span>')
    if stage is Stage.PLAYING or (stage is Stage.FINISHED and not progress.finished):
        parts.append(f"<b>{_status(section)}</b>")
    parts.append(f'<span class="wide">{escape(str(RECIPES[section.system].label))}</span>')
    teams, players, strength = progress.teams, progress.players, progress.strength
    figures = [
        ngettext("%(teams)s team", "%(teams)s teams", teams) % {"teams": teams}
        if teams
        else ngettext("%(players)s player", "%(players)s players", players) % {"players": players}
    ]
    if strength.mean:
        figures.append(gettext("Mean rating %(mean)s") % {"mean": strength.mean})
    if strength.category:
        figures.append(gettext("Category %(category)s") % {"category": strength.category})
    parts += [f"<span>{escape(figure)}</span>" for figure in figures]
    return f'<p class="facts">{" ".join(parts)}</p>'


def _status(tournament: Tournament) -> str:
    return render_to_string("tournaments/status.html", {"tournament": tournament}).strip()


def _row(tournament: Tournament) -> dict[str, Any]:
    strength = tournament.progress.strength
    return {
        "tournament": Named(str(tournament), tournament.get_absolute_url()),
        "start": date_format(tournament.start_date, gettext("j M Y")),
        "place": tournament.place,
        "system": tournament.get_system_display(),
        "players": tournament.progress.players,
        "mean": strength.mean,
        "category": strength.category,
        "status": _status(tournament),
    }
