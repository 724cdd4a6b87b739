"""gacrux, the checker of FIDE's Technical Commission, used through its command line as a second opinion."""

import contextlib
import io
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path
from unittest import mock

from tournaments.formats.trf import read_trf, write_trf
from tournaments.rules.pairing import NoLegalPairing, pair_round
from tournaments.rules.pairing.replay import as_played, before, same_games

MODULE = "gacrux.pairingchecker"


def pairing_arguments(path, table):
    """The round is named because gacrux would otherwise overlook a last round in which every game was forfeited."""
    return ["-i", str(path), "-p", "-n", str(table.rounds_paired + 1), "-dT"]


def read_pairs(output):
    """The pairs that an engine printed, the bye as (n, 0); None if it printed anything else."""
    lines = [line.split() for line in output.strip().splitlines()]
    if not lines or lines[0] != [str(len(lines) - 1)]:
        return None
    return [(int(white), int(black)) for white, black in lines[1:]]


def gacrux_output(table, *options):
    """What gacrux prints when asked to pair the next round. It runs in this process, which saves its start-up."""
    with tempfile.TemporaryDirectory() as folder:
        path, answer = Path(folder, "in.trf"), Path(folder, "out.txt")
        path.write_bytes(write_trf(table).encode())
        argv = [MODULE, *pairing_arguments(path, table), "-o", str(answer), *options]
        with mock.patch("sys.argv", argv), contextlib.suppress(SystemExit), contextlib.redirect_stdout(io.StringIO()):
            import_module(MODULE).pairingchecker().common_main()
        return answer.read_text()


def gacrux_pairs(table, *options):
    return read_pairs(gacrux_output(table, *options))


def gacrux_result(checker, text, *options):
    """What "pairingchecker" or "tiebreakchecker" works out for a TRF, before it is put into words."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "in.trf")
        path.write_bytes(text.encode())
        program = getattr(import_module(f"gacrux.{checker}"), checker)()
        program.write_output_file = program.write_error_file = lambda: None
        with mock.patch("sys.argv", [checker, "-i", str(path), *options]):
            program.common_main()
    assert not program.exit, program.resultjson["status"]
    return program.chessfile.result


def gacrux_rounds(text, last, *options):
    """How gacrux pairs each round up to this one, as sets of pairs. It is spared analysing the file's own pairs."""
    rounds = gacrux_result("pairingchecker", text, "-c", "-p", *options)["roundpairing"]
    pairs = {each["round"]: set(each["pairs"]) for each in rounds}
    for number in range(len(pairs) + 1, last + 1):  # It overlooks last rounds in which no game was played.
        pairs[number] = set(gacrux_result("pairingchecker", text, "-p", "-n", str(number), *options)["pairs"])
    return pairs


def gacrux_tournament(seed, *options):
    """A TRF from gacrux's generator."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "out.trf")
        generator = import_module("gacrux.tournamentgenerator").tournamentgenerator()
        with mock.patch("sys.argv", ["generator", "-g", str(seed), "1", "-o", str(path), *options]):
            generator.read_command_line()
        try:
            generator.process_tournaments()
        except import_module("gacrux.gacruxexeptions").GacruxNoLegalPairing as error:
            raise NoLegalPairing(str(error)) from error
        return path.read_text()


def gacrux_check(checker, text, *options):
    """What "pairingchecker" or "tiebreakchecker" says of a TRF. It ends in "Check: True" if it agrees."""
    with tempfile.TemporaryDirectory() as folder:
        path, answer = Path(folder, "in.trf"), Path(folder, "out.txt")
        path.write_bytes(text.encode())
        argv = [checker, "-i", str(path), "-o", str(answer), "-c", "-dT", *options]
        with mock.patch("sys.argv", argv), contextlib.suppress(SystemExit), contextlib.redirect_stdout(io.StringIO()):
            getattr(import_module(f"gacrux.{checker}"), checker)().common_main()
        return answer.read_text().rstrip()


@cache
def assert_gacrux_accepts(text):
    """Both checkers read this TRF of Arpad's, and agree with it wherever they know the rules that it follows."""
    table = read_trf(text).table
    if table.match_rules.several_games:  # gacrux takes each game for a round, so its tie-breaks differ.
        assert gacrux_check("tiebreakchecker", text, "-n", str(table.rounds_paired)).endswith(("True", "False"))
        return
    last, players = table.rounds_paired, table.players.values()
    # Unless it is told the round, gacrux ranks a running event as if nobody had come to the remaining rounds.
    ranks = gacrux_check("tiebreakchecker", text, "-n", str(last), "-u", str(table.unrated_rating))
    by_arbiter = any(p.play_off or p.struck_out or p.adjustments or any(t.rated_as for t in p.turns) for p in players)
    by_arbiter |= bool(table.structure.tally(table).heading)  # gacrux ranks by points alone.
    assert ranks.endswith(("Check: True", "Check: False") if by_arbiter else "Check: True"), text + ranks

    pairs = gacrux_check("pairingchecker", text, "-n", str(last))
    if "\n192 CUSTOM" in text:
        assert "Method 'custom' not implemented" in pairs, text + pairs
        return
    # An arbiter may have changed the round. gacrux also expects a round robin's free round to be written as a bye.
    played, by_rule = as_played(table, last), False
    # It pairs neither a third cycle nor a field of two.
    beyond_it = len(players) % 2 or len(players) == 2 or table.structure.meetings > 2
    if not (table.structure.all_play_all and beyond_it):
        with contextlib.suppress(NoLegalPairing):
            # gacrux pairs on the results as they stand now, also where one was corrected after the pairing.
            by_rule = same_games(played, pair_round(before(table._replace(paired_on={}), last)))
    assert pairs.endswith("Check: True" if by_rule else ("Check: True", "Check: False")), text + pairs
