from concurrent.futures import ThreadPoolExecutor
from datetime import date
from random import Random

import pytest
from django.db import IntegrityError, connection, transaction
from django.utils.timezone import localdate

from tests.playing import enter_on, entry, games, opened, play, ratings_afresh, ratings_now, start
from tournaments.actions.results import Conflict, EarlierRound, GameGone, enter_result, undo_result
from tournaments.actions.rounds import take_back
from tournaments.actions.seating import swap_colours
from tournaments.models import Game, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Result
from tournaments.rules.recorded_result import RecordedResult


@pytest.fixture
def t(organiser):
    tournament = opened(organiser, rounds_planned=4, players=8)
    start(tournament, 1)
    return tournament


def test_the_second_arbiter_is_told_what_is_stored_and_by_whom(t, organiser):
    open_board = games(t, 1)[1]
    enter_on(t, organiser, 1, 1, Result.BLACK_WINS, seen=[open_board.stamp])
    with pytest.raises(Conflict, match="Board 1 now has 0–1, entered by olga") as conflict:
        enter_on(t, None, 1, 1, Result.WHITE_WINS, seen=[open_board.stamp])
    assert games(t, 1)[1].recorded.code == "01"
    enter_on(t, None, 1, 1, Result.WHITE_WINS, seen=[conflict.value.game.stamp])
    assert games(t, 1)[1].recorded.code == "10"


@pytest.mark.django_db(transaction=True)
def test_of_different_results_sent_at_once_exactly_one_is_stored(t):
    open_board = games(t, 1)[1]

    def send(result):
        try:
            enter_on(Tournament.objects.get(pk=t.pk), None, 1, 1, result, seen=[open_board.stamp])
        except Conflict:
            return None
        finally:
            connection.close()
        return result

    with ThreadPoolExecutor(4) as pool:
        accepted = [result for result in pool.map(send, list(Result)[:4]) if result]
    assert accepted == [games(t, 1)[1].recorded.result]


def test_a_result_sent_again_is_one_result(t, organiser):
    open_board = games(t, 1)[1]
    for _sent_twice in range(2):
        enter_on(t, organiser, 1, 1, Result.DRAW, seen=[open_board.stamp])
    assert t.log.filter(board=1).count() == 1


def test_a_result_meant_for_other_chairs_is_refused(t, organiser):
    open_board = games(t, 1)[1]
    swap_colours(t, organiser, 1, entry(t, "Abel").pk, confirmed=True)
    with pytest.raises(GameGone):
        enter_result(t, organiser, open_board.id, Result.WHITE_WINS)


def test_a_result_moves_its_players_ratings_and_clearing_it_moves_them_back(t, organiser):
    at_start = ratings_now(t)
    enter_on(t, organiser, 1, 1, Result.WHITE_WINS)
    assert ratings_now(t) == at_start | {"Abel": 2005, "Eder": 1795}  # 20 × (1 − 0.76)
    enter_on(t, organiser, 1, 2, Result.DRAW)
    for board in (1, 2):
        enter_on(t, organiser, 1, board, Result.PENDING)
    assert ratings_now(t) == at_start


def test_a_wrong_result_found_three_rounds_later(t, organiser):
    for number in range(1, 5):
        play(t, number)
    played, scores, ratings = [games(t, n) for n in (2, 3, 4)], load_crosstable(t).scores(), ratings_now(t)
    with pytest.raises(EarlierRound):
        enter_on(t, organiser, 1, 1, Result.BLACK_WINS)

    enter_on(t, organiser, 1, 1, RecordedResult(Result.WHITE_WINS, rated_as=Result.BLACK_WINS), confirmed=True)
    assert (load_crosstable(t).scores(), ratings_now(t)["Abel"]) == (scores, ratings["Abel"] - 20)

    enter_on(t, organiser, 1, 1, Result.BLACK_WINS, confirmed=True)
    assert (load_crosstable(t).scores()[1], ratings_now(t)["Abel"]) == (scores[1] - 10, ratings["Abel"] - 20)
    assert [games(t, n) for n in (2, 3, 4)] == played
    assert [(line.before_text, line.after_text, line.user_id) for line in t.log.filter(public=True)] == [
        ("1–0, rated as 0–1", "0–1", organiser.pk),
        ("1–0", "1–0, rated as 0–1", organiser.pk),
    ]


