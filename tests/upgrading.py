"""A database as version 0.1.0 left it, for the tests of upgrades. For use in a site's own process."""

FIRST = [(app, "0001_initial") for app in ("players", "ratings", "tournaments")]


def upgrade_from_0_1_0(*fills):
    """Makes that version's tables, calls each `fill` with its models, and upgrades."""
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor
    from django.db.migrations.loader import MigrationLoader

    call_command("migrate", "auth", verbosity=0)
    executor = MigrationExecutor(connection)
    executor.loader = MigrationLoader(connection, replace_migrations=False)
    executor.migrate(FIRST)
    apps = executor.loader.project_state(FIRST).apps
    for fill in fills:
        fill(apps)
    call_command("migrate", verbosity=0)
