"""Whatever visitors do to the real server, results are saved, and pages are as fresh as promised."""

import hashlib
import json
import os
import shutil
import signal
import socket
import sys
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from itertools import cycle
from pathlib import Path
from select import select

import pytest

from tests.benchmarks.hall_site import store_event
from tests.sites import ROOT, Site, Visitor, empty_database
from tournaments.site.server.freshness import CROWD

WATCHED = {"DJANGO_SETTINGS_MODULE": "tests.tournaments.site.watched.settings", "PYTHONPATH": str(ROOT)}
FORM = "Content-Type: application/x-www-form-urlencoded"


class Hall:
    def __init__(self, site, server, event):
        self.site, self.port, self.path, self.boards = site, server.port, event["path"], event["boards"]
        self.arbiter, self.visitor = Visitor(self.port).enter(), Visitor(self.port)
        self.results = cycle(["10", "01", "=="])

    def save(self, board=0):
        """Gives the new revision."""
        form = self.boards[board] | {"result": next(self.results)}
        answer = self.arbiter.post(f"{self.path}manage/round/9/result/", form)
        assert answer.status == 200, answer.text
        self.boards[board]["seen"] = json.loads(answer.body)["stored"]["stamp"]
        return str(json.loads(answer.body)["revision"])

    def revision(self, visitor=None):
        return (visitor or self.visitor).get(self.path).headers["Arpad-Revision"]


@pytest.fixture(scope="module")
def hall(tmp_path_factory, migrated):
    with empty_database(like=migrated.variables["DATABASE_URL"]) as url:
        site = Site(shutil.copytree(migrated.folder, tmp_path_factory.mktemp("hall") / "site"), url, **WATCHED)
        event = json.loads(site.call(store_event, 24))
        with site.serving() as server:
            yield Hall(site, server, event)


def begin(port, path, *headers, body=b"", cookies=None):
    """A connection on which this much of a POST has been sent."""
    cookies = {"csrftoken": "c" * 32, **(cookies or {})}
    cookie = "; ".join(f"{name}={value}" for name, value in cookies.items())
    head = [f"POST {path} HTTP/1.1", "Host: 127.0.0.1", f"Cookie: {cookie}", f"X-CSRFToken: {cookies['csrftoken']}"]
    line = socket.create_connection(("127.0.0.1", port), timeout=30)
    line.sendall("\r\n".join([*head, *headers, "", ""]).encode() + body)
    return line


def status_on(line):
    return int(line.recv(12)[9:])


def test_forms_that_stop_halfway_hold_up_nobody(hall):
    with ExitStack() as lines:
        for cookies in [None] * 140 + [hall.arbiter.cookies] * 20:
            lines.enter_context(begin(hall.port, "/sign-in/", FORM, "Content-Length: 99", body=b"a=", cookies=cookies))
        revision = hall.save()
        assert hall.revision(Visitor(hall.port).enter()) == revision
        assert hall.visitor.get("/health/").text == "ok"


@pytest.mark.parametrize("framing", ["Content-Length: 27", "Transfer-Encoding: chunked"])
def test_a_form_that_is_cut_off_is_not_saved(hall, framing):
    address, part = f"{hall.path}manage/hall/", b"text=Round+6+starts+at+1"
    body = b"18\r\n" + part + b"\r\n" if "chunked" in framing else part
    before = hall.revision(hall.arbiter)
    with begin(hall.port, address, FORM, framing, body=body, cookies=hall.arbiter.cookies) as line:
        hall.arbiter.get("/account/")  # By now the server is waiting for the rest.
        line.shutdown(socket.SHUT_WR)
        assert b" 302 " not in line.recv(100)
    hall.arbiter.get("/account/")
    assert hall.revision(hall.arbiter) == before

    rest = b"3\r\n4.0\r\n0\r\n\r\n" if "chunked" in framing else b"5.0"
    with begin(hall.port, address, FORM, framing, body=body + rest, cookies=hall.arbiter.cookies) as line:
        assert status_on(line) == 302
    assert f"Round 6 starts at 1{4 if 'chunked' in framing else 5}.0" in hall.visitor.get(hall.path).text


def test_only_the_staff_may_send_a_large_file(hall):
    body = bytes(range(256)) * 12_000
    assert hall.arbiter.send("POST", "/digest/", body).text == hashlib.sha256(body).hexdigest()
    assert hall.arbiter.send("POST", "/nowhere/", body).status == 404  # A body that no view reads does no harm.
    assert hall.arbiter.get("/account/").status == 200
    for cookies in (None, {"arpad-session": "a" * 32}):
        with begin(hall.port, "/digest/", f"Content-Length: {len(body)}", cookies=cookies) as line:
            assert status_on(line) == 413


def test_visitors_unfinished_uploads_have_a_share_of_the_memory(hall):
    with ExitStack() as stack:
        uploads = [begin(hall.port, "/digest/", "Content-Length: 999999", body=b"x" * 600_000) for _ in range(2)]
        refused = select([stack.enter_context(line) for line in uploads], [], [], 30)[0]
        assert status_on(refused[0]) == 503
        assert hall.visitor.send("POST", "/digest/", b"an ordinary form").status == 200


