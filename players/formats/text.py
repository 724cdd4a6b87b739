"""Bytes to text, for every file that people upload."""

from typing import NamedTuple

from charset_normalizer import from_bytes

from players.rules.errors import BadFile

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Windows-1252 (Western European)",
    "cp1251": "Windows-1251 (Cyrillic)",
}
"""What is recognised unasked. With more to choose from, short lists of names are often misread."""

CHOOSABLE_ENCODINGS = ENCODINGS | {
    "cp1250": "Windows-1250 (Central European)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1257": "Windows-1257 (Baltic)",
    "cp850": "DOS (Western European)",
    "mac_roman": "Mac OS Roman",
}


class Text(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, encoding: str | None = None) -> Text:
    """Reads `data` in the encoding that the user chose, or else in the likeliest of the usual ones."""
    # The few accented names of a list fall between small samples, which are enough for plain ASCII.
    sample = 512 if data.isascii() else 8192
    candidates = [encoding] if encoding else list(ENCODINGS)
    matches = from_bytes(data, chunk_size=sample, threshold=1e9, cp_isolation=candidates, preemptive_behaviour=False)
    # The matches come best first, by how much each looks like prose. But no other text is valid UTF-8 by chance.
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None:
        raise BadFile(f"The file is not text in {encoding or 'a known encoding'}. Choose another encoding.")
    return Text(str(match), match.encoding)
