"""Entering, correcting and deleting casual games, one at a time."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from players.actions.matching import search_players
from players.models import Player
from players.shared.access import UserRequest, organiser_page
from players.shared.refusals import Refused
from players.shared.tables import Cell, LeanTable, Markup, Text
from ratings.actions.casual import add_casual_game, correct_casual_game, delete_casual_game, games_entered_by
from ratings.casual_forms import SIDES, CasualGameForm
from ratings.models import LISTS, CasualGame, current_ratings
from ratings.models.casual import RESULTS
from ratings.views.pieces import named

PER_PAGE = 30


class CasualTable(LeanTable):
    date = Text(_("Date"), css="n tight")
    players = Markup(_("Game"), css="name")
    result = Text(_("Result"), css="c tight strong")
    speed = Text(_("List"), css="wide")
    link = Markup(_("Edit"), css="n")


@organiser_page
def casual_games(request: UserRequest) -> HttpResponse:
    user = request.user
    latest = CasualGame.objects.filter(by=user).order_by("pk").last()
    # The games of one evening are entered in a row, so the next starts with the day and list of the last.
    initial = {"rating_list": latest.rating_list if latest else "own-standard"} | request.GET.dict()
    form = CasualGameForm(user, request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        seen = request.POST.get("latest", "")
        try:
            with transaction.atomic():
                after = int(seen) if seen.isdecimal() and len(seen) < 18 else None
                game = add_casual_game(user, form.cleaned_data["rating_list"], form.new_game(), after)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            _report(request, gettext("Added %(game)s."), game)
            return redirect(reverse("casual-games", query={"day": game.day.isoformat()}))
    context = {"form": form, "results": RESULTS, "latest": latest.pk if latest else 0, "table": _table(request)}
    return render(request, "ratings/casual/games.html", context)


@organiser_page
def casual_game(request: UserRequest, game_id: int) -> HttpResponse:
    user = request.user
    game = get_object_or_404(CasualGame.objects.select_related("white", "black"), pk=game_id)
    if not games_entered_by(user).filter(pk=game_id).exists():
        raise PermissionDenied
    form = CasualGameForm(user, request.POST if "result" in request.POST else None, game=game)
    try:
        if "delete" in request.POST:
            _report(request, gettext("Deleted %(game)s."), delete_casual_game(user, game_id))
            return redirect("casual-games")
        if form.is_valid():
            with transaction.atomic():
                game = correct_casual_game(user, game_id, form.cleaned_data["rating_list"], form.new_game())
            _report(request, gettext("Corrected to %(game)s."), game)
            return redirect("casual-games")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return render(request, "ratings/casual/game.html", {"form": form, "game": game, "results": RESULTS})


@organiser_page
@require_safe
def names(request: UserRequest) -> HttpResponse:
    """The options under a name's field."""
    typed = (request.GET.get("white") or request.GET.get("black", ""))[:300].partition(" · ")[0]
    return render(request, "ratings/casual/names.html", {"players": search_players(typed, request.user)})


def _report(request: UserRequest, done: str, game: CasualGame) -> None:
    ratings = current_ratings([game.white_id, game.black_id], game.rating_list)
    now = gettext("The ratings are now %(white)s and %(black)s.") % {
        "white": ratings.get(game.white_id, "–"),
        "black": ratings.get(game.black_id, "–"),
    }
    messages.success(request, f"{done % {'game': game}} {now}" if ratings else done % {"game": game})


def _table(request: UserRequest) -> CasualTable:
    games = games_entered_by(request.user).order_by("-day", "-pk")
    rows = games.values("pk", "day", "white", "black", "half_points", "rating_list")
    table = CasualTable(rows, empty_text=_("No casual games yet."))  # type: ignore[arg-type]
    shown = table.turn_to(request.GET.get("page"), PER_PAGE)
    players = Player.objects.in_bulk({row[side] for row in shown for side in SIDES})
    edit = gettext("Edit")
    for row in shown:
        row |= {
            "date": date_format(row["day"], gettext("j M Y")),
            "players": Cell("", " – ".join(named(players[row[side]]).html() for side in SIDES)),
            "result": RESULTS[row["half_points"]],
            "speed": LISTS[row["rating_list"]],
            "link": Cell("", format_html('<a href="{}">{}</a>', reverse("casual-game", args=[row["pk"]]), edit)),
        }
    return table
