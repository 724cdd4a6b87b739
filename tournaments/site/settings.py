"""Settings: read from the environment, and working with none set. docs/server.md lists the variables."""

import secrets
from datetime import timedelta
from pathlib import Path
from typing import Any

import environ
from platformdirs import user_data_path

from players.shared import languages
from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.site.environment import postgresql_at, public_address, time_zone, variable

# The data folder

DATA_DIR = Path(variable("ARPAD_DATA_DIR") or user_data_path("arpad", appauthor=False)).resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
_key_file = DATA_DIR / "secret-key"
if not (_key_file.exists() and _key_file.stat().st_size):
    DATA_DIR.chmod(0o700)  # It may have been made beforehand, open to all.
    _key_file.touch(mode=0o600)
    _key_file.write_text(secrets.token_urlsafe(50))
SECRET_KEY = variable("ARPAD_SECRET_KEY") or _key_file.read_text()

BACKUP_DIR = DATA_DIR / "backups"
_backups = variable("ARPAD_AUTOMATIC_BACKUPS") or "30"
if not _backups.isdecimal():
    raise Refused(Message("ARPAD_AUTOMATIC_BACKUPS must be the number of backups to keep, such as 30."))
AUTOMATIC_BACKUPS = int(_backups)

# The database

SQLITE: dict[str, Any] = {
    "ENGINE": "tournaments.site.sqlite",
    "NAME": DATA_DIR / "arpad.sqlite3",
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # macOS reaches the disk itself only with fullfsync; other systems ignore it.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    },
}
_database = postgresql_at(_url) if (_url := variable("DATABASE_URL")) else SQLITE
DATABASES = {"default": _database | {"CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# The address. A laptop in a hall answers to whatever name the network gives it.

DEBUG = environ.Env.parse_value(variable("ARPAD_DEBUG"), bool)
PUBLIC_URL = ""
ALLOWED_HOSTS = ["*"]
if _url := variable("ARPAD_PUBLIC_URL"):
    _address = public_address(_url)
    PUBLIC_URL = _address.url
    ALLOWED_HOSTS = [_address.host, "127.0.0.1", "localhost"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
BEHIND_PROXY = PUBLIC_URL.startswith("https://")
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _address.host + _address.port
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Requests

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "django_tables2",
    "players",
    "ratings",
    "tournaments",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "tournaments.site.middleware.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tournaments.site.middleware.SiteMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "tournaments.site.urls"
WSGI_APPLICATION = "tournaments.site.wsgi.application"
# A grid of 9,999 players by 20 rounds fits. Uploaded files do not count here: each reader has its own limit.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 250_000
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 2**20

# Accounts

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "my-tournaments"
LOGOUT_REDIRECT_URL = "/"
SESSION_ENGINE = "tournaments.accounts.sessions"
SESSION_COOKIE_NAME = "arpad-session"  # Cookies ignore the port, and a laptop may run other Django sites.
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "tournaments.accounts.sessions.PasswordBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
# A whole hall shares one address, so only the pair of name and address is locked, and briefly.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 6
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [Path(__file__).parents[2] / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "tournaments.views.language.in_every_page",
                "tournaments.views.club.identity.in_every_page",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
LANGUAGE_CODE = languages.ENGLISH
LANGUAGES = [(code, language.name) for code, language in languages.LANGUAGES.items()]
LANGUAGE_COOKIE_NAME = "arpad-language"
LOCALE_PATHS = [Path(__file__).parent / "locale"]
TIME_ZONE = time_zone(variable("ARPAD_TIME_ZONE"))

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [Path(__file__).parent / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "tournaments.site.storage.StaticStorage"},
}
WHITENOISE_USE_FINDERS = True

# Errors go to the terminal and to a file, since a laptop's terminal is soon closed.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {
        "terminal": {"class": "logging.StreamHandler", "formatter": "timed"},
        "file": {
            "class": "logging.handlers.RotatingFileHandler",
            "filename": DATA_DIR / "arpad.log",
            "maxBytes": 5 * 2**20,
            "backupCount": 2,
            "encoding": "utf-8",
            "delay": True,
            "formatter": "timed",
        },
    },
    "root": {"handlers": ["terminal", "file"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "axes": {"level": "ERROR"}},
}