def test_undo_puts_back_only_what_its_line_left(t, organiser):
    enter_on(t, organiser, 1, 1, RecordedResult(Result.DRAW, rated=False))
    first = t.log.first()
    enter_on(t, organiser, 1, 1, Result.BLACK_WINS)
    with pytest.raises(Conflict):
        undo_result(t, organiser, first)
    undo_result(t, organiser, t.log.first())
    assert games(t, 1)[1].recorded.code == "==u"


def test_clearing_first_does_not_hide_a_correction(t, organiser):
    for result in (Result.DRAW, Result.PENDING, Result.WHITE_WINS):
        enter_on(t, organiser, 1, 1, result)
    assert list(t.log.filter(board=1).values_list("public", flat=True)) == [True, True, False]


def test_a_tournament_is_not_finished_while_any_game_runs(t, organiser):
    for number in range(2, 5):
        play(t, number)
    assert not t.progress.finished
    for board in games(t, 1):
        enter_on(t, organiser, 1, board, Result.DRAW)
    assert t.progress.finished


@pytest.mark.parametrize("seed", range(2))
def test_any_order_of_changes_ends_at_the_ratings_of_the_final_games(organiser, seed):
    dice, t = Random(seed), opened(organiser, system="round-robin")
    for _step in range(60):
        last, roll = t.progress.round, dice.random()
        if last < 5 and (roll < 0.15 or not last):
            start(t, last + 1)
        elif roll < 0.2 and last > 1:
            take_back(t, organiser, last, confirmed=True)
        else:
            recorded = RecordedResult(dice.choice(list(Result)), dice.random() < 0.9)
            enter_on(t, organiser, dice.randint(1, last), dice.randint(1, 3), recorded, confirmed=True)
    for number in range(1, 6):
        play(t, number)
    assert ratings_now(t) == ratings_afresh(load_crosstable(t))


def test_an_attempt_that_arrives_after_its_sender_took_it_back_is_not_stored(t, organiser):
    game = games(t, 1)[1]
    enter_result(t, organiser, game.id, Result.PENDING, seen=[game.stamp, "first"], stamp="second")
    with pytest.raises(Conflict):
        enter_result(t, organiser, game.id, Result.WHITE_WINS, seen=[game.stamp], stamp="first")


def test_a_result_does_not_enter_a_round_that_was_taken_back_and_paired_alike(t, organiser):
    before = games(t, 1)
    take_back(t, organiser, 1, confirmed=True)
    start(t, 1)
    assert [(g.white, g.black) for g in games(t, 1).values()] == [(g.white, g.black) for g in before.values()]
    for game in before.values():
        with pytest.raises(GameGone):
            enter_result(t, organiser, game.id, Result.WHITE_WINS)


def test_a_game_of_another_tournament_is_out_of_reach(t, organiser):
    with pytest.raises(GameGone):
        enter_result(opened(organiser, 0, name="Other"), organiser, games(t, 1)[1].id, Result.WHITE_WINS)


def test_a_result_keeps_its_day_and_history_until_it_is_cleared(t, organiser):
    first = Game.objects.filter(match__table=1)
    enter_on(t, organiser, 1, 1, Result.DRAW)
    assert first.get().result_day == localdate()
    first.update(result_day=date(2026, 3, 1), day=date(2026, 2, 28))
    enter_on(t, organiser, 1, 1, RecordedResult(Result.WHITE_WINS, rated_as=Result.HALF_ZERO))
    swap_colours(t, organiser, 1, entry(t, "Abel").pk, confirmed=True)
    game = first.get()
    assert (game.recorded.code, game.result_day.day, game.day.day, game.log.count()) == ("010=", 1, 28, 2)
    with pytest.raises(GameGone):
        undo_result(t, organiser, game.log.first())
    enter_on(t, organiser, 1, 1, Result.PENDING)
    assert first.get().result_day is None


def test_the_database_refuses_a_second_match_for_a_player_and_a_third_player_in_a_match(t):
    round_ = t.rounds.get()
    match = round_.matches.create(table=99)
    with pytest.raises(IntegrityError), transaction.atomic():
        round_.seats.create(entry=entry(t, "Abel"), match=match, side=1)
    for side in (2, 3, None):
        with pytest.raises(IntegrityError), transaction.atomic():
            round_.seats.filter(match__table=2, side=1).update(match=round_.matches.get(table=1), side=side)
