"""A tournament from a file of either kind."""

import os
import re

from players.shared.files.text import ENCODINGS, decode
from players.shared.messages import Message
from players.shared.refusals import BadFile
from tournaments.formats.reading import Reading
from tournaments.formats.trf import read_trf
from tournaments.formats.warnings import FileWarning

MAX_BYTES = 20 * 2**20
NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b")


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """The file's content, or one byte more than the limit allows."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (pathlib would add a twentieth to the time of `arpad pair`)
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadFile(Message("Cannot read %(file)s: %(cause)s.", file=str(path), cause=error.strerror)) from None


def read_tournament(
    source: str | os.PathLike[str] | bytes, encoding: str | None = None, event: str = "", rounds: int = 0
) -> Reading:
    """Reads a TRF or a PGN file, given its path or its content.

    `event` picks one of a PGN file's events. `rounds` is the number of rounds planned, and overrules the file.
    """
    data = source if isinstance(source, bytes) else read_bytes(source)
    if len(data) > MAX_BYTES:
        raise BadFile(Message("The file is larger than %(size)s MB, which is the limit.", size=MAX_BYTES >> 20))
    if not data.strip():
        raise BadFile(Message("The file is empty."))
    if data.startswith(NOT_TEXT):
        raise BadFile(Message("This is a spreadsheet, archive or PDF. A tournament is read from a TRF or PGN file."))
    text, found = decode(data, encoding)
    if "\n001 " not in text and re.search(r'\[ ?(?i:white|event) ?"', text):
        from tournaments.formats.pgn.reader import read_pgn  # would add a tenth to the time of pairing a TRF

        reading = read_pgn(text, event, rounds)
    else:
        reading = read_trf(text, rounds)
    if not encoding and not found.startswith("utf"):
        message = Message(
            "The file is read as %(encoding)s. If names look wrong, choose another encoding.", encoding=ENCODINGS[found]
        )
        reading = reading._replace(warnings=(FileWarning(message), *reading.warnings))
    return reading._replace(encoding=found)
