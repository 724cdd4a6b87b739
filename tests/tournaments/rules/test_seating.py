import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.rules.crosstable import Outcome, Result
from tournaments.rules.recorded_result import RecordedResult
from tournaments.rules.seating import Seating, assign_boards

player = st.integers(1, 9)


def test_fixed_boards_push_the_others_along_and_may_leave_a_gap():
    pairs = [(1, 2), (3, 4), (5, 6), (7, 8)]
    assert assign_boards(pairs, {8: 1, 3: 40}) == {1: (7, 8), 2: (1, 2), 3: (5, 6), 40: (3, 4)}


def test_two_pinned_opponents_take_the_lower_board():
    assert assign_boards([(1, 2), (3, 4)], {1: 9, 2: 5}) == {1: (3, 4), 5: (1, 2)}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 3), player, player).filter(lambda edit: edit[1] != edit[2])))
def test_no_edits_seat_anyone_twice(edits):
    seating = Seating({}, {})
    for kind, one, other in edits:
        seating = [
            seating.swapped(one, other),
            seating.without([one]),
            seating.with_pairs([(one, other)]),
            seating.with_bye(one, Outcome.HALF_BYE),
        ][kind]
        placed = [*(player for pair in seating.boards.values() for player in pair), *seating.byes]
        assert len(placed) == len(set(placed))


@pytest.mark.parametrize(
    ("code", "recorded"),
    [
        ("??", RecordedResult()),
        ("+-", RecordedResult(Result.WHITE_WINS_BY_FORFEIT)),
        ("==u", RecordedResult(Result.DRAW, rated=False)),
        ("1001", RecordedResult(Result.WHITE_WINS, rated_as=Result.BLACK_WINS)),
    ],
)
def test_result_codes(code, recorded):
    assert (RecordedResult.from_code(code), recorded.code) == (recorded, code)


@pytest.mark.parametrize("code", ["", "11", "1-0", "10x", "UU", "10\n"])
def test_other_codes_are_no_result(code):
    with pytest.raises(ValueError):  # noqa: PT011
        RecordedResult.from_code(code)
