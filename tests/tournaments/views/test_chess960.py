import re

import pytest

from tests.factories import store_tournament
from tests.playing import draft, enter_on, opened, play_on, start
from tournaments.actions.exporting import complete_trf
from tournaments.actions.rounds import discard, publish_schedule, take_back
from tournaments.actions.uploading import import_tournament
from tournaments.formats.files import read_tournament
from tournaments.formats.pgn.writer import write_pgn
from tournaments.models.loading import load_crosstable
from tournaments.rules.chess960 import StartPosition
from tournaments.rules.crosstable import Result


def test_the_960_positions_are_legal_distinct_and_numbered_as_usual():
    ranks = [StartPosition(number).pieces for number in range(960)]
    assert (ranks[0], ranks[1], ranks[518], ranks[959]) == ("BBQNNRKR", "BQNBNRKR", "RNBQKBNR", "RKRNNQBB")
    assert StartPosition(518).fen == "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    assert len(set(ranks)) == 960
    assert all(re.search("R.*K.*R", rank) and (rank.index("B") + rank.rindex("B")) % 2 for rank in ranks)


@pytest.mark.parametrize("system", ["swiss", "knockout"])
def test_a_round_gets_one_start_position_which_shows_once_it_is_published(client, desk, organiser, tmp_path, system):
    t = opened(organiser, 4, chess960=True, system=system)
    play_on(t)
    draft(t)
    assert "Chess960 position" not in client.get(f"/t/{t.slug}/round/2/").text
    discard(t, organiser, 2)
    start(t, 2)
    drawn = load_crosstable(t).details.start_positions
    take_back(t, organiser, 2, confirmed=True)
    assert load_crosstable(t).details.start_positions == drawn[:1]
    start(t, 2)
    position = StartPosition(drawn[1])

    for page in ("round/2/", "projector/", "manage/print/boards/"):
        assert f"<b>{position.pieces}</b>" in desk.get(f"/t/{t.slug}/{page}").text
    assert client.get(f"/api/tournaments/{t.slug}/rounds/2/").json()["start_position"]["fen"] == position.fen
    table = load_crosstable(t)
    assert f'[Variant "Chess960"]\n[SetUp "1"]\n[FEN "{position.fen}"]\n' in write_pgn(table, [2])
    (tmp_path / "event.pgn").write_text(write_pgn(table))
    assert read_tournament(tmp_path / "event.pgn").table.rounds_paired == 2
    (tmp_path / "event.trf").write_text(complete_trf(t, table))
    again = store_tournament(read_tournament(tmp_path / "event.trf").table, organiser)
    assert (again.chess960, tuple(again.start_positions)) == (True, drawn)


@pytest.mark.parametrize("replace", [False, True])
def test_a_round_that_is_published_ahead_shows_its_position_once_it_is_played(desk, organiser, replace):
    t = opened(organiser, 4, chess960=True, system="round-robin", rated_on="")
    start(t, 1)
    publish_schedule(t, organiser, confirmed=True)
    drawn, table = t.start_positions, load_crosstable(t)
    assert "Chess960 position" not in desk.get(f"/t/{t.slug}/round/2/").text
    assert "start_position" not in desk.get(f"/api/tournaments/{t.slug}/rounds/2/").json()
    assert "FEN" not in write_pgn(table, [2])
    in_file = read_tournament(complete_trf(t, table).encode()).table
    assert in_file.details.start_positions == (drawn[0],)

    if not replace:
        t.delete()
    t = import_tournament(in_file, organiser, None, replace, rated_on="")
    assert len(t.start_positions) == 3
    assert t.start_positions == drawn or not replace
    for board in (1, 2):
        enter_on(t, organiser, 1, board, Result.DRAW)
    assert f"<b>{StartPosition(t.start_positions[1]).pieces}</b>" in desk.get(f"/t/{t.slug}/round/2/").text


def test_no_position_is_made_up_for_a_round_that_was_played_elsewhere(organiser):
    t = opened(organiser, 6, chess960=True)
    play_on(t, 2)
    table = load_crosstable(t)
    t.delete()
    t = import_tournament(table._replace(details=table.details._replace(start_positions=(7,))), organiser, None)
    start(t, 3)
    table = read_tournament(complete_trf(t, load_crosstable(t)).encode()).table
    assert ["FEN" in write_pgn(table, [number]) for number in (1, 2, 3)] == [True, False, True]


def test_a_classical_event_says_nothing_of_positions(client, organiser):
    t = opened(organiser, 4)
    start(t, 1)
    assert "Chess960" not in client.get(f"/t/{t.slug}/round/1/").text + write_pgn(load_crosstable(t))