def test_slow_pages_wait_in_a_bounded_queue_that_no_save_is_in(hall):
    hold = hall.site.folder / "hold"
    hold.touch()
    with ThreadPoolExecutor(22) as pool:
        try:
            # One is being made and twenty may wait.
            asked = [pool.submit(hall.visitor.get, "/held/") for _ in range(22)]
            first, *_ = wait(asked, 30, FIRST_COMPLETED).done
            assert (first.result().status, first.result().headers["Retry-After"]) == (503, "5")
            hall.save()
            assert hall.arbiter.get(f"{hall.path}manage/round/9/").status == 200
            assert hall.visitor.get("/health/").status == 200
            Visitor(hall.port).enter()
        finally:
            hold.unlink()
    assert sum(each.result().status == 200 for each in asked) >= 20


@pytest.mark.parametrize(
    "address", ["{}?round=1", "/ratings/?format=xlsx", "/players/?format=csv", "/?q=", "/static/arpad.css?v=1"]
)
def test_a_page_is_made_once_however_it_is_asked_for(hall, address):
    address = address.format(hall.path)
    # On PostgreSQL a write to any of the server's databases outdates the lists, and other tests write to theirs.
    for _attempt in range(200 if hall.site.variables["DATABASE_URL"] else 1):
        with ThreadPoolExecutor(8) as pool:
            answers = list(pool.map(hall.visitor.get, [f"{address}&fbclid={number}" for number in range(8)]))
        if len(made := {(answer.status, answer.headers["Mark"]) for answer in answers}) == 1:
            break
        time.sleep(0.1)
    assert len(made) == 1
    assert (answers[0].status, answers[0].headers["Referrer-Policy"]) == (200, "same-origin")
    assert hall.visitor.get(address, If_None_Match=answers[0].headers["ETag"]).status == 304
    assert hall.visitor.send("HEAD", address)[::2] == (200, b"")


def test_any_change_outdates_the_lists(hall):
    before = hall.visitor.get("/ratings/").headers["Mark"]
    hall.save()
    assert hall.visitor.get("/ratings/").headers["Mark"] != before


def test_the_front_keeps_a_page_for_each_language(hall):
    for language, words in [("de-CH", "ganze Zahl"), ("en", "whole number"), ("de", "ganze Zahl")]:
        assert words in hall.visitor.get(f"{hall.path}?under=young", Accept_Language=language).text


def test_under_a_crowd_only_visitors_lag_and_only_behind_results(hall):
    hall.arbiter.post(f"{hall.path}manage/hall/", {"text": "Lunch"})
    [shown] = {hall.revision() for _ in range(CROWD)}
    latest = hall.save()
    assert hall.revision() == shown != latest
    assert hall.visitor.get(hall.path, Arpad_Revision=shown).status == 204
    assert hall.visitor.get(hall.path, Arpad_Revision=latest).status == 204
    assert hall.revision(hall.arbiter) == latest

    hall.arbiter.post(f"{hall.path}manage/hall/", {"text": "Dinner"})
    assert "Dinner" in hall.visitor.get(hall.path, Arpad_Revision=shown).text
    *_, last_result = (hall.save(board) for board in range(len(hall.boards)))
    assert int(hall.revision()) >= int(last_result)


def set_visibility(visibility):
    from tournaments.models import Tournament
    from tournaments.models.revisions import raise_revisions

    Tournament.objects.update(visibility=visibility)
    raise_revisions(Tournament.objects.all())


def test_a_page_for_staff_only_is_never_served_to_others(hall):
    seen = hall.visitor.get(hall.path).headers
    hall.site.call(set_visibility, "staff")
    try:
        latest = hall.revision(hall.arbiter)
        for headers in ({}, {"Arpad_Revision": latest}, {"If_None_Match": seen["ETag"]}):
            assert hall.visitor.get(hall.path, **headers).status == 404
    finally:
        hall.site.call(set_visibility, "listed")


def test_another_sites_cookie_may_hold_any_letters(hall):
    visitor = Visitor(hall.port, {"town": "Tromsø".encode().decode("latin-1"), "old": "ø"})
    assert visitor.enter().get("/account/").status == 200


@pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="needs PostgreSQL")
def test_connections_to_postgresql_are_bounded_and_renewed(hall):
    import psycopg

    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    with ThreadPoolExecutor(40) as pool:
        list(pool.map(hall.arbiter.get, [f"{hall.path}manage/"] * 40))
    with psycopg.connect(hall.site.variables["DATABASE_URL"], autocommit=True) as database:
        assert len(database.execute(f"SELECT pg_terminate_backend(pid, 5000) {others}").fetchall()) <= 11
    assert hall.save() == hall.revision(hall.arbiter)


def once_it_answers(visitor):
    for _ in range(600):
        time.sleep(0.05)
        with suppress(OSError):
            if (answer := visitor.get("/health/")).status == 200:
                return answer
    pytest.fail("the server did not come back")


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
def test_spawned_processes_serve_give_up_on_a_silent_form_and_are_replaced(site, capfd):
    program = Path(__file__).parent / "watched" / "spawning.py"
    site = Site(site.folder, site.variables["DATABASE_URL"], program, LONGEST_SILENCE="0.2", **WATCHED)
    with site.serving() as server:
        visitor = Visitor(server.port)
        with begin(server.port, "/digest/", "Content-Length: 9", body=b"half") as line:
            assert status_on(line) == 408
        lane = visitor.get("/health/").headers["Process"]
        os.kill(int(lane), signal.SIGKILL)
        assert once_it_answers(visitor).headers["Process"] != lane
        capfd.readouterr()
        os.killpg(server.process.pid, signal.SIGINT)  # as Ctrl+C does
        server.process.stdout.read()  # until every process has ended
        assert (server.process.wait(), "Traceback" in capfd.readouterr().err) == (0, False)
