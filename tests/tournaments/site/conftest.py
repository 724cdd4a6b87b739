import shutil

import pytest

from tests.sites import Site, empty_database


@pytest.fixture
def database_url():
    with empty_database() as url:
        yield url


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """A site that has its tables and nothing else. Copying it is much quicker than migrating again."""
    with empty_database() as url:
        site = Site(tmp_path_factory.mktemp("migrated"), url)
        site.run("shell", "--no-imports", "-c", "from tournaments.site.database import prepare_database as p; p()")
        yield site


@pytest.fixture
def site(tmp_path, migrated):
    """A new site of its own processes, on the kind of database that the tests run on."""
    with empty_database(like=migrated.variables["DATABASE_URL"]) as url:
        yield Site(shutil.copytree(migrated.folder, tmp_path / "site"), url)
