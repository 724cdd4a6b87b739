import os
from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connection, connections

from tournaments.accounts.actions import offer_set_up
from tournaments.accounts.models import Invitation
from tournaments.actions.demo import create_demo
from tournaments.site.backup.archive import sweep_unfinished
from tournaments.site.server.workers import Server, check_port
from tournaments.views.addresses import LAN_PORT, lan_addresses


class Command(BaseCommand):
    help = "Run the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, metavar="N", help="the port to listen on (default 8000)")
        parser.add_argument("--lan", action="store_true", help="let phones and computers on this network connect")
        parser.add_argument("--demo", action="store_true", help="add invented tournaments to look at")
        parser.add_argument("--workers", type=int, default=1, metavar="N", help="server processes (default 1)")

    def handle(self, *args: Any, port: int, lan: bool, demo: bool, workers: int, **options: Any) -> None:
        host = "0.0.0.0" if lan else "127.0.0.1"
        check_port(host, port)
        call_command("collectstatic", interactive=False, verbosity=0)
        call_command("clearsessions")
        sweep_unfinished()
        if demo:
            create_demo()
        if lan:
            os.environ[LAN_PORT] = str(port)
        set_up = offer_set_up()
        connections.close_all()  # A connection must not be carried into a worker process.
        Server(host, port, workers, when_ready=lambda: self._greet(port, lan, set_up)).run()
        if connection.vendor == "sqlite":
            # Closing the last connection moves the write-ahead log into the database, which is then one whole file.
            connection.ensure_connection()
            connection.close()

    def _greet(self, port: int, lan: bool, set_up: Invitation | None) -> None:
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        self.stdout.write(f"Arpad is at {address}/ until you press Ctrl+C.\nIts data is in {settings.DATA_DIR}")
        if lan and not settings.PUBLIC_URL:
            self._show_lan(lan_addresses(port))
        if set_up:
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
