from threading import Event
from unittest import mock

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from tests.factories import field, store
from tests.generator import generate, with_round
from tests.league import league, play_round
from tests.playing import enter_on
from tests.varied import SORTS, varied
from tournaments.actions import rounds, seating
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Outcome, Result, Separation
from tournaments.rules.format import ROUND_ROBIN
from tournaments.rules.pairing import Pairing, pair_round
from tournaments.rules.pairing.dutch.engine import Dutch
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
    assert "initial colour is White" in why(client, second_round, 1, 2)
    assert "by lot" not in why(client, second_round, 1, 2)
    assert "Player0002, Pat has an even number, and so Black" in why(client, second_round, 1, 2)
    assert "Player0007, Pat is the lowest-ranked player of all" in why(client, second_round, 1, 0)
    page = why(client, second_round, 2, 1)
    assert "4 players have a score of 1" in page
    assert (
        "Passed over for Player0001, Pat Player0003, Pat More players would miss the colour they are due (C12)" in page
    )
    assert "as they stand now" not in page


def test_a_number_is_not_called_odd_without_saying_how_it_was_counted(client):
    table = field(6)
    table.players[1] = table.players[1]._replace(byes_ahead=((1, Outcome.HALF_BYE),))
    page = why(client, store(with_round(table, pair_round(table), [Result.DRAW] * 2)), 1, 1)
    assert "left out of this count. Player0002, Pat has an odd number, and so White" in page


def kept_apart(players, *groups):
    table = field(players)._replace(separations=tuple(Separation(frozenset(group)) for group in groups))
    pairing = pair_round(table)
    return store(with_round(table, pairing, [Result.DRAW] * len(pairing.boards)))


def test_an_opponent_ruled_out_by_earlier_boards_is_not_called_impossible(client):
    # After 1-4, the game 2-5 would leave 3-6. It would be possible beside 1-6 and 3-4.
    page = why(client, kept_apart(6, {3, 6}), 1, 2)
    assert "Player0005, Pat Given the boards above, the other players could not all be paired" in page
    page = why(client, kept_apart(4, {2, 4}), 1, 1)
    assert "Player0003, Pat The other players could not all be paired" in page


def test_the_public_is_not_told_who_is_kept_apart(client):
    page = why(client, kept_apart(4, {1, 3}), 1, 1)
    assert "Some pairings are not available in this round" in page
    assert "Player0003" not in page
    assert "apart" not in page
    table = with_round(field(6), Pairing(((1, 4), (2, 5), (3, 6))), [Result.WHITE_WINS] * 2 + [Result.DRAW])
    table = table._replace(separations=(Separation(frozenset({1, 2})),))
    page = why(client, store(with_round(table, pair_round(table), [Result.DRAW] * 3)), 2, 1)
    assert "moves down. Some pairings are not available in this round. The opponent" in page


def test_points_that_rest_on_an_unfinished_game_say_so(client):
    table = with_round(field(4), pair_round(field(4)), [Result.PENDING, Result.WHITE_WINS])
    page = why(client, store(with_round(table, pair_round(table), [Result.PENDING] * 2)), 2, 1)
    assert page.count("½, counting an unfinished game as a draw") == 1


def test_the_round_is_paired_again_only_when_an_earlier_result_changes(client, second_round):
    rounds.publish(second_round, None, 2)
    with mock.patch.object(Dutch, "explain", autospec=True, side_effect=Dutch.explain) as explain:
        for board in (1, 2, 3):
            assert "The opponent" in why(client, second_round, 2, board)
            enter_on(second_round, None, 2, board, Result.DRAW)
        assert explain.call_count == 1
        enter_on(second_round, None, 1, 1, Result.BLACK_WINS, confirmed=True)
        why(client, second_round, 2, 1)
        assert explain.call_count == 2


def test_the_pairings_page_has_the_reasons_made_before_anyone_asks(client, second_round):
    rounds.publish(second_round, None, 2)
    begun, explain = Event(), Dutch.explain
    with mock.patch.object(Dutch, "explain", lambda *arguments: begun.set() or explain(*arguments)):
        client.get(reverse("round", args=[second_round.slug, 2]))
        assert begun.wait(10)
        begun.clear()
        assert "The opponent" in why(client, second_round, 2, 1)
        assert not begun.is_set()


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


def test_the_checklist_of_a_draft_lists_those_who_are_still_to_be_placed(desk, organiser):
    tournament = store(field(4), organiser, system="by-hand")
    rounds.pair(tournament, None, 1)
    rows = desk.get(reverse("checklist", args=[tournament.slug]), {"format": "csv"}).text.splitlines()
    assert rows[1:] == [f'{number},"Player000{number}, Pat",0,,0,,,,,,' for number in (1, 2, 3, 4)]


def test_the_checklist_of_a_round_robin_has_no_floats_or_colours_due(desk, organiser):
    tournament = store(generate(1, 6, 5, played=3, format=ROUND_ROBIN), organiser)
    heading = desk.get(reverse("checklist", args=[tournament.slug]), {"format": "csv"}).text.splitlines()[0]
    assert heading.endswith("Colours,CD,Has played")


def test_a_team_swiss_is_explained_and_listed_by_its_own_rules(client, desk, organiser):
    tournament = league(organiser, teams=5, system="team-swiss", rounds_planned=4)
    for number in (1, 2):
        play_round(tournament, number)
    page = why(client, tournament, 2, 1)
    assert "Team Alby" in why(client, tournament, 1, 1)
    assert "Handbook C.04.6" in page
    assert "as they stand now" not in page
    assert "With 5 to pair, one has no opponent" in why(client, tournament, 2, 0)
    rows = desk.get(reverse("checklist", args=[tournament.slug]), {"format": "csv"}).text.splitlines()
    assert rows[0].endswith("No,Team,Pts,Colours,CD,Due,Last float,Bye,Has played")
    assert (len(rows), sum("barred" in row for row in rows)) == (6, 2)
