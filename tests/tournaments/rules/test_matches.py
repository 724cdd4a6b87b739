import pytest

from tests.factories import field, store
from tournaments.actions.results import enter_result
from tournaments.actions.rounds import pair, publish
from tournaments.models import Game
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Colour, Outcome, Result, Turn
from tournaments.rules.format import Format
from tournaments.rules.matches import MatchRules
from tournaments.rules.recorded_result import RecordedResult, with_result

TWO_GAMES = MatchRules({"games": 2})


@pytest.mark.parametrize(
    ("first", "second", "match"),
    [("1=", "0=", "10"), ("10", "01", "=="), ("1?", "0?", "??"), ("++", "--", "+-"), ("--", "--", "--"),
     ("+0", "-1", "=="), ("+-", "-+", "=="), ("+-", "--", "+-"), ("-=", "+=", "01")],
)  # fmt: skip
def test_a_match_is_forfeited_only_by_someone_who_forfeits_both_games(first, second, match):
    turns = TWO_GAMES.turns(*([Turn(Outcome(code), 1) for code in side] for side in (first, second)))
    assert "".join(turn.outcome for turn in turns) == match


def test_the_pairing_allocated_bye_is_worth_a_win_and_a_draw():
    worth = field(3)._replace(format=Format("by-hand", {"games": 2})).worth
    assert worth.each(map(Turn, [Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.HALF_BYE, Outcome.ZERO_BYE])) == [
        15,
        20,
        10,
        0,
    ]


def test_a_stored_match_has_its_games_with_alternating_colours(db):
    tournament = store(field(2)._replace(format=Format("round-robin", {"games": 2}), rounds=1))
    pair(tournament, None, 1, confirmed=True)
    publish(tournament, None, 1, confirmed=True)
    one, two = Game.objects.in_order()
    assert (one.white, one.black) == (two.black, two.white)
    enter_result(tournament, None, one.pk, Result.DRAW)
    half_way = load_crosstable(tournament)
    assert not half_way.finished
    enter_result(tournament, None, two.pk, Result.BLACK_WINS)
    table = load_crosstable(tournament)
    assert table.finished
    assert table.scores() == {1: 15, 2: 5}
    assert [(order, game.colour) for _, order, game in table.players[1].games()] == [
        (1, Colour.WHITE),
        (2, Colour.BLACK),
    ]
    assert with_result(half_way, 1, 2, RecordedResult(Result.BLACK_WINS), order=2) == table
    assert load_crosstable(store(table)).games(1)[1].result is Result.BLACK_WINS
