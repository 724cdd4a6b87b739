import re

import pytest

from tests.cup_generator import generate_cup
from tests.factories import field
from tests.generator import generate, with_round
from tests.team_generator import generate_teams
from tournaments.actions.exporting import rating_report
from tournaments.formats.trf import write_trf
from tournaments.formats.trf.notes import write_notes
from tournaments.rules.crosstable import Outcome, Result
from tournaments.rules.format import BY_HAND, DOUBLE_ROUND_ROBIN, DOUBLE_SWISS, KEIZER, ROUND_ROBIN
from tournaments.rules.pairing import Pairing, pair_round
from tournaments.rules.standings import rank
from tournaments.rules.teams.rules import Score, TeamRules
from tournaments.site import cli


@pytest.fixture
def verify(tmp_path, capsys):
    def run(text):
        (tmp_path / "in.trf").write_bytes(text.encode())
        return cli.run(["verify", str(tmp_path / "in.trf")]), *capsys.readouterr()

    return run


def small(ranks, record="202 BPG"):
    """1 and 5 have won with White, and 6 with Black. 3 has lost with White, and 2 and 4 with Black."""
    table = field(6)
    assert pair_round(table).boards == ((1, 4), (5, 2), (3, 6))
    table = with_round(table, pair_round(table), [Result.WHITE_WINS, Result.WHITE_WINS, Result.BLACK_WINS])
    return re.sub("202 [^\r]*", record, write_trf(table, dict(enumerate(ranks, 1))))


def changed(table, number, **changes):
    return table._replace(players=table.players | {number: table.players[number]._replace(**changes)})


@pytest.mark.parametrize(
    "ranks",
    [(2, 4, 6, 4, 2, 1), (3, 4, 6, 5, 2, 1), (2, 5, 6, 4, 3, 1), (2, 3, 4, 3, 2, 1), (1, 2, 3, 4, 5, 6), (0,) * 6],
    ids=["shared", "in one order", "in another", "without gaps", "start order", "blank"],
)
def test_ranks_that_fit_the_list_or_say_nothing_are_no_fault(verify, ranks):
    assert verify(small(ranks))[::2] == (0, "")


@pytest.mark.parametrize(
    ("ranks", "words"),
    [
        ((1, 4, 6, 4, 3, 2), "rank 2 to no. 6 and rank 1 to no. 1, but no. 6 is ahead on BPG (1 against 0)"),
        ((2, 3, 6, 5, 4, 1), "rank 4 to no. 5 and rank 3 to no. 2, but no. 5 is ahead on PTS (1 against 0)"),
        ((2, 3, 6, 5, 3, 1), "rank 3 to no. 5 and rank 3 to no. 2, but no. 5 is ahead on PTS (1 against 0)"),
    ],
)
def test_verify_reports_ranks_that_break_the_files_list(verify, ranks, words):
    status, output, _ = verify(small(ranks))
    assert (status, output.split(".trf: ")[1:]) == (1, [f"ranks differ: the file gives {words}\n"])
    assert verify(small(ranks, "212 PTS,BPG"))[0] == 1
    assert verify(small(ranks, ""))[0] == verify(small(ranks, "212 PTS"))[0] == 0


def test_a_rank_that_is_shared_on_equal_points_is_only_remarked_on(verify):
    status, _, errors = verify(small((1, 4, 4, 4, 1, 1)))
    assert status == 0
    assert "share a rank" in errors


@pytest.mark.parametrize("code", ["OTHER_LOTS", "NONSENSE", "OTHER_TYPED"])
def test_the_list_is_followed_up_to_what_cannot_be_worked_out(verify, code):
    wrong_on_colour = (1, 4, 6, 4, 3, 2)
    status, _, errors = verify(small(wrong_on_colour, f"202 {code},BPG"))
    assert status == 0
    assert "checked only up to" in errors
    assert verify(small(wrong_on_colour, f"202 BPG,{code}"))[0] == 1


def test_ranks_are_read_beside_a_name_padded_by_bytes_and_under_the_order_of_lines(verify):
    text = small((1, 4, 6, 4, 3, 2))
    line = next(each for each in text.splitlines() if each.startswith("001    6"))
    assert verify(text.replace(line, f"{line[:14]}Øø{line[18:]}"))[0] == 1
    for old, new in (("001    5", "001   70"), ("   5 b", "  70 b"), ("001    6", "001   60"), ("   6 w", "  60 w")):
        text = text.replace(old, new)
    assert "no. 60 is ahead on BPG" in verify(text + "XXC rank\n")[1]


