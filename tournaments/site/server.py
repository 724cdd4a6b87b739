"""Granian, set up for a hall full of phones."""

import gc
import multiprocessing
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Any

from django.db import connection
from django.urls import get_resolver
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import MPServer

from players.shared.refusals import Refused

# Every phone keeps a connection open between polls, and granian accepts no more than this many for each worker.
CONNECTIONS = 10_000
# After a result, the viewers who wait for the new page each hold a thread, and an arbiter must still find one free.
# Each thread keeps a connection to the database, and PostgreSQL allows 100 in all by default.
THREADS = {"sqlite": 128, "postgresql": 20}


class Server(MPServer):
    def __init__(self, host: str, port: int, workers: int, when_ready: Callable[[], None]) -> None:
        super().__init__(
            "tournaments.site.wsgi:application",
            address=host,
            port=port,
            interface=Interfaces.WSGI,
            http=HTTPModes.http1,
            websockets=False,
            workers=workers,
            blocking_threads=THREADS[connection.vendor],
            blocking_threads_idle_timeout=600,
            backlog=4096,
            backpressure=CONNECTIONS,
            respawn_failed_workers=True,
            workers_kill_timeout=3,
            log_level=LogLevels.error,
        )
        self.when_ready = when_ready

    def run(self) -> None:
        _allow_many_connections()
        self.serve(target_loader=_load_in_worker, wrap_loader=False)

    def startup(self, spawn_target: Any, target_loader: Any) -> None:
        # Granian takes a hang-up as an order to reload, so the site would outlive its terminal window.
        hang_up = signal.getsignal(signal.SIGHUP) if sys.platform != "win32" else None
        super().startup(spawn_target, target_loader)  # type: ignore[no-untyped-call]
        if hang_up is not None:
            signal.signal(signal.SIGHUP, hang_up)
        while not self.main_loop_interrupt.is_set():
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.bind_port), timeout=1):
                break
            time.sleep(0.02)
        else:
            return
        self.when_ready()


def check_port(host: str, port: int) -> None:
    """On Linux granian would share the port with an Arpad that is already running, and answer half its requests."""
    if not 0 < port < 2**16:
        raise Refused("The port must be between 1 and 65535.")
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise Refused(f"Port {port} cannot be used: {cause}. Is Arpad running already? If not, try --port.") from error


def _load_in_worker() -> Callable[..., Any]:
    from tournaments.site.wsgi import application

    get_resolver().check()  # Imports every view now, instead of during the first request.
    gc.freeze()  # What is loaded by now stays, so the collector need not walk it again.
    gc.set_threshold(50_000, 20, 20)  # A large table is many small values, none of them garbage.
    sys.setswitchinterval(0.001)  # An arbiter waits this long after each query while another thread makes a page.
    Thread(target=_end_with_parent, daemon=True).start()
    return application


def _end_with_parent() -> None:
    """A worker left behind by a killed server would hold the port against the restart."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _allow_many_connections() -> None:
    """Unix lets a process open as few as 256 files and sockets unless it asks for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = CONNECTIONS + 200
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
