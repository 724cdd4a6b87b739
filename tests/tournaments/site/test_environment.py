import zoneinfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from players.shared.refusals import Refused
from tests.sites import Site
from tournaments.site import environment
from tournaments.site.environment import postgresql_at, public_address, time_zone


@pytest.fixture(scope="module")
def driver():
    pytest.importorskip("psycopg")


def test_a_secret_key_may_begin_with_a_dollar(tmp_path):
    assert "SECRET_KEY = '$HOME'" in Site(tmp_path, ARPAD_SECRET_KEY="$HOME").run("diffsettings").stdout


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("ab1/?#:@+[]$ø", min_size=1), st.sampled_from(["", "?sslmode=require"]))
def test_a_database_password_may_be_pasted_as_it_is(driver, password, options):
    database = postgresql_at(f"postgresql://arpad:{password}@127.0.0.1:5433/chess{options}")
    found = [database[name] for name in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
    assert found == ["arpad", password, "127.0.0.1", 5433, "chess"]


@pytest.mark.parametrize(
    ("url", "name", "value"),
    [
        ("postgres://arpad:a%2Fb@127.0.0.1/chess", "PASSWORD", "a/b"),
        ("postgresql://127.0.0.1:5433/chess?user=me@club&host=/run/postgresql", "PORT", 5433),
        ("postgresql://arpad:secret@%2Frun%2Fpostgresql/chess", "PASSWORD", "secret"),
        ("postgresql:///chess", "NAME", "chess"),
    ],
)
def test_the_standard_forms_of_a_database_address_are_read(driver, url, name, value):
    assert postgresql_at(url)[name] == value


@pytest.mark.parametrize("rest", ["host:port/chess", "127.0.0.1", "127.0.0.1/", "[::1/chess", "h/chess?ssl_mode=1"])
def test_a_bad_database_address_is_refused_without_its_password(driver, rest):
    with pytest.raises(Refused, match="DATABASE_URL") as refusal:
        postgresql_at(f"postgresql://arpad:secret@{rest}")
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("rest", ["", "[", "a:port", "a:99999", "a/chess", "a?b", "a#b", "me@a", "a b", "a..b"])
def test_a_bad_public_address_is_refused(rest):
    with pytest.raises(Refused, match="ARPAD_PUBLIC_URL must be"):
        public_address(f"https://{rest}")


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Chess.example.org:443/", "https://chess.example.org"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_a_public_address_is_written_as_browsers_write_it(typed, origin):
    assert public_address(typed).url == origin


def test_a_system_without_time_zones_uses_the_package(monkeypatch, tmp_path):
    monkeypatch.setattr(environment, "SYSTEM_ZONES", tmp_path / "missing")
    zoneinfo.reset_tzpath([])
    try:
        assert time_zone("Pacific/Chatham") == "Pacific/Chatham"
    finally:
        zoneinfo.reset_tzpath()


@pytest.mark.parametrize(("name", "cause"), [("Europe", "must be a time zone"), ("Asia/Calcutta", "lacks")])
def test_a_time_zone_that_cannot_be_used_is_refused(monkeypatch, tmp_path, name, cause):
    monkeypatch.setattr(environment, "SYSTEM_ZONES", tmp_path)
    with pytest.raises(Refused, match=cause):
        time_zone(name)
