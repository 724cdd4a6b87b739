"""A tournament from a file of either kind."""

import os
import re

from players.shared.files.text import ENCODINGS, decode
from players.shared.refusals import BadFile
from tournaments.formats.reading import Doubt, Reading
from tournaments.formats.trf import read_trf

MAX_BYTES = 20 * 2**20
NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b")


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """The file's content, or one byte more than the limit allows."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (pathlib would add a twentieth to the time of `arpad pair`)
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadFile(f"Cannot read {path}: {error.strerror}.") from None


def read_tournament(source: str | os.PathLike[str] | bytes, encoding: str | None = None) -> Reading:
    """Reads a TRF or a PGN file, given its path or its content."""
    data = source if isinstance(source, bytes) else read_bytes(source)
    if len(data) > MAX_BYTES:
        raise BadFile(f"The file is larger than {MAX_BYTES >> 20} MB, which is the limit.")
    if not data.strip():
        raise BadFile("The file is empty.")
    if data.startswith(NOT_TEXT):
        raise BadFile("This is a spreadsheet, archive or PDF. A tournament is read from a TRF or PGN file.")
    text, found = decode(data, encoding)
    if "\n001 " not in text and re.search(r'\[ ?(?i:white|event) ?"', text):
        from tournaments.formats.pgn.reader import read_pgn  # slow to import

        reading = read_pgn(text)
    else:
        reading = read_trf(text)
    if not encoding and not found.startswith("utf"):
        doubt = Doubt(f"The file is read as {ENCODINGS[found]}. If names look wrong, choose another encoding.")
        reading = reading._replace(doubts=(doubt, *reading.doubts))
    return reading._replace(encoding=found)
