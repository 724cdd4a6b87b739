import pytest

from tests.generator import generate
from tournaments.formats.pgn.reader import read_pgn
from tournaments.formats.pgn.writer import write_pgn

NAMES = ["Li, Wei", "Wei, Li", "Wei Li", "Michal Horak", "Michael Horak", "John Smith", "John Smith", "Müller, Jo"]


def game(round_number, white, black, **more):
    tags = {"Round": round_number, "White": white, "Black": black, "Result": "1-0", **more}
    return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + "\n1-0\n\n"


def opponents(table):
    players = table.players
    return sorted((one.name, [players[turn.opponent].name for turn in one.turns]) for one in players.values())


def test_an_event_of_namesakes_comes_back_from_its_own_file():
    table = generate(1, 8, 3)
    players = {n: player._replace(name=NAMES[n - 1], rating=0, fide_id=0) for n, player in table.players.items()}
    table = table._replace(players=players)
    assert opponents(read_pgn(write_pgn(table)).table) == opponents(table)


@pytest.mark.parametrize(
    ("one", "other", "people", "warned"),
    [("Li, Wei", "Wei, Li", 2, True), ("Michal Ek", "Michael Ek", 2, True), ("Müller, Jo", "Jo Mueller", 1, False)],
)
def test_only_one_name_is_one_player(one, other, people, warned):
    reading = read_pgn(game(1, one, "Berg, Anna") + game(2, "Berg, Anna", other))
    assert len(reading.table.players) == people + 1
    assert any("taken as two people" in str(warning) for warning in reading.warnings) == warned


def test_a_name_with_two_ratings_in_one_round_is_two_people():
    text = game(1, "John Smith", "A", WhiteElo=1500) + game(1, "John Smith", "B", WhiteElo=1900)
    table = read_pgn(text + game(2, "John Smith", "B", WhiteElo=1500) + game(2, "John Smith", "A", WhiteElo=1900)).table
    assert opponents(table)[2:] == [("John Smith", ["A", "B"]), ("John Smith", ["B", "A"])]
