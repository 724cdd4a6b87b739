"""A whole response, as it passes from a lane to the front."""

from typing import NamedTuple


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]  # with names in lower case
    body: bytes = b""

    def header(self, name: bytes) -> str:
        return next((value.decode("latin-1") for each, value in self.headers if each == name), "")


class TurnedAway(Exception):
    """The front answers a request itself, and no view sees it."""

    def __init__(self, status: int, reason: object) -> None:
        self.status, self.reason = status, reason

    def answer(self) -> Answer:
        # The rest of an unread body must not be taken for the next request, so the connection ends.
        headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
        if self.status == 503:
            headers.append((b"retry-after", b"5"))
        return Answer(self.status, headers, str(self.reason).encode())
