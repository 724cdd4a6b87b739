"""Nearly all the time of `arpad pair` goes into importing, so it may load only what it needs."""

import subprocess
import sys

import pytest

from tests.generator import generate
from tests.sites import ROOT
from tests.team_generator import generate_teams
from tournaments.formats.trf import write_trf

LIST_MODULES = """
import sys, charset_normalizer
before = set(sys.modules)
from tournaments.site.cli import run
status = run(["pair", sys.argv[1]])
print(*sys.modules.keys() - before, file=sys.stderr)
sys.exit(status)
"""
OUR_PACKAGES = ("players", "ratings", "tournaments")
# With those that they load in turn. Python versions differ in which of them charset_normalizer has loaded already.
STANDARD_LIBRARY = {
    "collections",
    "contextlib",
    "datetime",
    "enum",
    "functools",
    "gc",
    "heapq",
    "importlib",
    "math",
    "typing",
    "unicodedata",
    "bisect",
    "encodings",
    "itertools",
    "operator",
}
NEEDED = {
    "players": "",
    "players.formats": "dates facts",
    "players.rules": "names people",
    "players.shared": "languages messages refusals",
    "players.shared.files": "text",
    "ratings": "",
    "ratings.rules": "tables",
    "tournaments": "",
    "tournaments.formats": "files people reading round_robins warnings",
    "tournaments.formats.teams": "boards event meetings source",
    "tournaments.formats.trf": "games header national player_lines points reader records requests scoring",
    "tournaments.formats.trf.teams": "points reader records",
    "tournaments.rules": "crosstable format game_by_game matches options",
    "tournaments.rules.knockout": "options",
    "tournaments.rules.pairing": "acceleration colours deadlock engine history initial_colour order result",
    "tournaments.rules.pairing.dutch": "bracket criteria engine exchange participants round sequence",
    "tournaments.rules.pairing.matching": "candidates cheapest largest sets",
    "tournaments.rules.pairing.upfloat": "bracket colours competitors engine history round teams upfloaters",
    "tournaments.rules.structures": "round_robin structure swiss teams",
    "tournaments.rules.teams": "options projection rules teams",
    "tournaments.site": "cli",
    "tournaments.site.commands": "options pair",
}


def loaded_by_pair(table, folder):
    file = folder / "round.trf"
    file.write_text(write_trf(table), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-c", LIST_MODULES, file], cwd=ROOT, capture_output=True, text=True, check=True
    )
    return set(done.stderr.splitlines()[-1].split())


@pytest.mark.parametrize("make", [generate, generate_teams])
def test_pair_loads_only_what_it_needs(make, tmp_path):
    """Import anything else inside the function that uses it."""
    loaded = loaded_by_pair(make(1, 10, 5, played=2), tmp_path)
    ours = {name for name in loaded if name.startswith(OUR_PACKAGES)}
    allowed = {f"{package}.{name}" for package, names in NEEDED.items() for name in names.split()}
    assert "tournaments.formats.trf.reader" in ours
    assert ours - allowed - NEEDED.keys() == set()
    assert {name.partition(".")[0] for name in loaded - ours if not name.startswith("_")} - STANDARD_LIBRARY == set()
