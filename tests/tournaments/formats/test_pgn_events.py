"""PGN files that hold more than one event, or seem to."""

import pytest

from tests.generator import generate
from tests.samples import game
from tournaments.formats.pgn.reader import read_pgn
from tournaments.formats.pgn.writer import write_pgn
from tournaments.formats.reading import SeveralEvents

QUAD = [(1, 1, 0, 3), (1, 2, 1, 2), (2, 1, 3, 2), (2, 2, 0, 1), (3, 1, 1, 3), (3, 2, 2, 0)]
MASTERS, JUNIORS = ("Aho", "Berg", "Cruz", "Dahl"), ("Eng", "Fox", "Gill", "Holm")


def quad(names, event, rounds=3, **tags):
    return "".join(
        game(
            f"{round_}.{board}",
            names[white],
            names[black],
            Event=event.format(round=round_, board=board, white=names[white], black=names[black]),
            **tags,
        )
        for round_, board, white, black in QUAD[: 2 * rounds]
    )


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (quad(MASTERS, "Masters", 1) + quad(JUNIORS, "Juniors", 1), ["Masters", "Juniors"]),
        (quad(MASTERS, "Group 1") + quad(JUNIORS, "Group 2"), ["Group 1", "Group 2"]),
        (quad(MASTERS, "Rapid") + quad(MASTERS[::-1], "Blitz"), ["Rapid", "Blitz"]),
        (quad(MASTERS, "Open") + quad(("Aho", *JUNIORS[1:]), "Blitz"), ["Open", "Blitz"]),
        (quad(MASTERS, "Cup", 1, Section="A") + quad(JUNIORS, "Cup", 1, Section="B"), ["Cup A", "Cup B"]),
        (quad(MASTERS, "Cup") + quad(JUNIORS, "Cup"), ["Cup (Aho – Dahl)", "Cup (Eng – Holm)"]),
        (quad(MASTERS, "A, round {round}") + quad(JUNIORS, "B, round {round}"), ["A", "B"]),
        (quad(MASTERS, "Gold: {white} - {black}") + quad(JUNIORS, "Silver: {white} - {black}"), ["Gold", "Silver"]),
        (
            quad(MASTERS, "Cup", EventDate="2025.03.01") + quad(MASTERS[::-1], "Cup", EventDate="2026.03.01"),
            ["Cup (2025.03.01, Aho – Dahl)", "Cup (2026.03.01, Dahl – Aho)"],
        ),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_each_event_is_named_and_can_be_chosen(text, names):
    with pytest.raises(SeveralEvents, match="Choose one with --event") as several:
        read_pgn(text)
    assert [(event.name, event.players) for event in several.value.events] == [(name, 4) for name in names]
    for name in names:
        table = read_pgn(text, name.upper()).table
        assert (table.details.name, len(table.players)) == (name, 4)


@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize(
    ("event", "name"),
    [
        ("Round {round}: {white} - {black}", ""),
        ("{white} vs {black}", ""),
        ("Game {round}{board}", ""),
        ("Spring Cup: {white} – {black}", "Spring Cup"),
        ("Spring Cup | Round {round}, Board {board}", "Spring Cup"),
        ("Spring Cup R{round}.{board}", "Spring Cup"),
    ],
)
def test_tags_that_name_the_game_or_the_round_are_no_events(event, name, rounds):
    table, warnings, *_ = read_pgn(quad(MASTERS, event, rounds))
    assert (table.details.name, len(table.players), table.rounds_paired, warnings) == (name, 4, rounds, ())


def test_a_name_spelt_two_ways_is_one_event_with_a_warning():
    table, [warning], *_ = read_pgn(quad(MASTERS, "Club Championship").replace("Club Championship", "Club Ch", 1))
    assert (table.details.name, table.rounds) == ("Club Championship", 3)
    assert "taken as one: Club Ch, Club Championship" in str(warning)


def test_a_wrong_name_is_refused_and_all_takes_every_game():
    text = quad(MASTERS, "Masters") + quad(JUNIORS, "Juniors")
    for wrong in ("Seniors", "rs"):
        with pytest.raises(SeveralEvents, match="does not name one of the file's events: “Masters”, “Juniors”"):
            read_pgn(text, wrong)
    assert len(read_pgn(text, "all").table.players) == 8


def test_a_fault_in_another_event_does_not_matter():
    assert read_pgn(quad(MASTERS, "Masters") + game(1, "Eng", "?", "2-0", Event="Simul"), "Masters").table.rounds == 3


@pytest.mark.parametrize("seed", range(12))
def test_a_swiss_is_never_split_however_its_players_fall_into_groups(seed):
    table = generate(seed, 8 + 4 * (seed % 3), 5, draws=0, late=0, byes=0, withdrawals=0)
    for rounds in range(1, 6):
        assert len(read_pgn(write_pgn(table.after(rounds))).table.players) == len(table.players)
