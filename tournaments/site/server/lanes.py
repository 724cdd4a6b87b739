"""A lane is a process that runs Django's views for one kind of request.

Threads would not keep the kinds apart: they share Python's global lock, so a save would wait for it after every query
while a visitor's page is being made. The front speaks to each of a lane's threads over a socket of its own.
"""

import asyncio
import logging
import multiprocessing
import os
import pickle
import signal
import socket
import struct
from collections.abc import Callable
from contextlib import closing
from multiprocessing.connection import wait
from threading import Thread
from typing import IO, Any

from django.core.handlers.wsgi import LimitedStream

from tournaments.site.server.answers import Answer

Environ = dict[str, Any]
Line = tuple[asyncio.StreamReader, asyncio.StreamWriter]

SIZE = struct.Struct("!Q")
CHUNK = 2**18

logger = logging.getLogger(__name__)


class Lane:
    def __init__(self, prepare: Callable[[], Any], threads: int) -> None:
        """`prepare` runs in the new process, and gives the WSGI application."""
        self._sockets, far_ends = zip(*(socket.socketpair() for _thread in range(threads)), strict=True)
        # Granian makes the same choice for its workers.
        forks = multiprocessing.get_start_method() == "fork"
        context: Any = multiprocessing.get_context("fork" if forks else "spawn")
        self.process = context.Process(target=_run, args=(prepare, far_ends))
        self.process.start()
        for end in far_ends:
            end.close()
        self._free, self._lines = asyncio.Semaphore(threads), list[Line]()

    async def connect(self) -> None:
        self._lines = [await asyncio.open_connection(sock=end, limit=CHUNK) for end in self._sockets]

    async def ask(self, environ: Environ, body: IO[bytes] | None = None) -> Answer:
        # An exchange that was cancelled halfway would leave its answer on the socket, for the next request.
        return await asyncio.shield(self._exchange(environ, body))

    async def _exchange(self, environ: Environ, body: IO[bytes] | None) -> Answer:
        async with self._free:
            # The thread used last is taken first, so that a quiet site opens few connections to the database.
            reader, writer = line = self._lines.pop()
            try:
                # In one piece, so that an ordinary form wakes the lane only once.
                writer.write(_framed(environ) + (body.read(CHUNK) if body else b""))
                while body and (part := body.read(CHUNK)):
                    writer.write(part)
                    await writer.drain()
                [size] = SIZE.unpack(await reader.readexactly(SIZE.size))
                answer: Answer = pickle.loads(await reader.readexactly(size))
                return answer
            finally:
                self._lines.append(line)


def wait_for_end(*others: Any) -> None:
    """Returns when this process's parent, or one of the other processes, has ended."""
    wait([process.sentinel for process in (multiprocessing.parent_process(), *others) if process])


def _run(prepare: Callable[[], Any], sockets: tuple[socket.socket, ...]) -> None:
    # Ctrl+C and systemd signal every process at once, but it is for the front to end its lanes.
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_signal: None)  # SIG_IGN would be inherited by any program that a view starts.
    application = prepare()
    for end in sockets:
        Thread(target=_serve, args=(application, end), daemon=True).start()
    wait_for_end()
    os._exit(1)


def _serve(application: Any, end: socket.socket) -> None:
    stream: Any = end.makefile("rb")
    while size := stream.read(SIZE.size):
        environ = pickle.loads(stream.read(*SIZE.unpack(size)))
        body = environ["wsgi.input"] = LimitedStream(stream, int(environ.get("CONTENT_LENGTH", 0)))
        try:
            answer = _answer(application, environ)
        except Exception:
            logger.exception("No answer to %r", environ["PATH_INFO"])
            answer = Answer(500, [])
        while body.read(CHUNK):  # whatever the view left unread
            pass
        end.sendall(_framed(answer))


def _answer(application: Any, environ: Environ) -> Answer:
    started: list[Any] = []
    with closing(application(environ, lambda *arguments: started.extend(arguments))) as response:
        body = b"".join(response)
    status, headers = started
    encoded = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]
    return Answer(int(status[:3]), encoded, body)


def _framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return SIZE.pack(len(data)) + data
