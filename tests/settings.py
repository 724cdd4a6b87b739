"""The product's settings, with a throw-away data folder and a quick password hash. DATABASE_URL still applies."""

import gc
import os
import tempfile

gc.set_threshold(100_000)  # as the server and the commands do

_data_dir = tempfile.TemporaryDirectory(prefix="arpad-tests-", ignore_cleanup_errors=True)
os.environ["ARPAD_DATA_DIR"] = _data_dir.name
os.environ["ARPAD_TIME_ZONE"] = "UTC"
os.environ.pop("ARPAD_PUBLIC_URL", None)

from tournaments.site.settings import *  # noqa: E402, F403
from tournaments.site.settings import DATA_DIR, DATABASES, SQLITE  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
AUTOMATIC_BACKUPS = 0

# The live server's threads come and go, and each would leave its connection open.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if DATABASES["default"]["ENGINE"] == SQLITE["ENGINE"]:
    # A file, so that each thread has its own connection and takes real locks.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"] = SQLITE["OPTIONS"] | {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
    }
