"""What players see of a team event."""

import csv
import re
from io import StringIO

import pytest
from django.urls import reverse

from tests.crawl import addresses_of, failures
from tests.league import begin, enter_teams, league, match_of, play_round, team
from tests.playing import entry, start
from tests.tournaments.site.every_page import files_in
from tournaments.actions.attendance import withdraw
from tournaments.actions.prizes import save_prizes
from tournaments.actions.results import enter_result
from tournaments.actions.teams.line_ups import release_line_ups
from tournaments.actions.teams.matches import forfeit_match
from tournaments.actions.tiebreaks import set_tiebreaks
from tournaments.models import Tournament
from tournaments.models.revisions import raise_revisions
from tournaments.models.team import LineUp
from tournaments.rules.crosstable import Result
from tournaments.rules.format import INDIVIDUAL_FORMATS, RECIPES
from tournaments.rules.groups import Group

TEAM_FORMATS = [name for name in RECIPES if name not in INDIVIDUAL_FORMATS]


def text(client, name, tournament, *arguments, **query):
    answer = client.get(reverse(name, args=[tournament.slug, *arguments]), query)
    assert answer.status_code == 200
    return " ".join(re.sub(r"<[^>]*>", " ", answer.text).split())


def sheet(client, name, tournament, *arguments):
    answer = client.get(reverse(name, args=[tournament.slug, *arguments]), {"format": "csv"})
    return list(csv.DictReader(StringIO(answer.content.decode("utf-8-sig"))))


def api(client, name, tournament, *arguments):
    return client.get(reverse(f"api-{name}", args=[tournament.slug, *arguments])).json()


def score(tournament, number, player, outcome):
    """Enters the player's own outcome."""
    games = tournament.rounds.get(number=number).games
    game = games.filter(white__name=player).first() or games.get(black__name=player)
    result = {"1": "10", "=": "==", "0": "01"}[outcome]
    enter_result(tournament, tournament.owner, game.pk, Result(result if game.white.name == player else result[::-1]))


@pytest.fixture
def played(organiser):
    """Round 1: Alby 1½–½ Diss, Brig 1–1 Cork. After that the stronger team wins on both boards."""
    tournament = league(organiser, 4)
    begin(tournament, 1)
    for player, outcome in {"Alby, Ada": "=", "Alby, Bo": "1", "Brig, Ada": "1", "Brig, Bo": "0"}.items():
        score(tournament, 1, player, outcome)
    play_round(tournament, 2)
    play_round(tournament, 3)
    return tournament


def test_the_standings_and_the_crosstable_rank_the_teams(client, played):
    rows = [
        [row[key] for key in ("Rk", "Team", "W", "D", "L", "MP", "GP")] for row in sheet(client, "standings", played)
    ]
    assert [" ".join(row) for row in rows] == [
        "1 Alby 3 0 0 6 5.5",
        "2 Brig 1 1 1 3 3",
        "2 Cork 1 1 1 3 3",
        "4 Diss 0 0 3 0 0.5",
    ]
    alby = sheet(client, "crosstable", played)[0]
    assert [alby[key] for key in ("Team", "1", "2", "3", "4", "MP", "GP")] == ["Alby", "X", "2", "2", "1½", "6", "5.5"]
    first = api(client, "standings", played)["standings"][0]
    assert (first["player"]["name"], first["points"], first["game_points"], first["won"]) == ("Alby", 6, 5.5, 3)


def test_a_teams_page_gives_each_tiebreaks_working(client, played, organiser):
    set_tiebreaks(played, organiser, ["MPvGP", "EDE", "EMGSB", "BC", "TBR"], confirmed=True)
    page = text(client, "team", played, team(played, "Brig").pk)
    assert "Cork home 1–1" in page
    assert "3 × 1 = 3" in page  # Cork's match points times the game points made against them
    assert "Board count decides: 4 for Brig against 5 for Cork." in page
    workings = api(client, "team", played, team(played, "Brig").pk)["tiebreaks"]
    assert (workings[0]["code"], workings[0]["terms"], workings[0]["value"]) == ("MPvGP", [1, 0, 2], 3)


def test_a_round_lists_each_match_with_its_boards(client, played):
    keys = ("Table", "Board", "Home team", "Home player", "Colour", "Result", "Away player")
    assert [[row[key] for key in keys] for row in sheet(client, "round", played, 1)[:3]] == [
        ["1", "", "Alby", "", "", "1½–½", ""],
        ["1", "1", "Alby", "Alby, Ada", "White", "½–½", "Diss, Ada"],
        ["1", "2", "Alby", "Alby, Bo", "Black", "1–0", "Diss, Bo"],
    ]
    match = api(client, "pairings", played, 1)["matches"][0]
    assert (match["winner"], match["home_points"], match["boards"][1]) == (
        team(played, "Alby").pk,
        1.5,
        {
            "board": 2,
            "home": entry(played, "Alby, Bo").pk,
            "away": entry(played, "Diss, Bo").pk,
            "home_has_white": False,
            "result": "1-0",
        },
    )


