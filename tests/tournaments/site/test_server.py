"""`arpad serve`, as shipped."""

import gzip
import re
import socket
import stat
import sys
import threading
import time
from types import SimpleNamespace

import ifaddr
import pytest

from tests.sites import Site, Visitor
from tournaments.site.server.workers import InterruptibleEvent
from tournaments.views import addresses


def test_a_first_start_needs_nothing_and_a_restart_after_a_kill_keeps_the_session(tmp_path, database_url):
    site = Site(tmp_path / "site", database_url)
    site.folder.mkdir(mode=0o755)
    with site.serving() as server:
        visitor = Visitor(server.port)
        page = visitor.get(link := server.set_up_path())
        assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert visitor.enter(link).get("/accounts/").status == 200
        assert visitor.get("/health/").text == "ok"
        assert "DEBUG" not in visitor.get("/nowhere/").text
        assert sys.platform == "win32" or stat.S_IMODE(site.folder.stat().st_mode) == 0o700

        style = visitor.get(re.search(r"/static/arpad\.\w{12}\.css", page.text)[0], Accept_Encoding="gzip")
        assert "immutable" in style.headers["Cache-Control"]
        assert b"--accent" in gzip.decompress(style.body)

        assert f"Port {server.port} cannot be used" in site.run("serve", "--port", server.port, status=2).stderr
        server.process.kill()  # and not its worker, which must notice
        wait_until_closed(server.port)
    with site.serving(port=server.port) as server:
        assert visitor.get("/accounts/").status == 200
        server.process.terminate()
        assert "set-up" not in server.process.stdout.read()
        assert server.process.wait() == 0
        assert not list(site.folder.glob("*-wal"))


def wait_until_closed(port):
    for _ in range(200):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)):
                return
        time.sleep(0.05)
    pytest.fail("the port is still open")


def test_the_public_address_turns_on_all_that_a_public_server_needs(tmp_path):
    site = Site(tmp_path, ARPAD_PUBLIC_URL="https://Chess.example.org/")
    assert "no issues (0 silenced)" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout
    proxied = {"Host": "chess.example.org", "X_Forwarded_Proto": "https"}
    with site.serving() as server:
        visitor, link = Visitor(server.port), server.set_up_path()
        assert visitor.get("/sign-in/").headers["Location"] == "https://chess.example.org/sign-in/"
        assert visitor.get("/health/").status == 200
        assert visitor.get("/sign-in/", **proxied | {"Host": "other.example.org"}).status == 400
        form = {"username": "olga", "password": "a quiet tournament hall"}
        assert visitor.post(link, form, **proxied, Origin="https://other.example.org").status == 403
        answer = visitor.post(link, form, **proxied, Origin="https://chess.example.org")
        assert ["Secure" in cookie for cookie in answer.headers.get_all("Set-Cookie")] == [True, True]
        assert "max-age=31536000" in answer.headers["Strict-Transport-Security"]
    assert "other.example.org" in (tmp_path / "arpad.log").read_text()


@pytest.mark.django_db
def test_a_visitor_cannot_fill_the_disk_with_uploads(client, desk):
    assert client.post("/sign-in/", {"username": "x" * 2**20}).status_code == 413
    assert desk.post("/account/", {"present": "x" * 2**20}).status_code == 200


def test_phones_are_given_the_hall_network_and_never_loopback(monkeypatch, rf, settings):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "bridge100": "192.168.64.1"}
    adapters |= {"eth0": "169.254.3.4", "wlan0": "10.0.0.7"}
    found = [SimpleNamespace(nice_name=name, ips=[ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    local = rf.get("/", HTTP_HOST="127.0.0.1:8000")
    assert addresses.address_for_phones(local) is None
    monkeypatch.setenv(addresses.LAN_PORT, "8000")
    assert addresses.address_for_phones(local) == "http://10.0.0.7:8000"
    assert addresses.address_for_phones(rf.get("/", HTTP_HOST="hall.local:8000")) == "http://hall.local:8000"
    settings.PUBLIC_URL = "https://chess.example.org"
    assert addresses.link_to_share(local, "/join/1/") == "https://chess.example.org/join/1/"


@pytest.mark.parametrize(
    ("forwarded", "address"),
    [
        ("198.51.100.9, 192.0.2.1:50123", "192.0.2.1"),
        ("192.0.2.1", "192.0.2.1"),
        ("[2001:db8::1]:50123", "2001:db8::1"),
        ("2001:db8::1:443", "2001:db8::1:443"),
    ],
)
def test_a_forwarded_address_loses_its_port(db, client, settings, forwarded, address):
    settings.BEHIND_PROXY = True
    assert client.get("/nowhere/", HTTP_X_FORWARDED_FOR=forwarded).wsgi_request.META["REMOTE_ADDR"] == address


def test_the_server_waits_in_steps_that_ctrl_c_can_end_on_windows(monkeypatch):
    timeouts = []
    monkeypatch.setattr(threading.Event, "wait", lambda _event, timeout: timeouts.append(timeout) or len(timeouts) > 2)
    assert InterruptibleEvent().wait()
    assert timeouts == [0.25] * 3
