from collections import Counter

import pytest

from tests.peer import assert_gacrux_accepts
from tournaments.formats.trf import read_trf
from tournaments.rules.crosstable import Outcome, Result
from tournaments.rules.generator.luck import Luck
from tournaments.rules.generator.settings import Settings
from tournaments.site import cli
from tournaments.site.commands.generate import SYSTEMS

CALM = "--half-byes 0 --zero-byes 0 --full-byes 0 --forfeits 0 --odd-results 0"


@pytest.fixture
def generate(capsys):
    def run(arguments):
        status = cli.run(["generate", *arguments.split()])
        output, errors = capsys.readouterr()
        assert (status, errors) == (0, "")
        return output

    return run


def outcomes(text):
    return Counter(turn.outcome for player in read_trf(text).table.players.values() for turn in player.turns)


def test_unset_settings_and_the_seed_are_random_and_the_file_says_how_to_repeat_it(generate):
    first, second = generate("--rounds 3"), generate("--rounds 3")
    assert first != second
    assert generate(first.partition("arpad generate")[2]) == first
    assert generate(f"--rounds 3 --seed {read_trf(first).table.details.name.split()[1]}") == first


@pytest.mark.parametrize("system", SYSTEMS)
def test_generated_files_verify_in_every_system(generate, system, tmp_path, capsys):
    size = "--teams" if system.startswith("team") else "--players"
    generate(f"--system {system} {size} 7 --seed 1 --count 3 --output {tmp_path}")
    files = sorted(tmp_path.iterdir())
    assert [file.name for file in files] == ["1.trf", "2.trf", "3.trf"]
    assert cli.run(["verify", *map(str, files)]) == 0
    assert "Line" not in capsys.readouterr().err
    text = files[0].read_bytes().decode()
    assert generate(text.partition("arpad generate")[2]) == text


@pytest.mark.parametrize("seed", range(3))
def test_gacrux_accepts_the_generators_pairings_and_ranks(generate, seed):
    assert_gacrux_accepts(generate(f"--players 12 --seed {seed}"))


def test_the_generator_heeds_each_setting(generate):
    text = generate(f"--seed 1 --ratings 1800,2400,2000,2100,1500,1900 --rounds 3 --baku --tiebreaks SB,ARO {CALM}")
    table = read_trf(text).table
    assert [player.rating for player in table.players.values()] == [2400, 2100, 2000, 1900, 1800, 1500]
    assert (table.rounds, table.rounds_paired, table.tiebreaks) == (3, 3, ("SB", "ARO"))
    assert [player.virtual_points for player in table.players.values()] == [(10, 5)] * 4 + [()] * 2
    assert outcomes(text).keys() <= {Outcome.WIN, Outcome.DRAW, Outcome.LOSS}

    table = read_trf(generate("--seed 1 --players 30 --rounds 1 --rating-range 2000-2010 --scoring 3,1,0")).table
    assert {player.rating for player in table.players.values()} <= set(range(2000, 2011))
    assert table.scoring[:4] == (30, 10, 0, 30)

    table = read_trf(generate("--seed 1 --teams 6 --boards 3 --reserves 2 --option primary=gp")).table
    assert (len(table.players), table.format.team_rules.boards, table.format.team_rules.primary) == (30, 3, "gp")


@pytest.mark.parametrize(
    ("option", "outcome"),
    [("half-byes", "H"), ("zero-byes", "Z"), ("full-byes", "F"), ("forfeits", "+-")],
)
def test_each_mishap_comes_as_often_as_asked(generate, option, outcome):
    counts = outcomes(generate(f"--seed 1 --players 400 --rounds 1 {CALM} --{option} 30"))
    assert 90 < sum(counts.pop(each) for each in outcome) < 150
    assert counts.keys() <= set("1=0U")


@pytest.mark.parametrize("asked", ["--forfeits 100", "--odd-results 99"])
def test_chance_adds_no_more_than_the_asked_chances_leave(generate, asked):
    for seed in range(4):
        assert generate(f"--players 12 --rounds 1 --seed {seed} {asked}")


def test_odd_results_are_those_of_the_checklist(generate):
    table = read_trf(generate(f"--seed 1 --players 60 --rounds 1 {CALM} --odd-results 100")).table
    assert {game.result for game in table.games(1)} == {Result.HALF_ZERO, Result.ZERO_HALF, Result.ZERO_ZERO}


@pytest.mark.parametrize(("gap", "expected"), [(0, 0.5), (100, 0.64), (-200, 0.24), (400, 0.92), (800, 1)])
@pytest.mark.parametrize("draws", [0, 0.6])
def test_generated_results_follow_the_rating_table(gap, expected, draws):
    luck = Luck(1, Settings(2, 1, draws=draws))
    counts = Counter(luck.result(2000 + gap, 2000) for _ in range(4000))
    assert (counts[Result.WHITE_WINS] + counts[Result.DRAW] / 2) / 4000 == pytest.approx(expected, abs=0.02)


def test_a_tight_field_is_played_again_until_every_round_is_paired(generate):
    for seed in range(4):
        assert read_trf(generate(f"--seed {seed} --players 6 --rounds 5")).table.rounds_paired == 5


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("--players 0", 2, "from 2 to 9999"),
        ("--players 10000", 2, "from 2 to 9999"),
        ("--teams 300 --boards 40 --reserves 0", 2, "from 2 to 249"),
        ("--rounds 0", 2, "from 1 to 99"),
        ("--players 6 --rounds 6", 2, "run out of opponents after round 5"),
        ("--system round-robin --players 6 --rounds 4", 2, "at 5"),
        ("--system round-robin --tiebreaks BH", 2, "cannot be used in a round robin"),
        ("--system round-robin --half-byes 5", 2, "--half-byes does not go"),
        ("--system team-swiss --players 8", 2, "goes with --teams"),
        ("--players 3 --ratings 2000,1900", 2, "as many ratings"),
        ("--rating-range 1000-4000", 2, "from 1 to 3500"),
        ("--baku --scoring 3,1,0", 2, "two draws"),
        ("--half-byes 60 --zero-byes 60", 2, "100 per cent"),
        ("--teams 6 --option primary=x", 2, "takes mp, gp"),
        ("--count 2", 2, "a folder"),
        ("--players 4 --rounds 2 --zero-byes 100 --half-byes 0 --full-byes 0", 1, "no legal pairing"),
    ],
)
def test_what_cannot_be_generated_is_refused_in_one_line(capsys, arguments, status, words):
    assert cli.run(["generate", *arguments.split()]) == status
    output, errors = capsys.readouterr()
    assert (output, errors.count("\n")) == ("", 1)
    assert words in errors
