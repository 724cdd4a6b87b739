"""Reading the environment variables. A bad value gives one line that names the variable."""

import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote
from zoneinfo import ZoneInfo

import environ
from tzlocal import get_localzone_name

from players.shared.messages import Message
from players.shared.refusals import Refused

DJANGO_DATABASE_OPTIONS = {"assume_role", "isolation_level", "pool", "prepare_threshold", "server_side_binding"}
SYSTEM_ZONES = Path("/usr/share/zoneinfo")


def variable(name: str) -> str:
    """Taken as it stands: django-environ would read a value that begins with $ as another variable's name."""
    return os.environ.get(name, "")


def postgresql_at(url: str) -> dict[str, Any]:
    """Django's settings for DATABASE_URL. No message repeats the address, which may hold a password."""
    if not url.lower().startswith(("postgres://", "postgresql://")):
        raise Refused(Message("DATABASE_URL must begin with postgresql://. Leave it unset to use SQLite."))
    if not find_spec("psycopg"):
        raise Refused(Message("DATABASE_URL needs PostgreSQL's driver: install Arpad with its extra, arpad[postgres]."))
    import psycopg

    try:
        database: dict[str, Any] = environ.Env.db_url_config(_with_quoted_password(url))
    except ValueError:
        database = {}
    options = database.setdefault("OPTIONS", {})
    if not (database.get("NAME") or "service" in options):
        raise Refused(Message("DATABASE_URL must have the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE."))
    known = DJANGO_DATABASE_OPTIONS | {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
    if unknown := tuple(sorted(options.keys() - known)):
        raise Refused(Message("DATABASE_URL has options that PostgreSQL does not know: %(names)s.", names=unknown))
    options.setdefault("options", "-c lock_timeout=20s")
    return database | {"CONN_HEALTH_CHECKS": True}


def _with_quoted_password(url: str) -> str:
    """Generated passwords often hold /, ? or #, and people paste them as they are."""
    # The look-ahead passes over HOST:PORT/DATABASE?user=a@b, which has no password.
    parts = re.fullmatch(r"(\w+://[^:/?\[]*:)(?!\d+/\w*\?\w+=)(.*)(@[^@/?]*/[^@?]*(?:\?.*)?)", url)
    return parts[1] + quote(parts[2], safe="%") + parts[3] if parts else url


class PublicAddress(NamedTuple):
    scheme: str
    host: str
    port: str  # with its colon, or empty for the scheme's own

    @property
    def url(self) -> str:
        return f"{self.scheme}://{self.host}{self.port}"


def public_address(url: str) -> PublicAddress:
    """ARPAD_PUBLIC_URL as browsers write it in their Host and Origin headers."""
    refusal = Refused(Message("ARPAD_PUBLIC_URL must be an address without a path, such as https://chess.example.org."))
    parts = re.fullmatch(r"(https?)://([\w.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?/*", url.strip().lower())
    if not parts or not 0 < int(parts[3] or 1) < 2**16:
        raise refusal
    scheme, host, port = parts.groups()
    try:
        host = host.encode("idna").decode()
    except UnicodeError:
        raise refusal from None
    return PublicAddress(scheme, host, "" if port in (None, "443" if scheme == "https" else "80") else f":{port}")


def time_zone(name: str) -> str:
    """ARPAD_TIME_ZONE, or else the computer's."""
    try:
        name = ZoneInfo(name or get_localzone_name() or "UTC").key
    except (KeyError, ValueError, OSError) as error:
        message = Message("ARPAD_TIME_ZONE must be a time zone, such as Europe/Oslo. %(cause)s", cause=error.args[-1])
        raise Refused(message) from error
    # Where the system has time zones, Django accepts only those. Some systems keep old names in a separate package.
    if SYSTEM_ZONES.exists() and not (SYSTEM_ZONES / name).exists():
        message = Message(
            "This computer lacks the time zone %(name)s. Install tzdata, or set ARPAD_TIME_ZONE to another.",
            name=name,
        )
        raise Refused(message)
    return name
