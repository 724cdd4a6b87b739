"""The list of tournaments."""

from collections.abc import Collection
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from players.rules.names import searcher
from players.shared.public import site_page
from players.shared.tables import LeanTable, Name, Named, Number, Text, table_page
from tournaments.models import Tournament
from tournaments.models.reading import read_only
from tournaments.models.series import Series
from tournaments.models.sign_up import open_for_sign_ups
from tournaments.models.stages import Listing, listings
from tournaments.models.tournament import with_progress

TEMPLATE = "tournaments/home.html"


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
    events = listings(tournaments)
    if query.strip():
        # SQLite cannot ignore accents, so the names are searched here.
        finds, names = searcher(query), tournaments.values_list("pk", "name", "section", "place")
        found = {pk for pk, *texts in names if finds(" ".join(texts))}
        tournaments, events = tournaments.filter(pk__in=found), [each for each in events if found & set(each.ids)]
    if "format" in request.GET:
        table = TournamentTable([_row(each) for each in with_progress(tournaments.order_by("-end_date", "-id"))])
        return table_page(request, TEMPLATE, {}, table, "tournaments")
    page = Paginator(events, 40).get_page(request.GET.get("page"))
    context = {"page": page, "events": _shown(list(page)), "query": query, "series": Series.objects.all()}
    return render(request, TEMPLATE, context)


def _shown(events: Collection[Listing]) -> list[dict[str, Any]]:
    stored = Tournament.objects.filter(pk__in=[pk for event in events for pk in event.ids]).select_related("event")
    by_id = {tournament.pk: tournament for tournament in with_progress(stored)}
    inviting = open_for_sign_ups(by_id.values())
    rows = []
    for event in events:
        sections = [by_id[pk] for pk in event.ids]
        rows.append(
            event._asdict()
            | {
                "sections": sections,
                "first": sections[0],
                "address": ((len(sections) > 1 and sections[0].event) or sections[0]).get_absolute_url(),
                "inviting": next((section for section in sections if section in inviting), None),
            }
        )
    return rows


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
        "status": render_to_string("tournaments/status.html", {"tournament": tournament}).strip(),
    }
