"""Granian's worker processes. Each runs a front, and starts the three lanes behind it."""

import gc
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import Any

from django.urls import get_resolver
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server import MPServer

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.site.server.lanes import Lane, wait_for_end

# Every phone keeps a connection open between polls, and granian accepts no more than this many for each worker.
CONNECTIONS = 10_000
LARGEST_HEAD = 2**16  # bytes of a request's address and headers
# So that an import or a pairing does not hold up the results. Each thread keeps one connection to the database.
STAFF_THREADS = 8


class Server(MPServer):
    def __init__(self, host: str, port: int, workers: int, when_ready: Callable[[], None]) -> None:
        super().__init__(
            "arpad",
            address=host,
            port=port,
            interface=Interfaces.ASGI,
            http=HTTPModes.http1,
            http1_settings=HTTP1Settings(max_buffer_size=LARGEST_HEAD),
            websockets=False,
            workers=workers,
            backlog=4096,
            backpressure=CONNECTIONS,
            respawn_failed_workers=True,
            workers_kill_timeout=3,
            log_level=LogLevels.error,
        )
        self.when_ready = when_ready
        self.main_loop_interrupt = InterruptibleEvent()

    def run(self) -> None:
        _allow_many_connections()
        self.serve(target_loader=_start_worker, wrap_loader=False)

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


class InterruptibleEvent(Event):
    """On Windows before Python 3.14, Ctrl+C does not interrupt a wait that has no timeout."""

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is not None:
            return super().wait(timeout)
        while not super().wait(0.25):
            pass
        return True


def check_port(host: str, port: int) -> None:
    """On Linux granian would share the port with an Arpad that is already running, and answer half its requests."""
    if not 0 < port < 2**16:
        raise Refused(Message("The port must be between 1 and 65535."))
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        message = Message(
            "Port %(port)d cannot be used: %(cause)s. Is Arpad running already? If not, try --port.",
            port=port,
            cause=os.strerror(error.errno or 0),
        )
        raise Refused(message) from error


def _start_worker() -> Callable[..., Any]:
    _load_site()
    # A process that was spawned, as on Windows and macOS, can import models only once Django is set up.
    from tournaments.site.server.front import Front, Lanes

    lanes = Lanes(staff=Lane(_load_site, STAFF_THREADS), forms=Lane(_load_site, 1), pages=Lane(_load_site, 1))
    stopping = Event()

    def stop_lanes() -> None:
        stopping.set()
        for lane in lanes:
            lane.process.kill()

    def watch() -> None:
        """A worker that loses a lane ends, and granian starts a new one. One left by a killed server must end too."""
        wait_for_end(*(lane.process for lane in lanes))
        if not stopping.is_set():
            os._exit(1)

    Thread(target=watch, daemon=True).start()
    return Front(lanes, stop_lanes)


def _load_site() -> Callable[..., Any]:
    from tournaments.site.wsgi import application

    get_resolver().check()  # Imports every view now, instead of during the first request.
    # What is loaded by now stays. The collector need not walk it again, which saves a sixth of a large page's time.
    gc.freeze()
    # A ranking is tens of thousands of small values, none of them garbage (tests/benchmarks/first_view.py).
    gc.set_threshold(50_000)
    # While another thread pairs a round, a save waits this long after each query. Python's default is 5 ms.
    sys.setswitchinterval(0.001)
    return application


def _allow_many_connections() -> None:
    """Unix lets a process open as few as 256 files and sockets unless it asks for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = CONNECTIONS + 200
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
