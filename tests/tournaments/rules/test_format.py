import re
from pathlib import Path

import pytest

from tests.generator import generate
from tournaments.formats.trf.reader import read_trf
from tournaments.formats.trf.writer import write_trf
from tournaments.rules.format import RECIPES, ROUND_ROBIN, Format
from tournaments.rules.pairing.engine import Engine
from tournaments.rules.standings import rank
from tournaments.rules.structures.structure import Structure

ROOT = Path(__file__).parents[3]
OWN_MODULES = ("rules/format.py", "rules/structures/", "rules/pairing/", "migrations/")
CLASSES = "|".join(path.rsplit(".")[-1] for recipe in RECIPES.values() for path in (recipe.structure, recipe.engine))
COMPARES = r"(?:==|!=|is(?: not)?(?! None| not None)|(?:not )?in)\s"
ASKS_WHICH = re.compile(
    rf"\.(?:system|format|format\.code|structure|engine) {COMPARES}"
    rf"|{COMPARES}\(?(?:SWISS|BY_HAND|(?:DOUBLE_)?ROUND_ROBIN|\"(?:{'|'.join(RECIPES)})\")(?!\w)"
    rf"|isinstance\(.*\b(?:{CLASSES})\b"
)


@pytest.mark.parametrize(
    "line", ['if tournament.system != "by-hand"', "table.format is SWISS", "x == ROUND_ROBIN", "isinstance(e, Dutch)"]
)
def test_the_search_finds_a_comparison(line):
    assert ASKS_WHICH.search(line)


def test_no_code_outside_their_modules_asks_which_format_it_has():
    files = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("tournaments/**/*.py"), *ROOT.glob("ratings/**/*.py")]
    outside = [file for file in files if not any(own in file.as_posix() for own in OWN_MODULES)]
    lines = [f"{file.name}: {line.strip()}" for file in outside for line in file.read_text("utf-8").splitlines()]
    assert len(outside) > 200
    assert [line for line in lines if ASKS_WHICH.search(line)] == []


@pytest.mark.parametrize("code", RECIPES)
def test_every_format_answers_every_question(code):
    for part, kind in ((Format(code).structure, Structure), (Format(code).engine, Engine)):
        assert [name for name in kind.__annotations__ if not hasattr(part, name)] == []


def test_an_unknown_format_fails_loudly():
    with pytest.raises(KeyError, match="dubov"):
        _ = Format("dubov").engine


def test_a_round_robin_that_leaves_the_berger_table_ranks_as_a_round_robin():
    table = generate(3, 8, 7, played=4, format=ROUND_ROBIN, forfeits=0.3)
    backwards = table._replace(players={n: p._replace(turns=p.turns[::-1]) for n, p in table.players.items()})
    read = read_trf(write_trf(backwards)).table
    assert not read.engine.automatic
    assert [(s.player.number, s.rank) for s in rank(read)] == [(s.player.number, s.rank) for s in rank(table)]
