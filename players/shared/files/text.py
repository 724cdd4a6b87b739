"""Bytes to text, for every file that people upload."""

from math import inf
from typing import NamedTuple

from charset_normalizer import from_bytes

from players.shared.messages import Message
from players.shared.refusals import BadFile

ENCODINGS: dict[str, Message | str] = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": Message("Windows-1252 (Western European)"),
    "cp1251": Message("Windows-1251 (Cyrillic)"),
}
"""What is recognised unasked. With more to choose from, short lists of names are often misread."""

CHOOSABLE_ENCODINGS = ENCODINGS | {
    "cp1250": Message("Windows-1250 (Central European)"),
    "cp1253": Message("Windows-1253 (Greek)"),
    "cp1254": Message("Windows-1254 (Turkish)"),
    "cp1257": Message("Windows-1257 (Baltic)"),
    "cp850": Message("DOS (Western European)"),
    "mac_roman": "Mac OS Roman",
}


class Text(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, encoding: str | None = None) -> Text:
    """Reads `data` in the encoding that the user chose, or else in the likeliest of the usual ones."""
    candidates = [encoding] if encoding else list(ENCODINGS)
    # Large samples, since few names have accents, and no threshold, since a list of names is not prose.
    matches = from_bytes(data, cp_isolation=candidates, chunk_size=8192, threshold=inf)
    # An emoji can rank UTF-8 below a code page, but no other text is valid UTF-8 by chance.
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None and encoding:
        raise BadFile(Message("The file is not text in %(encoding)s. Choose another encoding.", encoding=encoding))
    if match is None:
        raise BadFile(Message("The file is not text in a known encoding. Choose another encoding."))
    return Text(str(match), match.encoding)
