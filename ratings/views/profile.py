"""One player's story, and several side by side."""

from collections.abc import Sequence
from datetime import date
from functools import cache, partial
from operator import itemgetter
from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from players.actions.records import may_change
from players.models import Player
from players.shared.access import may_organise
from players.shared.tables import Change, LeanTable, Name, Named, Number, Text, table_page
from ratings.charts import MAX_SERIES
from ratings.models import LISTS, LedgerRow, ListSettings, history, queries
from ratings.models.history import Appearance, Opponents, Score
from ratings.rules.elo import change_figure
from ratings.rules.ledger import NOW, Kind, is_fide
from ratings.rules.tables import half_up
from ratings.views.pieces import chosen_list, list_context, named, named_event, player_or_404, rating_chart, score_text
from ratings.views.words import K_REASONS, rating_class

OPPONENTS = 15
GAMES_TO_A_PAGE = 50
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


class GameTable(LeanTable):
    day = Text(_("Date"), css="n tight day")
    event = Name(_("Tournament"), css="wide")
    colour = Text(_("Colour"), css="wide")
    opponent = Name(_("Opponent"))
    opponent_rating = Number(_("Rating"), css="wide", title=_("The opponent's rating, as the game was computed"))
    result = Text(_("Res."), css="n strong", title=_("Result"))
    expected = Number(_("Exp."), decimals=2, title=_("Expected score"))
    k = Number(_("K"), css="wide")
    change = Change(_("Change"), decimals=1)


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
    rows = history.public_rows_of([player.pk]) if player.public else history.rows_of([player.pk])
    listed = [row for row in rows if row.listed]
    offered = _lists_of(rows)
    code = chosen_list(request) or next(iter(offered), "own-standard")
    career = history.career_of(rows, code)
    k = career.k(ListSettings.of(code).rules_on(date.today()), player.birth_year or 0)
    by_colour = history.score_by_colour(listed)
    colours = [
        {"name": label, **vars(score), "score": f"{half_up(50 * score.half_points, score.games)}%"}
        for colour, label in (("w", _("White")), ("b", _("Black")))
        if (score := by_colour.get(colour))
    ]
    opponents = history.opponents_in(listed)
    rivals = [
        {"name": named(opponent), **vars(score), "score": score_text(score.half_points, score.games)}
        for opponent, score in history.head_to_head(listed, opponents, OPPONENTS)
    ]
    context = list_context(code, offered) | {
        "player": player,
        "career": career,
        "may_change": isinstance(user, User) and may_organise(user) and may_change(user, player),
        "fide": is_fide(code),
        "expected": is_fide(code) and career.rating != career.published,
        "peak": career.peak,
        "inactive": career.last_played and career.last_played < date.today() - queries.ACTIVE_FOR,
        "class": rating_class(career.rating, player.sex),
        "k": k.value,
        "k_reason": K_REASONS[k.reason],
        "estimates": any(row.event and (rules := row.event.rules) and rules.estimate for row in listed),
        "chart": rating_chart({player: career}, rows),
        "colours": ColourTable(colours),
        "opponents": ScoreTable(rivals),
        "games": _game_table(request, listed, code, opponents),
    }
    table = _history_table(listed, code)
    page = table_page(request, "ratings/profile.html", context, table, player.name)
    if not player.public:
        add_never_cache_headers(page)
    return page


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    wanted = [int(text) for text in request.GET.getlist("player") if text.isdecimal() and len(text) < 18]
    found = Player.objects.public().in_bulk(wanted[:MAX_SERIES])
    players = [found[pk] for pk in dict.fromkeys(wanted) if pk in found]
    rows = history.public_rows_of(found)
    offered = _lists_of(rows)
    code = chosen_list(request) or next(iter(offered), "own-standard")
    careers, compared, opponents = {}, [], Opponents({row.entry: row.player_id for row in rows})
    for player in players:
        own = [row for row in rows if row.player_id == player.pk]
        career = careers[player] = history.career_of(own, code)
        score = Score.of(game for row in own if row.listed for game in row.played if opponents.of(row, game) in found)
        compared.append(
            {
                "name": named(player),
                "rating": career.rating or None,
                "peak": career.peak or None,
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
        "chart": rating_chart(careers, rows),
    }
    return table_page(request, "ratings/compare.html", context, ComparisonTable(compared), "comparison")


def _lists_of(rows: Sequence[LedgerRow]) -> list[str]:
    used = {row.rating_list for row in rows if row.until == NOW}
    return [code for code in LISTS if code in used]


def _history_table(listed: Sequence[LedgerRow], code: str) -> HistoryTable:
    """Tournaments on any list, and the ratings stated on this one; the newest first."""
    stated = [row for row in listed if row.kind in STATEMENTS and row.since and row.rating_list == code]
    dated = [((row.since, 0 if row.kind != Kind.ADJUSTMENT else 2), _statement_row(row)) for row in stated]
    dated += [((each.day, 1), _appearance_row(each)) for each in history.appearances(listed)]
    dated.sort(key=itemgetter(0))
    return HistoryTable([row for _place, row in reversed(dated)], empty_text=_("No games in a listed tournament yet."))


def _statement_row(row: LedgerRow) -> dict[str, Any]:
    provisional = row.kind == Kind.ENTERED and row.posting.provisional and not is_fide(row.rating_list)
    return {
        "day": date_format(row.since or row.day, gettext("j M Y")),
        "event": Named(str(_("Provisional entry rating") if provisional else STATEMENTS[Kind(row.kind)])),
        "rating_list": LISTS[row.rating_list],
        "change": row.gain or None,
        "rating": (row.amount if is_fide(row.rating_list) else row.rating) or None,
    }


def _appearance_row(appearance: Appearance) -> dict[str, Any]:
    score, last = Score.of(appearance.played), appearance.last
    return {
        "day": date_format(appearance.day, gettext("j M Y")),
        "event": named_event(last.event),
        "rating_list": LISTS.get(last.rating_list, _("Not rated")),
        "score": score_text(score.half_points, score.games),
        "performance": appearance.performance,
        "start": last.amount or None,
        "k": last.k or None,
        "change": None if appearance.change is None else change_figure(appearance.change),
        "rating": last.rating or None,
    }


def _game_table(request: HttpRequest, listed: Sequence[LedgerRow], code: str, opponents: Opponents) -> GameTable:
    """The rated games on one list, the newest first. Only those of the page that is asked for are put into words."""
    games = history.rated_games([row for row in listed if row.rating_list == code])
    table = GameTable([{"game": each} for each in reversed(games)])
    shown = table.turn_to(request.GET.get("page"), GAMES_TO_A_PAGE)
    players = Player.objects.in_bulk({opponents.of(*cells["game"][:2]) for cells in shown})
    day_text = cache(partial(date_format, format=gettext("j M Y")))
    links = {pk: named(player) for pk, player in players.items()}
    colours = {"w": str(_("White")), "b": str(_("Black"))}
    for cells in shown:
        row, game, expected, k, change = cells["game"]
        cells |= {
            "day": day_text(row.day),
            "event": named_event(row.event) or Named(str(_("Casual game"))),
            "colour": colours[game.colour],
            "opponent": links.get(opponents.of(row, game)),
            "opponent_rating": game.opponent_rating,
            "result": "0½1"[game.half_points],
            "expected": expected / 100,
            "k": k,
            "change": change_figure(change),
        }
    return table
