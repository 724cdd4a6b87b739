"""Records that say different things about one subject."""

import pytest

from ratings.rules.time_control import suggest_speed
from tests.samples import line, trf
from tournaments.formats.trf import read_trf

PAIR = (line(1, "2 w 1"), line(2, "1 b 0"))


@pytest.mark.parametrize(
    "records",
    [
        ("162  W 3.0    D 1.0", "162  W 2.0    D 1.0"),
        ("162  W 3.0", "BBW  2.0"),
        ("162  W 3.0", "XXS W=2"),
        ("XXS W=3", "XXS W=2"),
        ("299 -         0.5", "299 -         0.0"),
        ("142 5", "XXR 7"),
        ("152 W", "XXC black1"),
        ("202 BH,SB", "212 PTS,SB,BH"),
        ("092 Round Robin", "192 FIDE_DUTCH"),
        ("122 90+30", "222 180+2"),
        ("042 2026/05/01", "042 2026/06/01"),
        ("012 Open", "012 Juniors"),
        ("250       1.0   1   2    1    1", "XXA    1  2.0"),
    ],
    ids=" against ".join,
)
def test_a_record_that_is_overruled_is_named_with_both_lines(records):
    [warning] = read_trf(trf(*records, *PAIR)).warnings
    assert (warning.line, "on line 2, which is used instead" in str(warning)) == (1, True)


@pytest.mark.parametrize(
    "records",
    [
        ("162  W 3.0    D 1.0", "BBW  3.0"),
        ("XXS W=3 D=1", "XXS FPB=1"),
        ("142 5", "XXR 05"),
        ("152 W", "XXC rank white1"),
        ("202 BH, SB", "212 PTS,bh,sb"),
        ("122 90 minutes + 30 seconds", "222 5400+30"),
        ("042 2026/05/01", "042 2026-05-01"),
    ],
    ids=" beside ".join,
)
def test_records_that_agree_draw_no_warning(records):
    assert read_trf(trf(*records, *PAIR)).warnings == ()


@pytest.mark.parametrize(("points", "overruled"), [(3, 2), (2, 1)])
def test_the_points_column_decides_between_two_scorings(points, overruled):
    lines = (line(1, "2 w 1", points=float(points)), line(2, "1 b 0", points=0.0))
    table, [warning], *_ = read_trf(trf("162  W 3.0    D 1.0", "162  W 2.0    D 1.0", *lines))
    assert (table.scoring.win, warning.line) == (10 * points, overruled)


@pytest.mark.parametrize("worded", [(), ("122 120+1",), ("122 as agreed",)])
def test_record_222_is_in_seconds(worded):
    assert suggest_speed(read_trf(trf(*worded, "222 120+1", *PAIR)).table.details.time_control) == "blitz"