@pytest.mark.parametrize("primary", Score)
def test_verify_checks_the_ranks_of_teams(verify, primary):
    table = generate_teams(1, 8, 4, rules=TeamRules(primary=primary))
    ranks = {each.player.number: each.rank for each in rank(table.competitors)}
    assert verify(write_trf(table, ranks))[::2] == (0, "")
    first, second, *_ = ranks
    status, output, _ = verify(write_trf(table, ranks | {first: 2, second: 1}))
    assert status == 1
    assert f"no. {first} is ahead on" in output


def in_progress():
    table = generate(1, 12, 5, played=3)
    due = pair_round(table)
    return with_round(table, due, [Result.BLACK_WINS, Result.PENDING] * 3)


@pytest.mark.parametrize("after", [3, 4])
def test_during_a_round_the_ranks_may_be_those_before_it_or_those_so_far(verify, after):
    table = in_progress()
    assert verify(write_trf(table, {each.player.number: each.rank for each in rank(table, after=after)}))[0] == 0


def played_off():
    table = generate(1, 12, 3)
    for place, standing in enumerate(reversed(rank(table).level_on_points()[0]), 1):
        table = changed(table, standing.player.number, play_off_on_points=place)
    return table


def corrected_for_rating():
    table = generate(1, 12, 3, draws=0, forfeits=0)
    winner = rank(table)[0].player.number
    for number, outcome in ((winner, Outcome.LOSS), (table.players[winner].turns[-1].opponent, Outcome.WIN)):
        *earlier, last = table.players[number].turns
        table = changed(table, number, turns=(*earlier, last._replace(rated_as=outcome)))
    return table


def with_typed_values():
    table = generate(1, 12, 3)._replace(tiebreaks=("TYPED", "BH"))
    return table._replace(players={n: each._replace(typed_tiebreak=n) for n, each in table.players.items()})


def struck_out():
    table = generate(1, 8, 7, format=ROUND_ROBIN, forfeits=0.4)
    return changed(
        table, min(table.players.values(), key=lambda p: sum(t.played for t in p.turns)).number, struck_out=True
    )


OWN_REPORTS = {
    "Swiss": lambda: generate(1, 15, 5, byes=0.1, forfeits=0.1),
    "before round 1": lambda: generate(1, 8, 5, played=0),
    "during a round": in_progress,
    "double round robin": lambda: generate(1, 5, 10, format=DOUBLE_ROUND_ROBIN),
    "two games a match": lambda: generate(1, 6, 5, format=ROUND_ROBIN.with_options(games=2)),
    "double Swiss": lambda: generate(1, 11, 4, format=DOUBLE_SWISS),
    "Keizer": lambda: generate(1, 9, 5, format=KEIZER, byes=0.2),
    "knockout": lambda: generate_cup(1, 11),
    "team Swiss": lambda: generate_teams(1, 9, 4),
    "team round robin": lambda: generate_teams(1, 5, 5, code="team-round-robin"),
    "play-off": played_off,
    "corrected for rating": corrected_for_rating,
    "typed values": with_typed_values,
    "unrated": lambda: generate(1, 14, 4, unrated=0.3, tiebreaks=("ARO", "BH"))._replace(unrated_rating=1400),
    "expelled": lambda: changed(generate(1, 12, 4, tiebreaks=("DE", "BH")), 1, expelled=True),
    "struck out": struck_out,
}


@pytest.mark.parametrize("name", OWN_REPORTS)
def test_arpads_own_ranks_pass_with_and_without_its_notes(verify, name):
    table = OWN_REPORTS[name]()
    report = rating_report(table)
    assert "ranks differ" not in verify(report)[1]
    assert verify(report + write_notes(table, "standard", "fide"))[::2] == (0, "")


def by_hand(*rounds, format=BY_HAND, ranks=None):
    table = field(6)._replace(format=format, tiebreaks=("BPG",))
    for boards in rounds:
        table = with_round(table, Pairing.with_byes(boards, []), [Result.WHITE_WINS] * 3)
    return write_trf(table, ranks)


@pytest.mark.parametrize("format", [BY_HAND, ROUND_ROBIN.paired_by_hand()])
def test_an_event_paired_by_hand_is_checked_for_repeats_colours_and_ranks(verify, format):
    first, second = ((1, 2), (3, 4), (5, 6)), ((1, 4), (6, 3), (2, 5))
    status, output, errors = verify(by_hand(first, second, format=format))
    assert (status, "no differences" in output) == (0, True)
    assert "checked only for repeats" in errors

    status, output, _errors = verify(by_hand(first, second, ((1, 2), (3, 5), (4, 6)), format=format))
    assert status == 1
    assert "round 3 breaks a rule: Player0001, Pat and Player0002, Pat already played in round 1" in output
    assert "round 3 breaks a rule: Player0001, Pat would have the same colour three times running" in output

    status, output, _errors = verify(by_hand(first, format=format, ranks={n: 7 - n for n in range(1, 7)}))
    assert (status, "ranks differ" in output) == (1, True)
