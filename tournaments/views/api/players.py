"""The API's players and rating lists."""

from django import forms
from django.http import Http404, HttpRequest

from players.models import Player, find_player
from players.views.search import matching
from ratings.forms import FilterForm
from ratings.models import LISTS, LedgerRow, history, queries
from ratings.rules.elo import change_figure
from ratings.rules.ledger import NOW
from tournaments.views.api import shapes
from tournaments.views.api.endpoints import asked, page_of


class PlayerSearchForm(forms.Form):
    q = forms.CharField(label="The beginnings of a name's words, or a FIDE ID", required=False, max_length=100)


def players(request: HttpRequest) -> shapes.Players:
    """The public players of this site, by name."""
    query = asked(request, PlayerSearchForm).cleaned_data["q"]
    _before, found, following = page_of(request, matching(Player.objects.public(), query))
    return {"results": [_summary(one) for one in found], "next": following}


def player(request: HttpRequest, player_id: int) -> shapes.Player:
    """A player's ratings and tournaments. The number of a merged record gives the record that was kept."""
    if (found := find_player(player_id, Player.objects.public())) is None:
        raise Http404("There is no such player.")
    rows = history.public_rows_of([found.pk])
    in_use = {row.rating_list for row in rows if row.until == NOW}
    ratings = [_rating(rows, code) for code in LISTS if code in in_use]
    appearances: list[shapes.Appearance] = [
        {
            "tournament": event.name,
            "page": event.path,
            "date": each.day.isoformat(),
            "rating_list": each.last.rating_list or None,
            "start_rating": each.last.amount or None,
            "k": each.last.k or None,
            "rating_change": None if each.change is None else change_figure(each.change, 2),
            "performance": each.performance,
            "rating_after": each.last.rating or None,
        }
        for each in reversed(history.appearances(rows))
        if (event := each.last.event) and event.listed
    ]
    return {**_summary(found), "ratings": ratings, "history": appearances}


def rating_list(request: HttpRequest, code: str) -> shapes.RatingList:
    """A rating list, highest first. The code is own- or fide-, and then standard, rapid or blitz."""
    if code not in LISTS:
        raise Http404(f"There is no such list. The lists are {', '.join(LISTS)}.")
    form = asked(request, FilterForm)
    day = form.cleaned_data["on"]
    before, rows, following = page_of(request, queries.ranking(code, day, form.filters).select_related("player"))
    results: list[shapes.Listed] = [
        {
            "rank": rank,
            "player": _summary(row.player),
            "rating": row.rating,
            "published": row.published or None,
            "change": row.gain,
            "games": row.total_games,
            "peak": row.peak or None,
            "last_played": row.last_played.isoformat() if row.last_played else None,
        }
        for rank, row in enumerate(rows, before + 1)
    ]
    return {"results": results, "next": following}


def _summary(player: Player) -> shapes.PlayerSummary:
    return {
        "id": player.pk,
        "name": player.name,
        "title": player.title,
        "federation": player.federation,
        "club": player.club,
        "fide_id": player.fide_id,
        "birth_year": player.public_birth_year,
    }


def _rating(rows: list[LedgerRow], code: str) -> shapes.Rating:
    career = history.career_of(rows, code)
    return {
        "rating_list": code,
        "rating": career.rating or None,
        "published": career.published or None,
        "peak": career.peak or None,
        "games": career.total_games,
    }
