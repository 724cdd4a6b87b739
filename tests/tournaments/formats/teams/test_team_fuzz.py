"""A damaged team file is refused with a message, or gives an event that can be ranked, paired and written."""

import random
from contextlib import suppress

import pytest

from players.shared.refusals import Refused
from tests.team_generator import varied_teams
from tournaments.formats.files import read_tournament
from tournaments.formats.pgn.writer import write_pgn
from tournaments.formats.trf import read_trf, write_trf
from tournaments.formats.trf.notes import write_notes
from tournaments.rules.pairing import pair_round
from tournaments.rules.standings import rank

WRITERS = {
    "report": write_trf,
    "own file": lambda table: write_trf(table) + write_notes(table, "standard", "fide"),
    "pgn": write_pgn,
}


def damaged(text, chance):
    lines = text.splitlines()
    for _ in range(chance.randint(1, 3)):
        # Each kind of line is as likely as any other, though most lines are players or games.
        kind = chance.choice(sorted({line[:3] for line in lines if line}))
        at = chance.choice([at for at, line in enumerate(lines) if line[:3] == kind])
        line, column = lines[at], chance.randrange(len(lines[at]))
        retyped = line[:column] + chance.choice("0123456789 +-WB") + line[column + 1 :]
        lines[at : at + 1] = chance.choice([[], [line[:column]], [retyped], [retyped], [line, retyped]])
    return "\n".join(lines)


def use(text):
    try:
        table = read_tournament(text.encode()).table
    except Refused:
        return False
    with suppress(Refused):
        rank(table.competitors, ["EDEBT", "EMGSB/C1", "MPvGP", "BC"])
        pair_round(table)
    write_pgn(table)
    assert read_trf(WRITERS["own file"](table)).table.competitors.scores() == table.competitors.scores()
    return True


@pytest.mark.parametrize("kind", WRITERS)
def test_damage_never_ends_in_a_crash(kind):
    chance, text = random.Random(kind), WRITERS[kind](varied_teams(1, 6, empty_boards=0.1, forfeited_matches=0.15))
    assert {use(damaged(text, chance)) for _ in range(40)} == {True, False}
