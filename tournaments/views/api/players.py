"""The API's players and rating lists."""

from datetime import date

from django import forms
from django.http import Http404, HttpRequest

from players.models import Player, find_player
from players.views.search import matching
from ratings.forms import FilterForm
from ratings.models import LISTS, Line, queries
from ratings.rules.elo import change_figure
from ratings.rules.ledger import NOW, Kind, is_fide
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
    lines = queries.public_lines_of([found.pk])
    in_use = {line.rating_list for line in lines if line.until == NOW}
    ratings = [_rating(lines, code) for code in LISTS if code in in_use]
    history: list[shapes.Appearance] = [
        {
            "tournament": line.event.name,
            "page": line.event.path,
            "date": line.day.isoformat(),
            "rating_list": line.rating_list or None,
            "start_rating": line.amount or None,
            "k": line.k or None,
            "rating_change": change_figure(line.change, 2) if line.games and line.k else None,
            "performance": line.performance,
            "rating_after": line.rating or None,
        }
        for line in reversed(lines)
        if line.kind == Kind.EVENT and line.event and line.listed
    ]
    return {**_summary(found), "ratings": ratings, "history": history}


def rating_list(request: HttpRequest, code: str) -> shapes.RatingList:
    """A rating list, highest first. The code is own- or fide-, and then standard, rapid or blitz."""
    if code not in LISTS:
        raise Http404(f"There is no such list. The lists are {', '.join(LISTS)}.")
    form = asked(request, FilterForm)
    day = form.cleaned_data["on"]
    before, lines, following = page_of(request, queries.ranking(code, day, form.filters).select_related("player"))
    results: list[shapes.Listed] = [
        {
            "rank": rank,
            "player": _summary(line.player),
            "rating": line.rating,
            "published": line.published or None,
            "change": line.gain,
            "games": line.total_games,
            "peak": line.peak or None,
            "last_played": min(line.last_played, day or date.today()).isoformat() if line.last_played else None,
        }
        for rank, line in enumerate(lines, before + 1)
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


def _rating(lines: list[Line], code: str) -> shapes.Rating:
    career = queries.career_of(lines, code)
    return {
        "rating_list": code,
        "rating": career.rating or None,
        "published": career.published or None,
        "peak": max(career.peak, 0 if is_fide(code) else career.rating) or None,
        "games": career.total_games,
    }
