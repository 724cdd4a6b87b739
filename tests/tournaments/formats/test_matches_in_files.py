import re

import pytest

from players.shared.refusals import BadFile
from tests.generator import THREE_ONE_ZERO, generate
from tournaments.formats.pgn.reader import read_pgn
from tournaments.formats.pgn.writer import write_pgn
from tournaments.formats.trf.notes import write_notes
from tournaments.formats.trf.reader import read_trf
from tournaments.formats.trf.writer import write_trf
from tournaments.rules.crosstable import Outcome, Scoring
from tournaments.rules.format import BY_HAND, DOUBLE_ROUND_ROBIN, DOUBLE_SWISS, ROUND_ROBIN
from tournaments.rules.game_by_game import game_by_game
from tournaments.site.commands import pair, verify

EVENTS = {
    "double Swiss": (DOUBLE_SWISS, 15, 5),
    "matches": (ROUND_ROBIN.with_options(games=2), 5, 5),
    "two cycles of matches": (ROUND_ROBIN.with_options(games=2, cycles=2), 4, 6),
    "three cycles": (ROUND_ROBIN.with_options(cycles=3), 4, 9),
    "two players": (ROUND_ROBIN.with_options(cycles=6), 2, 6),
    "swapped": (DOUBLE_ROUND_ROBIN, 6, 10),
    "not swapped": (DOUBLE_ROUND_ROBIN.with_options(swap_rounds=False), 6, 10),
}


def event(name, seed=1, unplayed=0, **options):
    format, players, rounds = EVENTS[name]
    return generate(seed, players, rounds, played=rounds - unplayed, format=format, **options)


@pytest.mark.parametrize("name", EVENTS)
@pytest.mark.parametrize("unplayed", [0, 2, 5])
def test_a_trf_comes_back_whole_and_verifies(name, unplayed, tmp_path):
    scoring = THREE_ONE_ZERO if unplayed else Scoring()
    table = event(name, unplayed, unplayed, forfeits=0.3, byes=0.1, withdrawals=0.05, scoring=scoring)
    text = write_trf(table) + write_notes(table, "blitz", "own")
    reading = read_trf(text)
    assert (reading.table, reading.warnings) == (table, ())
    assert game_by_game(table).scores() == table.scores()
    (path := tmp_path / "event.trf").write_text(write_trf(table))
    assert verify.run([str(path)]) == 0
    assert not unplayed or pair.run([str(path)]) == 0


@pytest.mark.parametrize("name", EVENTS)
def test_the_format_is_told_from_the_games_alone(name):
    table = event(name, forfeits=0, byes=0, withdrawals=0)
    untyped = "".join(line for line in write_trf(table).splitlines(True) if line[:3] not in ("092", "192"))
    assert read_trf(untyped).table.format == table.format
    read = read_pgn(write_pgn(table)).table
    assert read.format == table.format
    assert [read.games(n)[0].result for n in (1, 2)] == [table.games(n)[0].result for n in (1, 2)]


def test_the_double_swiss_has_a_cell_for_each_game():
    lines = write_trf(event("double Swiss", unplayed=4, byes=0)).splitlines()
    assert {"142 10", "192 FIDE_DOUBLESWISS"} <= set(lines)
    last = next(line for line in lines if line.startswith("001   15"))
    assert (last[80:84], last[89:]) == (" 1.5", "  0000 - U  0000 - H")


def test_a_bye_keeps_the_points_that_another_program_gave_it():
    text = write_trf(event("double Swiss", unplayed=4, byes=0)).replace("- U  0000 - H", "- U  0000 - U")
    table = read_trf(text).table
    assert (table.players[15].turns[0].outcome, table.scores()[15]) == (Outcome.PAIRING_BYE, 20)


def test_a_double_swiss_whose_rounds_are_no_matches_is_refused():
    text = write_trf(generate(1, 8, 4)._replace(format=BY_HAND)).replace("CUSTOM_SWISS", "FIDE_DOUBLESWISS")
    with pytest.raises(BadFile, match="Rounds 1 to 2 should be one match, but Player0001"):
        read_trf(text)


def test_forfeits_need_no_colours():
    table = event("double Swiss", forfeits=0.5)
    text, forfeits = re.subn(r"(?<=\d) [wb] (?=[-+])", " - ", write_trf(table))
    assert forfeits > 20
    assert read_trf(text).table.scores() == table.scores()


@pytest.mark.parametrize("name", ["double Swiss", "matches"])
def test_a_pgn_may_give_both_games_of_a_match_the_same_round(name):
    text = write_pgn(event(name, forfeits=0))
    same_round = re.sub(r'(?<=\[Round ")\d+', lambda found: str((int(found[0]) + 1) // 2), text)
    assert same_round != text
    assert read_pgn(same_round).table == read_pgn(text).table
