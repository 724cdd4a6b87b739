"""The product's settings, with a throw-away data folder and a quick password hash."""

import os
import tempfile

_data_dir = tempfile.TemporaryDirectory(prefix="arpad-tests-")
os.environ["ARPAD_DATA_DIR"] = _data_dir.name

from tournaments.site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
