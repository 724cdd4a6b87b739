from datetime import date

import pytest

from tests.generator import generate
from tests.notation import with_player
from tests.peer import assert_gacrux_accepts
from tests.samples import SAMPLE
from tournaments.actions.exporting import rating_report
from tournaments.formats.pgn.writer import write_pgn
from tournaments.formats.trf import read_trf
from tournaments.rules.crosstable import Details, Outcome
from tournaments.rules.format import ROUND_ROBIN, SWISS
from tournaments.rules.report import Missing, check_report

FRIDAY, SATURDAY, SUNDAY = (date(2026, 5, day) for day in (1, 2, 3))


def with_an_open_game(table):
    game = table.games(table.rounds_paired)[0]
    for player in (game.white, game.black):
        *earlier, last = player.turns
        table = with_player(table, player.number, turns=(*earlier, last._replace(outcome=Outcome.PENDING)))
    return table


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize(
    ("format_", "players", "tiebreaks", "record"),
    [
        (SWISS, 13, (), "202 BH/C1,BH,SB,DE,WIN"),
        (ROUND_ROBIN, 6, (), "202 DE,WIN,SB,KS"),
        (ROUND_ROBIN, 5, ("BH", "SB"), "202 SB"),
        (SWISS, 12, ("ARO", "BH"), "202 BH"),
        (SWISS, 12, ("PTS",), "212 PTS"),
    ],
)
def test_it_names_the_tiebreaks_behind_its_ranks(format_, players, tiebreaks, record, running):
    table = generate(4, players, 5, played=3 if running else 5, format=format_, unrated=0.4, forfeits=0.1)
    table = table._replace(tiebreaks=tiebreaks, details=Details(start=FRIDAY, end=FRIDAY))
    text = rating_report(with_an_open_game(table) if running else table)
    assert record in text.splitlines()
    assert text.count(" ?\r\n") == 2 * running
    assert_gacrux_accepts(text)
    assert read_trf(text).warnings == ()


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ((FRIDAY, SATURDAY, None, SUNDAY), (FRIDAY, SATURDAY, SATURDAY, SUNDAY, SUNDAY)),
        ((None, None, SUNDAY), (FRIDAY, FRIDAY, SUNDAY, SUNDAY, SUNDAY)),
        ((), ()),
    ],
)
def test_a_round_without_a_day_is_on_that_of_the_round_before(typed, days):
    table = generate(1, 8, 5)._replace(details=Details(start=FRIDAY, end=SUNDAY, round_dates=typed))
    assert read_trf(rating_report(table)).table.details.round_dates == days
    assert (Missing.ROUND_DATES in [finding.missing for finding in check_report(table, True)]) == (not days)
    assert ("????" in write_pgn(table)) == (not days)


def test_an_unfinished_game_comes_back_unfinished():
    table = with_an_open_game(read_trf(SAMPLE).table)
    assert read_trf(rating_report(table)).table.players == table.players
