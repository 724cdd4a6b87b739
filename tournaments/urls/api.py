from typing import Any

from django.http import Http404, HttpRequest
from django.urls import path

from ratings.forms import FilterForm
from tournaments.forms.groups import GroupForm
from tournaments.views.api import explanations, players, teams, tournaments
from tournaments.views.api.endpoints import Endpoint, PageForm, add_slash
from tournaments.views.api.openapi import describe
from tournaments.views.api.pieces import RoundForm

ENDPOINTS = [
    Endpoint("api/tournaments/", tournaments.tournaments, (PageForm,)),
    Endpoint("api/tournaments/<slug:slug>/", tournaments.tournament),
    Endpoint("api/tournaments/<slug:slug>/rounds/<int:number>/", tournaments.pairings),
    Endpoint("api/tournaments/<slug:slug>/rounds/<int:number>/why/<int:board>/", explanations.why_pairing),
    Endpoint("api/tournaments/<slug:slug>/standings/", tournaments.standings, (RoundForm, GroupForm)),
    Endpoint("api/tournaments/<slug:slug>/prizes/", tournaments.prizes),
    Endpoint("api/tournaments/<slug:slug>/teams/<int:team_id>/", teams.team),
    Endpoint("api/tournaments/<slug:slug>/boards/", teams.boards, (RoundForm,)),
    Endpoint("api/players/", players.players, (players.PlayerSearchForm, PageForm)),
    Endpoint("api/players/<int:player_id>/", players.player),
    Endpoint("api/ratings/<str:code>/", players.rating_list, (FilterForm, PageForm)),
]


def index(request: HttpRequest) -> dict[str, Any]:
    return {"openapi": "/api/openapi.json", "paths": list(describe(ENDPOINTS)["paths"])}


def openapi(request: HttpRequest) -> dict[str, Any]:
    return describe(ENDPOINTS)


def unknown(request: HttpRequest, rest: str) -> dict[str, Any]:
    raise Http404("There is no such address. /api/ lists them.")


urlpatterns = [
    each.url()
    for each in (
        *ENDPOINTS,
        Endpoint("api/", index),
        Endpoint("api/openapi.json", openapi),
        Endpoint("api/<path:rest>/", unknown),
    )
] + [path("api/<path:rest>", add_slash, name="api-add-slash")]
