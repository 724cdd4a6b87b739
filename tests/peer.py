"""gacrux, the checker of FIDE's Technical Commission, used through its command line as a second opinion."""

import contextlib
import io
import runpy
import tempfile
from pathlib import Path
from unittest import mock

from tournaments.formats.trf import write_trf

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
            runpy.run_module(MODULE, run_name="__main__")
        return answer.read_text()


def gacrux_pairs(table, *options):
    return read_pairs(gacrux_output(table, *options))
