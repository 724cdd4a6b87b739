import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from tests.factories import field, store
from tests.generator import generate
from tests.playing import enter_on
from tests.varied import SORTS, varied
from tournaments.actions import rounds, seating
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Result
from tournaments.rules.format import ROUND_ROBIN
from tournaments.rules.pairing.replay import as_played

pytestmark = pytest.mark.django_db


def why(client, tournament, number, board):
    response = client.get(reverse("why-pairing", args=[tournament.slug, number, board]))
    return " ".join(strip_tags(response.text).split()) if response.status_code == 200 else response.status_code


def play(tournament, number, *results):
    rounds.pair(tournament, None, number)
    rounds.publish(tournament, None, number)
    for board, result in enumerate(results, 1):
        enter_on(tournament, None, number, board, result)


@pytest.fixture
def second_round(organiser):
    """After 1-4, 5-2 and 3-6 were won by 1, 2 and 3, and 7 had the bye, round 2 is a draft."""
    tournament = store(field(7), organiser)
    play(tournament, 1, Result.WHITE_WINS, Result.BLACK_WINS, Result.WHITE_WINS)
    rounds.pair(tournament, None, 2)
    return tournament


def test_a_draft_and_a_board_that_does_not_exist_have_no_page(client, second_round):
    assert [why(client, second_round, *at) for at in [(2, 1), (1, 4), (0, 1)]] == [404] * 3


def test_the_opponent_the_colours_and_the_bye_are_explained(client, second_round):
    rounds.publish(second_round, None, 2)
    assert "White was drawn by lot" in why(client, second_round, 1, 2)
    assert "Player0002, Pat has an even number, and so Black" in why(client, second_round, 1, 2)
    assert "Player0007, Pat is the lowest-ranked player of all" in why(client, second_round, 1, 0)
    page = why(client, second_round, 2, 1)
    assert "4 players have a score of 1" in page
    assert (
        "Passed over for Player0001, Pat Player0003, Pat More players would miss the colour they are due (C12)" in page
    )
    assert "as they stand now" not in page


def test_a_board_changed_by_hand_is_not_credited_to_the_rules(client, second_round):
    entry = {entry.number: entry.pk for entry in second_round.entries.all()}
    seating.swap_players(second_round, None, 2, entry[1], entry[2], confirmed=True)
    rounds.publish(second_round, None, 2, confirmed=True)
    page = why(client, second_round, 2, 1)
    assert "changed this round by hand" in page
    assert "does not give this game" in page
    assert "Player0001, Pat would play Player0007, Pat" in page
    assert "The opponent" not in page
    assert "gives the same here, but not on every other board" in why(client, second_round, 2, 3)


def test_a_result_corrected_afterwards_is_named_as_a_cause(client, second_round):
    rounds.publish(second_round, None, 2)
    enter_on(second_round, None, 1, 1, Result.BLACK_WINS, confirmed=True)
    page = why(client, second_round, 2, 1)
    assert "has changed since this round was paired" in page
    assert "does not give this game" in page
    assert "has changed since" not in why(client, second_round, 1, 1)


def test_an_imported_round_says_so(client):
    page = why(client, store(generate(1, 8, 3)), 3, 1)
    assert "imported" in page
    assert "gives the same round" in page


def test_other_systems(client):
    table = generate(1, 6, 5, format=ROUND_ROBIN)
    assert "This is what FIDE’s Berger table gives" in why(client, store(table), 2, 1)
    assert "paired by hand" in why(client, store(table, system="by-hand"), 2, 1)
    assert "not what FIDE’s Berger table gives" in why(client, store(generate(1, 6, 3), system="round-robin"), 1, 1)


@pytest.mark.parametrize("seed", range(len(SORTS)))
def test_every_board_of_a_last_round_has_its_page(client, seed):
    tournament = store(varied(seed, most_players=14))
    table = load_crosstable(tournament)
    played = as_played(table, table.rounds_paired)
    for board in range(not played.bye, len(played.boards) + 1):
        page = why(client, tournament, table.rounds_paired, board)
        assert "Why this" in page
        assert "%(" not in page


def test_the_checklist_lists_the_round_to_be_paired(client, desk, second_round):
    address = reverse("checklist", args=[second_round.slug])
    assert client.get(address).status_code == 302
    rows = desk.get(address, {"format": "csv"}).content.decode("utf-8-sig").splitlines()
    assert rows[1] == '1,"Player0001, Pat",1,W,1,"Black, strong",,,,4,Black against 7'
    assert rows[4] == '7,"Player0007, Pat",1,,0,,,↓ down,barred,,White against 1'
    assert "Checklist for round 1" in desk.get(address, {"round": 1}).text
    assert [desk.get(address, {"round": asked}).status_code for asked in ("3", "x")] == [404, 404]
