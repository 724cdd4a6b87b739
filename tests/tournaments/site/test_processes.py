"""Server processes that die, and server processes that share a database."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.sample_site import prepare_and_fill
from tests.sites import ROOT, Visitor


@pytest.mark.database
def test_a_killed_server_loses_nothing():
    done = subprocess.run([sys.executable, "-m", "tests.crashes", "4"], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.startswith("4 kills"), done.stderr


def test_two_servers_pair_a_round_once_and_serve_no_stale_page(site):
    site.call(prepare_and_fill)
    desk, public = "/t/club-league/manage/round/3/", "/t/club-league/round/3/"
    with site.serving() as first, site.serving() as second:
        here = Visitor(first.port).enter()
        there = Visitor(second.port, here.cookies)
        here.post(f"{desk}discard/")
        with ThreadPoolExecutor(6) as pool:
            answers = pool.map(lambda visitor: visitor.post(f"{desk}pair/"), [here, there] * 3)
        assert {answer.status for answer in answers} == {302}
        assert there.get("/t/club-league/manage/log/").text.count("Paired a round") == 4  # with the discarded one

        assert "Sørensen" not in there.get(public).text
        here.post(f"{desk}publish/")
        assert "Sørensen" in there.get(public).text
        there.post(f"{desk}take-back/", {"confirmed": "yes"})
        assert "Sørensen" not in here.get(public).text
