"""Which games of a PGN file count, and which are rated."""

import pytest

from players.shared.refusals import BadFile
from ratings.rules.time_control import suggest_speed
from tests.samples import SAMPLE, game, outcomes
from tournaments.formats.pgn.reader import read_pgn
from tournaments.formats.pgn.writer import write_pgn
from tournaments.formats.time_control import coded_time_control
from tournaments.formats.trf import read_trf

OTHERS = game(1, "Cc", "Dd") + game(1, "Ee", "Ff")


@pytest.mark.parametrize(
    ("result", "moves", "outcome", "rated"),
    [
        ("0-0", "", "-", False),
        ("0-1", "", "-", False),
        ("1-0", "{Black's e5 and d5 would have come} (1. e4 e5)", "+", False),
        ("1/2-1/2", "", "=", False),
        ("1/2-0", "", "=", False),
        ("1-0", "1. e4", "1", False),
        ("1-0", "1.e2-e4 $1 (1. d4 d5) ; e5 never came\n", "1", False),
        ("1-0", "1. e4 {" + "then e5 " * 60 + "}", "1", False),
        ("1-0", "1. Sf3 {[%clk 1:30:00]} 1... Sf6", "1", True),
        ("0-0", "1. e4 e5", "0", True),
    ],
)
def test_a_game_is_rated_once_both_players_have_moved(result, moves, outcome, rated):
    table, warnings, *_ = read_pgn(game(1, "Aa", "Bb", result, moves) + OTHERS)
    [turn] = table.players[1].turns
    assert (turn.outcome, turn.played and turn.rated) == (outcome, rated)
    assert [warning.line for warning in warnings] == [1] * (not rated)


def test_results_without_moves_are_played_where_moves_are_seldom_given():
    top_board_only = game(1, "Aa", "Bb") + OTHERS.replace("1. e4 e5", "")
    last_round_bare = "".join(game(n, "Aa", "Bb") + OTHERS.replace('"1"', f'"{n}"') for n in (1, 2, 3, 4))
    last_round_bare += (game(5, "Aa", "Bb") + OTHERS.replace('"1"', '"5"')).replace("1. e4 e5", "")
    for text in (top_board_only, last_round_bare):
        table, [warning], *_ = read_pgn(text)
        assert all(turn.played and turn.rated for player in table.players.values() for turn in player.turns)
        assert "taken as played" in str(warning)


def test_nobody_came_to_a_0_0_in_a_file_of_results():
    assert outcomes(read_pgn((game(1, "Aa", "Bb", "0-0") + OTHERS).replace("1. e4 e5", "")).table) == list("--1010")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (game("?", "Aa", "Bb"), game("?", "Aa", "Bb")),
        (game("?", "Aa", "Bb"), game("-", "AA", "Bb", moves="1.e2-e4! {best} e7-e5", Site="Elsewhere")),
        (game(1, "Aa", "Bb"), game("?", "Aa", "Bb")),
        (game(1, "Aa", "Bb", "*", "1. e4"), game(1, "Aa", "Bb")),
        (game(1, "Aa", "Bb", moves=""), game("1.1", "Aa", "Bb")),
    ],
)
def test_a_copy_counts_once(first, second):
    for text in (first + OTHERS + second, second + OTHERS + first):
        table, warnings, *_ = read_pgn(text)
        assert (outcomes(table), table.players[1].turns[0].rated) == (list("101010"), True)
        assert sum("Bb is also on line 1. It counts once." in str(warning) for warning in warnings) == 1


@pytest.mark.parametrize(
    "second",
    [
        game("?", "Aa", "Bb", moves="1. d4 d5", Date="2026.03.01"),
        game("?", "Aa", "Bb", Date="2026.03.08"),
        game("?", "Aa", "Bb", Date="2026.03.01", UTCTime="19:30:00"),
    ],
)
def test_another_game_of_the_same_players_counts_too(second):
    first = game("?", "Aa", "Bb", Date="2026.03.01", UTCTime="19:00:00")
    assert outcomes(read_pgn(first + second).table) == ["11", "00"]


def test_two_games_in_one_round_are_not_taken_for_copies():
    with pytest.raises(BadFile, match="second game in round 1"):
        read_pgn(game("1.1", "Aa", "Bb") + game("1.3", "Aa", "Bb", moves="1. d4 d5"))


@pytest.mark.parametrize(
    ("tag", "speed", "code"),
    [
        ("120+1", "blitz", "120+1"),
        ("60", "blitz", "60"),
        ("30+0", "blitz", "30+0"),
        ("90+1", "blitz", "90+1"),
        ("900+10", "rapid", "900+10"),
        ("5400+30", "standard", "5400+30"),
        ("10800", "standard", "10800"),
        ("40/5400+30:1800+30", "standard", "40/5400+30:1800+30"),
        ("90+30", "standard", "5400+30"),
        ("15+10", "rapid", "900+10"),
        ("3+2", "blitz", "180+2"),
    ],
)
def test_time_control_is_in_seconds_unless_it_can_only_be_minutes(tag, speed, code):
    table, warnings, *_ = read_pgn(game(1, "Aa", "Bb", TimeControl=tag))
    text = table.details.time_control
    assert (suggest_speed(text), coded_time_control(text), bool(warnings)) == (speed, code, tag != code)


@pytest.mark.parametrize("typed", ["1+0", "2+1", "25+10", "120+1"])
def test_our_own_time_control_comes_back(typed):
    table = read_trf(f"{SAMPLE}122 {typed}\n").table
    assert read_pgn(write_pgn(table)).table.details.time_control == typed
