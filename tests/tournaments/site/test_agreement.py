import json

import pytest

from tests.benchmarks import agreement
from tests.generator import generate, with_round
from tournaments.formats.trf import write_trf
from tournaments.rules.crosstable import Result
from tournaments.rules.pairing import pair_round


def test_the_comparison_goes_on_where_it_stopped(tmp_path):
    log = tmp_path / "results.jsonl"
    assert agreement.main([str(tmp_path), "--tournaments", "1"]) == 0
    assert agreement.main([str(tmp_path), "--tournaments", "2"]) == 0
    done = [(each["by"], each["seed"]) for each in map(json.loads, log.read_text().splitlines())]
    assert done == [("Arpad", 0), ("gacrux", 0), ("Arpad", 1), ("gacrux", 1)]


@pytest.mark.parametrize("check", [agreement.checked_by_gacrux, agreement.checked_by_arpad])
def test_the_comparison_notices_a_wrong_pairing(check):
    table = generate(1, 8, 3, played=2)
    due = pair_round(table)
    first, *others = due.boards
    table = with_round(table, due._replace(boards=(first[::-1], *others)), [Result.DRAW] * len(due.boards))
    assert check(table, write_trf(table)) == [3]
