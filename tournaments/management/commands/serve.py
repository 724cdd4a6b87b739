import os
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from importlib import import_module
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connections
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from players.rules.errors import Refused
from tournaments.actions.accounts import offer_set_up
from tournaments.site.addresses import LAN_PORT, lan_addresses
from tournaments.site.snapshots import sweep_unfinished

# Every phone keeps a connection open between polls, and granian accepts no more than this many for each worker.
CONNECTIONS = 10_000
THREADS = 8


class Command(BaseCommand):
    help = "Run the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, metavar="N", help="the port to listen on (default 8000)")
        parser.add_argument("--lan", action="store_true", help="let phones and computers on this network connect")
        parser.add_argument("--demo", action="store_true", help="add invented tournaments to look at")
        parser.add_argument("--workers", type=int, default=1, metavar="N", help="server processes (default 1)")

    def handle(self, *args: Any, port: int, lan: bool, demo: bool, workers: int, **options: Any) -> None:
        host = "0.0.0.0" if lan else "127.0.0.1"
        _check_port(host, port)
        call_command("collectstatic", interactive=False, verbosity=0)
        call_command("clearsessions")
        sweep_unfinished()
        if demo:
            import_module("tournaments.actions.demo").create_demo()
        if lan:
            os.environ[LAN_PORT] = str(port)
        self._greet(port, lan)
        connections.close_all()  # A connection must not be carried into a worker process.
        _allow_many_connections()
        Granian(
            "tournaments.site.wsgi:application",
            address=host,
            port=port,
            interface=Interfaces.WSGI,
            http=HTTPModes.http1,
            websockets=False,
            workers=workers,
            blocking_threads=THREADS,
            blocking_threads_idle_timeout=600,
            backlog=4096,
            backpressure=CONNECTIONS,
            respawn_failed_workers=True,
            workers_kill_timeout=3,
            log_level=LogLevels.error,
        ).serve()

    def _greet(self, port: int, lan: bool) -> None:
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        self.stdout.write(f"Arpad is at {address}/ and keeps its data in {settings.DATA_DIR}. Ctrl+C stops it.")
        if lan and not settings.PUBLIC_URL:
            self._show_lan(lan_addresses(port))
        if set_up := offer_set_up():
            self.stdout.write("\nOpen this link to create your account. It works once, within a day:")
            self.stdout.write(f"\n    {address}{set_up.get_absolute_url()}\n\n")
        self.stdout.flush()

    def _show_lan(self, addresses: list[str]) -> None:
        if not addresses:
            self.stdout.write("\nThis computer is on no network yet. Join the hall's Wi-Fi or start a hotspot.")
            return
        self.stdout.write(f"\nPhones on this network: {addresses[0]}/")
        segno.make_qr(f"{addresses[0]}/").terminal(compact=True, border=2)
        if addresses[1:]:
            self.stdout.write(f"On this computer's other networks: {', '.join(addresses[1:])}")


def _check_port(host: str, port: int) -> None:
    """On Linux granian would share the port with an Arpad that is already running, and answer half its requests."""
    if not 0 < port < 2**16:
        raise Refused("The port must be between 1 and 65535.")
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise Refused(
            f"Port {port} cannot be used: {cause}. If Arpad is not running yet, try another --port."
        ) from error


def _allow_many_connections() -> None:
    """Unix lets a process open as few as 256 files and sockets unless it asks for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = CONNECTIONS + 200
        with suppress(ValueError, OSError):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
