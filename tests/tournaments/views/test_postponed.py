from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils.timezone import localdate

from tests.cup import cup
from tests.league import begin, league, match_of
from tests.playing import enter_on, games, opened, play, ratings_now, start
from tournaments.actions import rounds
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.postponing import set_new_day
from tournaments.actions.results import enter_result, undo_result
from tournaments.actions.teams.matches import postpone_match
from tournaments.formats.trf.notes import write_notes
from tournaments.formats.trf.reader import read_trf
from tournaments.formats.trf.writer import write_trf
from tournaments.models import Game, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Result
from tournaments.rules.recorded_result import RecordedResult

POSTPONED = RecordedResult(postponed=True)


def fresh(t):
    return Tournament.objects.get(pk=t.pk)


def leave_one_game(t, number=1):
    """Postpones the round's first game, and lets White win the others."""
    first, *others = t.rounds.get(number=number).games.listed()
    enter_result(t, t.owner, first.id, POSTPONED)
    for game in others:
        enter_result(t, t.owner, game.id, Result.WHITE_WINS)
    return first


def send(desk, t, game, code, seen):
    return desk.post(reverse("save-result", args=[t.slug, 1]), {"game": game.id, "result": code, "seen": seen})


@pytest.mark.parametrize("system", ["swiss", "keizer", "round-robin", "double-swiss"])
def test_a_postponed_game_holds_back_nothing_but_the_end(client, organiser, system):
    t = opened(organiser, 4, system=system)
    start(t, 1)
    leave_one_game(t)
    page = client.get(t.get_absolute_url()).text
    assert "Standings after round 1" in page
    assert "1 game has no result yet" in page
    assert sum(rating % 50 != 0 for rating in ratings_now(t).values()) >= 2
    assert "Abel" in client.get(reverse("postponed", args=[t.slug])).text
    assert "postp." in client.get(reverse("round", args=[t.slug, 1]), {"format": "csv"}).text
    assert client.get(reverse("api-pairings", args=[t.slug, 1])).json()["games"][0]["postponed"]
    table = load_crosstable(t)
    read = read_trf(write_trf(table) + write_notes(table, "standard", "own")).table
    assert [game.postponed for game in read.games(1)] == [game.postponed for game in table.games(1)]
    assert (read.rounds_complete, read.finished) == (1, False)


def test_a_round_robin_that_is_published_ahead_moves_on(organiser):
    t = opened(organiser, 4, system="round-robin")
    for number in (1, 2, 3):
        start(t, number)
    assert not Game.objects.filter(postponed=True)
    leave_one_game(t)
    assert (fresh(t).round_being_played, load_crosstable(t).rounds_complete) == (2, 1)


def test_the_standings_are_final_only_once_it_is_played(client, organiser):
    t = opened(organiser, 4, rounds_planned=2)
    start(t, 1)
    leave_one_game(t)
    play(t, 2)
    assert "Standings after round 2" in client.get(t.get_absolute_url()).text
    enter_on(t, organiser, 1, 1, Result.DRAW)
    assert "Final standings" in client.get(t.get_absolute_url()).text
    undo_result(t, organiser, t.log.first(), confirmed=True)
    assert fresh(t).progress.postponed == {1: 1}


def test_it_is_set_and_lifted_only_over_what_the_sender_saw(desk, organiser):
    t = opened(organiser, 4)
    start(t, 1)
    game = games(t, 1)[1]
    stored = send(desk, t, game, "??p", game.stamp).json()["stored"]
    assert send(desk, t, game, "10", game.stamp).json()["problem"] == "conflict"
    assert send(desk, t, game, "??", stored["stamp"]).json()["replaced"] == "??p"
    assert fresh(t).progress.missing == {1: 2}


def test_a_result_on_its_way_is_taken_although_the_next_round_has_postponed_the_game(desk, organiser):
    t = opened(organiser, 4)
    start(t, 1)
    game = games(t, 1)[1]
    start(t, 2)
    assert fresh(t).progress.postponed == {1: 2}
    assert send(desk, t, game, "10", game.stamp).status_code == 200


@pytest.mark.parametrize(("agreed", "played"), [(-3, -3), (4, 0)])
def test_the_new_day_is_published_and_becomes_the_day_of_the_game(desk, client, organiser, agreed, played):
    today = localdate()
    t = opened(organiser, 4, start_date=today - timedelta(9), end_date=today + timedelta(30))
    start(t, 1)
    game, address = leave_one_game(t), reverse("manage-postponed", args=[t.slug])
    early = desk.post(address, {"game": game.id, "day": today - timedelta(10)}, follow=True)
    assert "before the tournament’s first day" in early.text
    day = today + timedelta(agreed)
    desk.post(address, {"game": game.id, "day": day})
    assert f"{day:%a} {day.day} {day:%b}" in client.get(reverse("postponed", args=[t.slug])).text
    enter_on(t, organiser, 1, 1, Result.DRAW)
    assert Game.objects.get(pk=game.id).day == today + timedelta(played)
    assert "no longer postponed" in desk.post(address, {"game": game.id, "day": today}, follow=True).text


def test_a_postponed_team_match_is_listed_by_its_teams_before_the_line_ups_are_out(client, organiser):
    t = league(organiser)
    start(t, 1)
    postpone_match(t, organiser, match_of(t, 1, "Alby").pk, True)
    listed = client.get(reverse("postponed", args=[t.slug])).text
    assert (listed.count("<bdi>Alby</bdi>"), listed.count("<bdi>Diss</bdi>"), listed.count("Alby, ")) == (2, 2, 0)


def test_pairing_asks_only_about_a_game_that_may_have_been_forgotten(organiser):
    t = opened(organiser, start_date=localdate() - timedelta(days=7))
    start(t, 1)
    game = leave_one_game(t)
    for day in (None, localdate() - timedelta(days=1)):
        set_new_day(t, organiser, game.id, day)
        with pytest.raises(NeedsConfirmation):
            rounds.pair(t, organiser, 2)
    set_new_day(t, organiser, game.id, localdate())
    rounds.pair(t, organiser, 2)
    assert fresh(t).progress.has_draft


def test_a_season_goes_on_without_a_question(organiser):
    t = opened(organiser, system="keizer", open_ended=True)
    start(t, 1)
    leave_one_game(t)
    rounds.pair(t, organiser, 2)
    assert fresh(t).progress.has_draft


def test_a_knockout_waits_for_it(desk, organiser):
    t = cup(organiser, 4)
    start(t, 1)
    leave_one_game(t)
    page = desk.get(reverse("desk", args=[t.slug])).text
    assert "Round 2 can be paired once the postponed games" in page
    assert "Pair round 2" not in page
    assert "counts as a draw" not in desk.get(reverse("postponed", args=[t.slug])).text


def test_a_team_game_is_named_by_its_match_and_board(desk, organiser):
    t = league(organiser, 2, 2)
    begin(t, 1)
    first, second = t.rounds.get().games.in_order()
    enter_result(t, organiser, first.pk, Result.DRAW)
    assert "so far" in desk.get(reverse("schedule", args=[t.slug])).text
    enter_result(t, organiser, second.pk, POSTPONED)
    assert "Round 1, match 1, board 2" in desk.get(reverse("manage-postponed", args=[t.slug])).text
    page = desk.get(reverse("manage-board", args=[t.slug, 1, 1]), {"game": second.pk}).text
    assert "Round 1, match 1, board 2" in page
