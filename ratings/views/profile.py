"""One player's story, and several side by side."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from players.actions.records import may_change
from players.models import Player
from players.shared.access import may_organise
from players.shared.tables import Change, LeanTable, Name, Named, Number, Text, table_page
from ratings.charts import MAX_SERIES
from ratings.models import LISTS, Line, ListSettings, queries
from ratings.models.queries import Score
from ratings.rules.elo import change_figure
from ratings.rules.ledger import NOW, Kind, is_fide, unpack_results
from ratings.rules.tables import half_up
from ratings.views.pieces import chosen_list, list_context, named, named_event, player_or_404, rating_chart, score_text
from ratings.views.words import K_REASONS, rating_class

OPPONENTS = 15
STATEMENTS = {
    Kind.ENTERED: _("Rating on entry"),
    Kind.PUBLISHED: _("FIDE's list"),
    Kind.ADJUSTMENT: _("Adjusted by the administrator"),
}


class HistoryTable(LeanTable):
    day = Text(_("Date"), css="n tight wide")
    event = Name(_("Tournament"))
    rating_list = Text(_("List"), css="wide")
    score = Text(_("Score"), css="n", title=_("In games played"))
    performance = Number(_("Perf."), css="wide", title=_("Performance, by FIDE's method"))
    start = Number(_("Start"), css="wide", title=_("Rating at the start"))
    k = Number(_("K"), css="wide")
    change = Change(_("Change"), decimals=1)
    rating = Number(_("Rating"), css="strong", title=_("Rating afterwards"))


class ScoreTable(LeanTable):
    name = Name(_("Opponent"))
    wins = Number(_("Won"))
    draws = Number(_("Drawn"))
    losses = Number(_("Lost"))
    score = Text(_("Score"), css="n strong")


class ColourTable(ScoreTable):
    name = Text(_("Colour"))
    score = Text(_("Score"), css="n strong")


class ComparisonTable(LeanTable):
    name = Name(_("Name"))
    rating = Number(_("Rating"), css="strong")
    peak = Number(_("Peak"))
    games = Number(_("Games"))
    score = Text(_("Head to head"), css="n", title=_("Score against the others here"))


@require_safe
def profile(request: HttpRequest, player_id: int) -> HttpResponse:
    player, user = player_or_404(request, player_id), request.user
    if player.pk != player_id:
        return redirect("player", player.pk, permanent=True)
    lines = queries.public_lines_of([player.pk]) if player.public else queries.lines_of([player.pk])
    listed = [line for line in lines if line.listed]
    offered = _lists_of(lines)
    code = chosen_list(request) or next(iter(offered), "own-standard")
    career = queries.career_of(lines, code)
    k = career.k(ListSettings.of(code).rules_on(date.today()), player.birth_year or 0)
    by_colour = queries.score_by_colour(listed)
    colours = [
        {"name": label, **vars(score), "score": f"{half_up(50 * score.half_points, score.games)}%"}
        for colour, label in (("w", _("White")), ("b", _("Black")))
        if (score := by_colour.get(colour))
    ]
    opponents = [
        {"name": named(opponent), **vars(score), "score": score_text(score.half_points, score.games)}
        for opponent, score in queries.head_to_head(listed, OPPONENTS)
    ]
    context = list_context(code, offered) | {
        "player": player,
        "career": career,
        "may_change": isinstance(user, User) and may_organise(user) and may_change(user, player),
        "fide": is_fide(code),
        "expected": is_fide(code) and career.rating != career.published,
        "peak": max(career.peak, 0 if is_fide(code) else career.rating),
        "inactive": career.last_played and career.last_played < date.today() - queries.ACTIVE_FOR,
        "class": rating_class(career.rating, player.sex),
        "k": k.value,
        "k_reason": K_REASONS[k.reason],
        "estimates": any(line.event and (rules := line.event.rules) and rules.estimate for line in listed),
        "chart": rating_chart({player: career}, lines),
        "colours": ColourTable(colours),
        "opponents": ScoreTable(opponents),
    }
    shown = [line for line in reversed(listed) if line.kind == Kind.EVENT or (line.since and line.rating_list == code)]
    shown.sort(key=lambda line: (line.day, line.kind != Kind.ENTERED, line.kind == Kind.ADJUSTMENT), reverse=True)
    table = HistoryTable([_history_row(line) for line in shown], empty_text=_("No games in a listed tournament yet."))
    page = table_page(request, "ratings/profile.html", context, table, player.name)
    if not player.public:
        add_never_cache_headers(page)
    return page


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    wanted = [int(text) for text in request.GET.getlist("player") if text.isdecimal() and len(text) < 18]
    found = Player.objects.public().in_bulk(wanted[:MAX_SERIES])
    players = [found[pk] for pk in dict.fromkeys(wanted) if pk in found]
    lines = queries.public_lines_of(found)
    offered = _lists_of(lines)
    code = chosen_list(request) or next(iter(offered), "own-standard")
    careers, rows = {}, []
    for player in players:
        own = [line for line in lines if line.player_id == player.pk]
        career = careers[player] = queries.career_of(own, code)
        rivals = {line.entry for line in lines if line.player_id != player.pk}
        score = _score([line for line in own if line.listed], rivals)
        rows.append(
            {
                "name": named(player),
                "rating": career.rating or None,
                "peak": max(career.peak, career.rating) or None,
                "games": career.total_games,
                "score": score_text(score.half_points, score.games) if score.games else None,
            }
        )
    query = request.GET.get("q", "")[:100]
    ids = [player.pk for player in players]
    matches = Player.objects.public().search(query).alphabetical()[:10]
    context = list_context(code, offered) | {
        "players": [(player, [pk for pk in ids if pk != player.pk]) for player in players],
        "full": len(players) >= MAX_SERIES,
        "query": query,
        "matches": [(match, [*ids, match.pk]) for match in matches if match.pk not in found],
        "chart": rating_chart(careers, lines),
    }
    return table_page(request, "ratings/compare.html", context, ComparisonTable(rows), "comparison")


def _lists_of(lines: Sequence[Line]) -> list[str]:
    used = {line.rating_list for line in lines if line.until == NOW}
    return [code for code in LISTS if code in used]


def _score(lines: Sequence[Line], against: set[int] | None = None) -> Score:
    score = Score()
    for line in lines:
        for _colour, half_points, entry in unpack_results(line.results):
            if against is None or entry in against:
                score.add(half_points)
    return score


def _history_row(line: Line) -> dict[str, Any]:
    row = {
        "day": date_format(line.day, "j M Y"),
        "rating_list": LISTS.get(line.rating_list, _("Not rated")),
        "change": change_figure(line.change) if line.games and line.k else None,
        "rating": line.rating or None,
    }
    if line.kind != Kind.EVENT:
        provisional = line.kind == Kind.ENTERED and not (line.games or is_fide(line.rating_list))
        statement = _("Provisional entry rating") if provisional else STATEMENTS[Kind(line.kind)]
        return row | {"event": Named(str(statement)), "change": line.gain or None}
    score = _score([line])
    return row | {
        "event": named_event(line.event),
        "score": score_text(score.half_points, score.games),
        "performance": line.performance,
        "start": line.amount or None,
        "k": line.k or None,
    }
