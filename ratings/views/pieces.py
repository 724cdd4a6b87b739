"""What several rating pages share."""

from collections.abc import Iterable, Mapping
from datetime import date
from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from players.models import Player, find_player
from players.shared.tables import Named
from ratings.charts import Series, date_ticks, line_chart, round_ticks
from ratings.models import LISTS, LedgerRow, RatedEvent, speed_of
from ratings.rules.ledger import Career, is_fide

_LEAST_SPAN = 40  # rating points, so that losing one does not look like a collapse


def chosen_list(request: HttpRequest) -> str | None:
    code = request.GET.get("list")
    if code and code not in LISTS:
        raise Http404
    return code or None


def list_context(code: str, offered: Iterable[str] = LISTS) -> dict[str, Any]:
    """The lists are offered by kind and speed, in the words in which a tournament chooses its list."""
    speeds = {"standard": _("Long games"), "rapid": _("Rapid"), "blitz": _("Blitz")}
    kinds: dict[str, dict[str, str]] = {}
    for other in offered:
        kind = _("FIDE rating") if is_fide(other) else _("Local rating (not FIDE)")
        kinds.setdefault(kind, {})[other] = speeds[speed_of(other)]
    return {"list": code, "list_name": LISTS[code] if is_fide(code) else speeds[speed_of(code)], "lists": kinds}


def player_or_404(request: HttpRequest, player_id: int) -> Player:
    """A player who is not public exists only for the staff who work with them."""
    player = find_player(player_id, Player.objects.known_to(request.user))
    if player is None:
        raise Http404
    return player


def named(player: Player) -> Named:
    return Named(player.name, reverse("player", args=[player.pk]), player.title)


def named_event(event: RatedEvent | None, longest: int = 200) -> Named | None:
    return Named(Truncator(event.name).chars(longest), event.path) if event else None


def score_text(half_points: int, games: int) -> str:
    whole, half = divmod(half_points, 2)
    return f"{whole or ''}½/{games}" if half else f"{whole}/{games}"


def rating_chart(careers: Mapping[Player, Career], rows: Iterable[LedgerRow]) -> SafeString:
    """`rows` are those of the careers. An unlisted one gets no point, which would tell its day and its outcome."""
    unlisted = {row.pk for row in rows if not row.listed}
    series = [Series(player.name, _points(career, unlisted), named(player).url) for player, career in careers.items()]
    days = [int(x) for line in series for x, _rating in line.points]
    if len(days) < 2:
        return SafeString("")
    ticks = date_ticks(date.fromordinal(min(days)), date.fromordinal(max(days)))
    ratings = [rating for line in series for _x, rating in line.points]
    margin = max(0, _LEAST_SPAN - max(ratings) + min(ratings)) / 2
    scale = round_ticks(min(ratings) - margin, max(ratings) + margin)
    return line_chart(series, _("Rating over time; the table gives the figures"), ticks, scale)


def _points(career: Career, unlisted: set[int]) -> list[tuple[float, float]]:
    """Ratings of one day are spread over it, in their order."""
    shown = (balance for posting, balance in career.balances if posting.id not in unlisted)
    steps = [(balance.since, balance.rating) for balance in shown if balance.since and balance.rating]
    points: list[tuple[float, float]] = []
    for day, group in groupby(steps, lambda step: step[0]):
        ratings = [rating for _day, rating in group]
        points += [(day.toordinal() + place / len(ratings), rating) for place, rating in enumerate(ratings)]
    return points
