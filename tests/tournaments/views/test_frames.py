"""Pages reuse much of their work while results come in. They must equal pages made from nothing."""

from random import Random

import pytest

from tests.league import begin, league, play_round, team
from tests.playing import entry, opened, play, start
from tournaments.actions.attendance import withdraw
from tournaments.actions.results import enter_result
from tournaments.models import Game, Tournament
from tournaments.models.revisions import raise_revisions
from tournaments.rules.crosstable import Result
from tournaments.rules.recorded_result import RecordedResult

PAGES = ("", "crosstable/", "round/1/", "round/3/", "find/", "round/1/why/1/")
RESULTS = [Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS] * 2 + [Result.PENDING, Result.BLACK_WINS_BY_FORFEIT]
RESULTS += [RecordedResult(postponed=True)]


def pages(client, tournament, more=()):
    revision = Tournament.objects.get(pk=tournament.pk).revision
    found = [client.get(tournament.get_absolute_url() + page).text for page in (*PAGES, "?live=1", *more)]
    assert all(f'data-revision="{revision}"' in page for page in found)
    everyone = ",".join(str(entry.player_id) for entry in tournament.entries.all())
    cards = client.get(f"{tournament.get_absolute_url()}followed/", {"players": everyone}).text
    assert "<article" in cards
    return [cards, *(page.replace(str(revision), "") for page in found)]


def test_boards_that_share_a_frame_each_have_their_own_title_and_address(client, organiser, settings):
    settings.PUBLIC_URL = "https://chess.example"
    tournament = opened(organiser, 6, name="<title-gap> <content-gap>")
    start(tournament, 1)
    for board in (1, 2):
        address = f"{tournament.get_absolute_url()}round/1/why/{board}/"
        page = client.get(address).text
        assert (
            f"<title>Why this pairing? Round 1, board {board} · &lt;title-gap&gt; &lt;content-gap&gt;</title>" in page
        )
        assert f'content="https://chess.example{address}"' in page
        assert f"Round 1, board {board}</span>" in page


@pytest.mark.parametrize("system", ["swiss", "round-robin", "double-swiss", "keizer", "knockout"])
def test_after_any_results_a_page_equals_one_made_afresh(client, organiser, system):
    tournament, random = opened(organiser, 6, system=system, rounds_planned=3), Random(1)
    play(tournament, 1)
    play(tournament, 2)
    start(tournament, 3)
    if tournament.structure.fixed_schedule:
        start(tournament, 4)
        withdraw(tournament, organiser, entry(tournament, "Frey"), confirmed=True, from_round=4)
    for _ in range(5):
        for _ in range(3):
            games = list(Game.objects.order_by("pk").values_list("pk", flat=True))  # In a knockout they come and go.
            enter_result(tournament, organiser, random.choice(games), random.choice(RESULTS), confirmed=True)
        reused = pages(client, tournament)
        raise_revisions(Tournament.objects.filter(pk=tournament.pk))
        assert reused == pages(client, tournament)


@pytest.mark.parametrize("system", ["team-round-robin", "team-swiss", "team-knockout"])
def test_after_any_results_a_team_page_equals_one_made_afresh(client, organiser, system):
    tournament, random = league(organiser, 5, system=system, rounds_planned=3), Random(1)
    play_round(tournament, 1)
    play_round(tournament, 2)
    last = begin(tournament, 3)
    more = ["teams/", "boards/", "find/", f"team/{team(tournament, 'Alby').pk}/"]
    # In a knockout, a correction that changes who went through is refused.
    games = [game.pk for game in (last.games if tournament.structure.eliminates else Game.objects).order_by("pk")]
    pages(client, tournament, more)
    for _ in range(3):
        for _ in range(2):
            enter_result(tournament, organiser, random.choice(games), random.choice(RESULTS), confirmed=True)
        reused = pages(client, tournament, more)
        raise_revisions(Tournament.objects.filter(pk=tournament.pk))
        assert reused == pages(client, tournament, more)


@pytest.mark.parametrize("page", PAGES)
def test_after_a_result_only_the_games_are_read_again(client, organiser, django_assert_max_num_queries, page):
    tournament = opened(organiser, 8, rounds_planned=3)
    play(tournament, 1)
    play(tournament, 2)
    first, second, *_others = start(tournament, 3).games.all()
    for game in (first, second):
        client.get(tournament.get_absolute_url() + page)
        enter_result(tournament, organiser, game.pk, Result.DRAW)
    with django_assert_max_num_queries(6):
        client.get(tournament.get_absolute_url() + page)


def test_the_standings_show_the_round_being_played_when_later_ones_are_published(client, organiser):
    tournament = opened(organiser, 4, system="round-robin")
    game = start(tournament, 1).games.get(white__name="Abel")
    start(tournament, 2)
    enter_result(tournament, organiser, game.pk, Result.WHITE_WINS)
    rows = client.get(tournament.get_absolute_url() + "?format=csv").text.splitlines()
    assert (rows[0].split(",")[-1], rows[1]) == ("Rd 1", "1,Abel,2000,1")
