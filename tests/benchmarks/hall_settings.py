from tournaments.site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.hall_urls"
