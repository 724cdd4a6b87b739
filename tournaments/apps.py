from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        # Importing these registers the accounts' models and connects the receivers of signals.
        from tournaments.accounts import models  # noqa: F401
        from tournaments.actions import anonymising, later_lists, rating, rating_lists, registry, start_lists  # noqa: F401
        from tournaments.site.backup import receivers  # noqa: F401