def test_prizes_go_to_teams_and_to_the_best_on_a_board(desk, played, organiser):
    save_prizes(played, organiser, Group(), [(10_000, "Cup")])
    places = {"form-TOTAL_FORMS": 2, "form-INITIAL_FORMS": 0, "form-0-amount": "20", "form-1-item": "Book"}
    address = reverse("add-prizes", args=[played.slug])
    assert "Only players have an age" in desk.post(address, places | {"under": 12}).text
    desk.post(address, places | {"board": 2})
    board_two = [(row["Name"], row["Pts"]) for row in sheet(desk, "best-by-board", played) if row["Board"] == "2"]
    assert board_two == [("Alby, Bo", "3"), ("Cork, Bo", "2"), ("Brig, Bo", "1"), ("Diss, Bo", "0")]
    desk.post(reverse("manage-prizes", args=[played.slug]), {"pass_over": entry(played, "Cork, Bo").pk})
    winners = [(each["player"]["name"], each["amount"]) for each in api(desk, "prizes", played)["winners"]]
    assert winners == [("Alby", 100), ("Alby, Bo", 20), ("Brig, Bo", 0)]
    diplomas = text(desk, "paper-sheet", played, "prize-diplomas")
    assert "Brig, Bo 2nd place with Brig Board 2: 2nd" in diplomas
    assert "with Cork" not in diplomas


def test_nothing_public_tells_of_a_line_up_until_it_is_released(client, organiser):
    tournament = league(organiser, 2)
    round_, alby, reserve = start(tournament, 1), team(tournament, "Alby"), entry(tournament, "Alby, Cy")
    addresses = [
        *(reverse(name, args=[tournament.slug, 1]) for name in ("round", "api-pairings", "download-round-pgn")),
        *(reverse(name, args=[tournament.slug, alby.pk]) for name in ("team", "api-team")),
        *(reverse(name, args=[tournament.slug]) for name in ("find-my-board", "projector", "download-trf")),
        reverse("download-pages", args=[tournament.slug]),
        reverse("player-card", args=[tournament.slug, reserve.pk]),
        reverse("followed", args=[tournament.slug], query={"players": reserve.player_id}),
    ]

    def public():
        raise_revisions(Tournament.objects.filter(pk=tournament.pk))
        return [re.sub(rb"\d{16}", b"", b"".join(files_in(client.get(each)).values())) for each in addresses]

    before = public()
    LineUp.objects.create(round=round_, team=alby.team, players=[entry(tournament, "Alby, Ada").pk, reserve.pk])
    assert public() == before
    assert "Table 1 Alby, Cy Line-ups to come" in text(client, "followed", tournament, players=reserve.player_id)
    release_line_ups(tournament, organiser, 1, confirmed=True)
    assert [address for address, old, new in zip(addresses, before, public(), strict=True) if old == new] == []
    card = text(client, "followed", tournament, players=reserve.player_id)
    assert "Board 1.2 Alby, Cy Black against Brig, Bo" in card
    assert "Alby, Bo Alby not in the line-up" in text(client, "find-my-board", tournament)


def test_a_level_cup_match_says_who_went_through(client, organiser):
    tournament = league(organiser, 2, system="team-knockout")
    begin(tournament, 1)
    score(tournament, 1, "Brig, Ada", "1")
    score(tournament, 1, "Brig, Bo", "0")
    for name, argument in (("round", 1), ("team", team(tournament, "Alby").pk)):
        assert "Brig goes through: Board count" in text(client, name, tournament, argument)
    assert api(client, "pairings", tournament, 1)["matches"][0]["winner"] == team(tournament, "Brig").pk


def stages(tournament):
    yield "empty"
    enter_teams(tournament, {"Alby": 2000, "Brig": 1900, "Cork": 1800, "Diss": 1700, "Elgin": 1600})
    save_prizes(tournament, tournament.owner, Group(board=1), [(500, "")])
    start(tournament, 1)
    yield "line-ups hidden"
    diss = team(tournament, "Diss")
    forfeit_match(tournament, tournament.owner, match_of(tournament, 1, "Diss").pk, [diss.pk], confirmed=True)
    withdraw(tournament, tournament.owner, diss, confirmed=True)
    for number in range(1, tournament.rounds_planned + 1):
        round_ = tournament.rounds.filter(number=number).first() or start(tournament, number)
        if round_.games.pending().exists():
            release_line_ups(tournament, tournament.owner, number, confirmed=True)
        if number == 2:
            yield "running, with a leaver"
        for game in round_.games.pending():
            enter_result(tournament, tournament.owner, game.pk, Result.DRAW)
    assert tournament.progress.finished
    yield "finished"


@pytest.mark.parametrize("system", TEAM_FORMATS)
def test_no_address_fails_at_any_stage(desk, organiser, system):
    t = league(organiser, 0, system=system, rounds_planned=3)
    for stage in stages(t):
        addresses = [each for each in addresses_of(t) if not re.search("/manage/(?!print|prizes)", each)]
        addresses += [reverse("api-team", args=[t.slug, each.pk]) for each in t.competitors.filter(name="Diss")]
        assert failures(desk, t, addresses, links_of_a_kind=1) == [], stage
