import zipfile

import pytest

from tests.factories import field
from tests.generator import generate, with_round
from tests.peer import gacrux_pairs
from tests.reference import DATA, needs_reference_data
from tests.tournaments.rules.pairing.handbook import Handbook, exchanges
from tests.varied import SORTS, our_pairs, positions, sort_of, varied, with_colours_swapped
from tournaments.formats.files import read_tournament
from tournaments.rules.crosstable import MAX_PLAYERS, Colour, Outcome, Result, Separation
from tournaments.rules.pairing import NoLegalPairing, Pairing, pair_round
from tournaments.rules.pairing.replay import as_played, before, same_games


def differing_rounds(table):
    rounds = range(1, table.rounds_paired + 1)
    return [n for n in rounds if not same_games(pair_round(before(table, n)), as_played(table, n))]


def absent(table, *numbers):
    bye = ((table.rounds_paired + 1, Outcome.ZERO_BYE),)
    return table._replace(players=table.players | {n: table.players[n]._replace(byes_ahead=bye) for n in numbers})


def apart(table, *groups):
    return table._replace(separations=tuple(Separation(frozenset(group)) for group in groups))


def test_round_one_sets_the_upper_half_against_the_lower():
    assert pair_round(field(7)._replace(initial_colour=Colour.BLACK))[:2] == (((4, 1), (2, 5), (6, 3)), 7)


def test_players_never_yet_paired_do_not_count_for_the_initial_colour():
    assert pair_round(absent(field(10), 1, 3)).boards == ((2, 7), (8, 4), (5, 9), (10, 6))


def test_a_game_without_a_result_is_paired_as_a_draw():
    table = generate(1, 20, 5, played=2)
    pairing = pair_round(table)
    others = [Result.WHITE_WINS] * (len(pairing.boards) - 1)
    waiting, drawn = (with_round(table, pairing, [result, *others]) for result in (Result.PENDING, Result.DRAW))
    assert pair_round(waiting) == pair_round(drawn)


def test_a_forfeited_game_may_be_paired_again():
    table = with_round(field(2), Pairing(((1, 2),)), [Result.WHITE_WINS_BY_FORFEIT])
    assert pair_round(table).boards == ((1, 2),)


def test_a_penalty_moves_a_player_to_another_scoregroup():
    table = with_round(field(8), pair_round(field(8)), [Result.DRAW] * 4)
    table.players[1] = table.players[1]._replace(adjustments=((1, -5),))
    assert pair_round(table).brackets[-1].residents == (1,)


def test_the_enumeration_takes_exchanges_in_the_handbooks_order():
    swaps = [(*{1, 2, 3} - {*s1}, *{*s1} - {1, 2, 3}) for s1, _ in exchanges((1, 2, 3), (4, 5, 6))]
    assert swaps[:10] == [(), (3, 4), (3, 5), (2, 4), (3, 6), (2, 5), (1, 4), (2, 6), (1, 5), (1, 6)]


def test_small_fields_are_paired_as_by_enumeration():
    for seed in range(100):
        for table in positions(varied(seed, most_players=8)):
            assert our_pairs(table) == Handbook(table).pairs(), (seed, table.rounds_paired + 1)


@pytest.mark.parametrize("seed", [1, 34, 154, 155, 226, 239])
def test_colour_differences_made_by_hand_count_as_the_handbook_words_it(seed):
    table = with_colours_swapped(seed)
    assert our_pairs(table) == Handbook(table).pairs() != set(gacrux_pairs(table))


@pytest.mark.parametrize("seed", range(2 * len(SORTS)), ids=sort_of)
def test_gacrux_agrees(seed):
    for table in positions(varied(seed, most_players=30)):
        assert our_pairs(table) == set(gacrux_pairs(table)), f"round {table.rounds_paired + 1}"


def test_gacrux_agrees_on_an_exchange_far_from_the_middle():
    # Player 2 can only meet player 3, so both stay in the upper half until 3 is exchanged.
    table = apart(
        field(40)._replace(initial_colour=Colour.WHITE), *({2, other} for other in range(1, 41) if other not in (2, 3))
    )
    assert our_pairs(table) == set(gacrux_pairs(table))


def test_the_largest_field_is_paired():
    table = generate(1, MAX_PLAYERS, 9, played=1, byes=0, withdrawals=0, forfeits=0)
    assert table.players[1].turns[0].opponent == 5000
    pairing = pair_round(table)
    assert sorted([pairing.bye, *(number for board in pairing.boards for number in board)]) == list(table.players)
    assert all(table.players[white].turns[0].opponent != black for white, black in pairing.boards)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (absent(field(3), 1, 2, 3), "fewer than two players"),
        (absent(field(3), 1, 2), "fewer than two players"),
        (generate(1, 4, 4, forfeits=0, byes=0, withdrawals=0), "may not meet twice"),
        (generate(1, 3, 4, forfeits=0, byes=0, withdrawals=0), "everyone has already had a bye"),
        (apart(field(4), {1, 2, 3}), "cannot meet each other: Player0001.*opponents: Player0004, Pat.*kept apart"),
        (apart(field(6), *({a, b} for a in (1, 2, 3) for b in (4, 5, 6))), "an odd number, and can meet only each"),
        (apart(field(5), {1, 2, 3, 4}), "only one can have the bye"),
    ],
)
def test_a_round_without_a_legal_pairing_says_why(table, words):
    with pytest.raises(NoLegalPairing, match=words):
        pair_round(table)


@needs_reference_data
def test_the_reference_tournaments_verify():
    with zipfile.ZipFile(DATA / "pairing" / "dutch-2026.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files |= {path.name: path.read_bytes() for path in (DATA / "pairing").glob("*.trf")}
    assert len(files) == 554
    assert [name for name, content in files.items() if differing_rounds(read_tournament(content).table)] == []


@needs_reference_data
@pytest.mark.parametrize("name", ["converted-arad-2026.trf", "converted-frome-open-2026.trf"])
def test_real_events_verify_after_their_first_round(name):
    assert differing_rounds(read_tournament(DATA / "real" / "trf" / name).table) == [1]
