"""Damaged files give our own error or a sound crosstable, which every rule and writer then takes."""

import os
import random
import re

import pytest

from players.shared.refusals import BadFile
from tests.samples import SAMPLE
from tournaments.formats.files import read_tournament
from tournaments.formats.pgn.writer import write_pgn
from tournaments.formats.trf import read_trf, write_trf
from tournaments.formats.trf.notes import write_notes
from tournaments.rules.boards import boards_by_round
from tournaments.rules.crosstable import MAX_ROUNDS
from tournaments.rules.rating import file_rules, rate

TRIES = int(os.environ.get("ARPAD_FUZZ_TRIES", 700))
TABLE = read_trf(SAMPLE).table
RECORDS = f"""062 5
092 Round Robin
122 90+30
132 {"":87}26/05/01  26/05/02
162  W 3.0    D 1.0
202 BH/C1,SB
240 H   3    1    2
250       1.0   1   2    1    2
260   1   3    1    5
299          -0.5    1    1
299 H         0.2    3    1
XXA    3  1.0  0.5
XXS W=2 PAB=1
XXC rank
XXZ 4
### Arpad 1 {{"k": 20, "boards": [1, 2], "scored": {{"1": "0"}}, "name": "Åhlgren, Arvid"}}
### Arpad 3 {{"play_off": 1, "scored": {{"1": "1"}}, "club": "SK"}}
"""
FILES = {
    "plain": SAMPLE,
    "records": SAMPLE.replace("192 FIDE_DUTCH\n", "") + RECORDS + write_notes(TABLE, "blitz", "own"),
    "pgn": write_pgn(TABLE),
}
SCRAPS = [
    *'0129-+=?UHwb.,/"[]{}\\²٣½éİ \0\t\n\r\x85\ufeff',
    *("", "nan", "inf", "1e999", "-1", "999", "9" * 5000, "null", "[]", "bye", "\\ud800", "_BAKU", "1.5"),
]


def damaged(text, chance):
    for _ in range(chance.randint(1, 4)):
        at, scrap = chance.randrange(len(text) + 1), chance.choice(SCRAPS)
        lines, words = text.splitlines(keepends=True) or [""], re.split(r"(\W)", text)
        match chance.randrange(6):
            case 0:
                text = text[:at] + scrap + text[at + chance.randint(0, 12) :]
            case 1 | 2:
                text = text[:at] + scrap + text[at + len(scrap) :]
            case 3:
                words[chance.randrange(len(words))] = scrap
                text = "".join(words)
            case 4:
                lines[chance.randrange(len(lines))] = chance.choice(["", chance.choice(lines)])
                text = "".join(lines)
            case _:
                index = chance.randrange(len(lines))
                lines[index] = lines[index][: chance.randrange(len(lines[index]) + 1)] + "\n"
                text = "".join(lines)
    return text.encode(chance.choice(["utf-8", "utf-8", "cp1252"]), errors="replace")


@pytest.mark.parametrize("kind", FILES)
def test_only_our_own_error_comes_out(kind):
    chance, read = random.Random(kind), 0
    for _ in range(TRIES):
        try:
            table = read_tournament(damaged(FILES[kind], chance)).table
        except BadFile:
            continue
        read += 1
        assert table.rounds_paired <= table.rounds <= MAX_ROUNDS
        boards_by_round(table)
        rate(table, file_rules(table))
        write_pgn(table)
        assert read_trf(write_trf(table)).table.rounds_paired == table.rounds_paired
    assert TRIES / 10 < read < TRIES
