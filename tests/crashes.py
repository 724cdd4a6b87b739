"""`python -m tests.crashes [KILLS]` kills the server at random moments and checks the data after each restart.

With DATABASE_URL set, it uses a scratch database on that server.
"""

import os
import sys
import tempfile

import django

from tests.sites import Site, empty_database

if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, empty_database() as url:
        site = Site(folder, url)
        os.environ.update(site.variables)
        django.setup()
        from tests.crash_trial import run

        run(site, int(sys.argv[1]) if sys.argv[1:] else 200)
