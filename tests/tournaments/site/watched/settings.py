"""The product's settings, with the means to watch the server and to hold it up."""

from tournaments.site.settings import *  # noqa: F403
from tournaments.site.settings import MIDDLEWARE

ROOT_URLCONF = "tests.tournaments.site.watched.urls"
MIDDLEWARE = [f"{ROOT_URLCONF}.mark_answer", *MIDDLEWARE]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
