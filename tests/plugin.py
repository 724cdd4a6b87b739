"""Marks the tests that use a database, so that `-m database` can run them again on PostgreSQL."""

import pytest

DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "database_url", "migrated"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or DATABASE_FIXTURES.intersection(item.fixturenames):
            item.add_marker("database")
