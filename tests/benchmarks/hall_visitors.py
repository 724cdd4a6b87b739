"""The visitors of the hall benchmark. They run in a process of their own, so that they do not delay its stopwatch."""

import asyncio
import random
import re
import time
from collections import Counter

POLL_SECONDS = 8  # as the pages do
PAGES = {"": 45, "round/9/": 40, "find/": 10, "crosstable/": 5}
RELOADING, FOLLOWING = 0.1, 0.5
HALF_AN_UPLOAD = (
    b"POST /sign-in/ HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: csrftoken=" + b"c" * 32 + b"\r\n"
    b"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 100000\r\n\r\n" + b"x" * 50_000
)
LENGTH, REVISION = re.compile(rb"content-length: (\d+)"), re.compile(rb"arpad-revision: (\d+)")
BUFFER = bytearray(2**18)  # every viewer reads into it, and keeps only the headers


class Crowd:
    def __init__(self, port, event, viewers, languages, stalled):
        self.port, self.event = port, event
        self.viewers, self.languages, self.stalled = viewers, languages, stalled
        self.random, self.faults = random.Random(1), Counter()
        self.answers = []  # when each was asked for, the seconds that it took, and the revision then on the screen

    def watch(self, pipe):
        """Until the pipe has a message. Then it sends back what was seen."""
        asyncio.run(self._watch(pipe))

    async def _watch(self, pipe):
        self.loop = asyncio.get_running_loop()
        tasks = [asyncio.create_task(self._arrive()) for _ in range(self.viewers)]
        tasks += [asyncio.create_task(self._stall()) for _ in range(self.stalled)]
        await asyncio.to_thread(pipe.recv)
        pipe.send((self.answers, self.faults, time.process_time()))

    async def _arrive(self):
        await asyncio.sleep(self.random.uniform(0, POLL_SECONDS))
        try:
            await self.loop.create_connection(lambda: Viewer(self), "127.0.0.1", self.port)
        except OSError:
            self.faults["errors"] += 1

    async def _stall(self):
        """Sends half a form, and another whenever the server gives up on it."""
        while True:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            writer.write(HALF_AN_UPLOAD)
            await asyncio.gather(reader.read(1), return_exceptions=True)
            writer.close()


class Viewer(asyncio.BufferedProtocol):
    def __init__(self, crowd):
        self.crowd, choose = crowd, crowd.random
        [self.page] = choose.choices(list(PAGES), list(PAGES.values()))
        self.follows = choose.choice(crowd.event["people"]) if choose.random() < FOLLOWING else None
        self.language, self.seen = choose.choice(crowd.languages), 0

    def connection_made(self, transport):
        self.transport = transport
        self.poll()

    def connection_lost(self, error):
        self.crowd.faults["errors"] += 1

    def poll(self):
        polling = self.seen and self.crowd.random.random() > RELOADING
        self.ask(self.page, f"Arpad-Revision: {self.seen}\r\n" if polling else "")

    def ask(self, page, header=""):
        self.asked, self.asked_at, self.head, self.missing = page, time.monotonic(), b"", None
        self.transport.write(
            f"GET {self.crowd.event['path']}{page} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
            f"Accept-Language: {self.language}\r\n{header}\r\n".encode()
        )

    def get_buffer(self, hint):
        return BUFFER

    def buffer_updated(self, size):
        if self.missing is None:
            size += len(self.head)
            self.head, ended, _body = (self.head + BUFFER[: min(size - len(self.head), 2000)]).partition(b"\r\n\r\n")
            if not ended:
                return
            length = LENGTH.search(self.head)
            self.missing = len(self.head + ended) + (int(length[1]) if length else 0)
        self.missing -= size
        if not self.missing:
            self.answered(int(self.head[9:12]))

    def answered(self, status):
        crowd, shown = self.crowd, self.seen
        if status == 200:
            shown = int(REVISION.search(self.head)[1])
        elif status != 204:
            crowd.faults["errors"] += 1
        crowd.answers.append((self.asked_at, time.monotonic() - self.asked_at, shown))
        if self.asked == self.page:
            self.seen = shown
            if status == 200 and self.follows:
                self.ask(f"followed/?players={self.follows}")
                return
        crowd.loop.call_later(POLL_SECONDS * crowd.random.uniform(0.75, 1.25), self.poll)
