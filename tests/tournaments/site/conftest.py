import pytest

from tests.sites import Site, empty_database


@pytest.fixture
def database_url():
    with empty_database() as url:
        yield url


@pytest.fixture
def site(tmp_path, database_url):
    """A new site of its own processes, on the kind of database that the tests run on."""
    return Site(tmp_path / "site", database_url)
