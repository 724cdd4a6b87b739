"""A tablet in the hall, on which players find their board and report without a code."""

from itertools import groupby
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from players.formats.facts import whole_number
from tournaments.actions.results import Reporter
from tournaments.models import Game, LogLine, Match, Tournament
from tournaments.models.reading import read_only
from tournaments.models.result_report import ResultReport
from tournaments.rules.crosstable import Result
from tournaments.views.reporting.phone import match_page, unlisted_page

COOKIE = "kiosk"
COOKIE_SECONDS = 365 * 24 * 3600
_STATE = ("result", "postponed", "reported")


@never_cache
def open_kiosk(request: HttpRequest, key: str) -> HttpResponse:
    """The key moves into a cookie, so that nobody can copy it from the tablet's address bar."""
    response = redirect("kiosk")
    response.set_cookie(
        COOKIE, key, COOKIE_SECONDS, path=reverse("kiosk"), secure=request.is_secure(), httponly=True, samesite="Lax"
    )
    return response


@never_cache
def kiosk(request: HttpRequest) -> HttpResponse:
    sections = _sections(request.COOKIES.get(COOKIE, ""))
    if chosen := whole_number(request.GET.get("match", "")):
        matches = Match.objects.filter(pk=chosen, round__tournament__in=sections, round__published=True)
        if match := matches.select_related("round__tournament").first():
            return match_page(request, match, Reporter(by=LogLine.Source.KIOSK), kiosk=True)
    with read_only():
        context = {"sections": [(section, _boards(section)) for section in sections], "gone": bool(chosen)}
    return unlisted_page(request, "kiosk", context | {"kiosk": True})


def _sections(key: str) -> list[Tournament]:
    """Those of the key's event that take reports."""
    holder = Tournament.objects.visible().filter(kiosk_key=key).first() if key.isalnum() else None
    sections = sorted([holder, *holder.siblings()], key=lambda section: section.pk) if holder else []
    return [section for section in sections if section.takes_reports]


def _boards(tournament: Tournament) -> list[dict[str, Any]]:
    """The round being played, and other open matches whose players have no earlier game still to report."""
    playing = tournament.round_being_played
    published = Game.objects.filter(round__tournament=tournament, round__published=True)
    games = published.filter(Q(round__number=playing) | Q(match__in=published.pending().values("match")))
    rows = (
        games.annotate(reported=Exists(ResultReport.objects.filter(game=OuterRef("pk"))))
        .order_by("round__number", "match__table", "order")
        .values("match", "round__number", "match__table", "white", "black", "white__name", "black__name", *_STATE)
    )
    boards: list[dict[str, Any]] = []
    busy: set[int] = set()
    for _match, of_match in groupby(rows, lambda row: row["match"]):
        first, *_rest = listed = list(of_match)
        players = {first["white"], first["black"]}
        unreported = [row for row in listed if row["result"] == Result.PENDING and not row["reported"]]
        if first["round__number"] <= playing or busy.isdisjoint(players):
            boards.append(first | {"done": not unreported})
        if any(not row["postponed"] for row in unreported):
            busy |= players
    return sorted(boards, key=lambda board: board["round__number"] != playing)
