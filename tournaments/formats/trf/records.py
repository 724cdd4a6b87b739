"""A file's lines, sorted by their record code."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from players.rules.names import tidy
from players.shared.messages import Large, Message
from players.shared.refusals import BadFile
from tournaments.formats.warnings import FileWarning
from tournaments.rules.crosstable import MAX_ROUNDS, POINT, Points

NOTE = "### Arpad "
DEPARTURE = "### FIDE mode | "
MAX_LINES = 100_000
MAX_LINE = 60_000  # a record that lists 9,999 players fits
MAX_LISTS = 2**20  # characters in the records that become a row for each player listed
KNOWN = frozenset(
    "001 012 013 022 032 042 052 062 072 082 092 102 112 122 132 142 152 162 172 182 192 202 212 222 240 250 260 "  # noqa: SIM905
    "299 300 310 320 330 352 362 801 802 XXA XXC XXP XXR XXS XXZ BBW BBD BBL BBZ BBF BBU ###".split()
)
RULER = r"DDD[ -]|1234567890| +1 +2 |#|[-=\s\x1a]*$"


class Record(NamedTuple):
    line: int
    text: str  # the whole line, so that the specification's columns apply

    @property
    def code(self) -> str:
        return self.text[:3].upper()

    @property
    def data(self) -> str:
        return tidy(self.text[3:])

    def refuse(self, cause: Message) -> BadFile:
        return BadFile(Message("Record %(code)s: %(cause)s", code=self.code, cause=cause), self.line)

    def number(self, text: str) -> int:
        """A whole number; a blank field is 0."""
        text = text.strip() or "0"
        if not text.isdecimal() or len(text) > 9:
            raise self.refuse(Message("“%(text)s” is not a whole number.", text=text[:20]))
        return int(text)

    def round(self, text: str) -> int:
        if (number := self.number(text)) > MAX_ROUNDS:
            raise self.refuse(
                Message("Round %(round)s is past the limit of %(most)s rounds.", round=number, most=MAX_ROUNDS)
            )
        return number

    def points(self, text: str) -> Points:
        try:
            tenths = float(text.replace(",", ".").strip() or 0) * POINT
            if abs(tenths) < 10_000 and abs(tenths - round(tenths)) < 1e-6:
                return round(tenths)
        except ValueError:
            pass
        raise self.refuse(
            Message("“%(text)s” is not a number of points with one decimal at most.", text=text.strip()[:20])
        )


class Records:
    def __init__(self, text: str) -> None:
        text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        if text.count("\n") > MAX_LINES:
            raise BadFile(Message("A TRF may have up to %(most)s lines. This one has more.", most=Large(MAX_LINES)))
        self.by_code: defaultdict[str, list[Record]] = defaultdict(list)
        self.warnings: list[FileWarning] = []
        for line, content in enumerate(text.split("\n"), 1):
            if len(content) > MAX_LINE:
                cause = Message("This is no TRF: the line is longer than %(most)s characters.", most=Large(MAX_LINE))
                raise BadFile(cause, line)
            if not content.startswith("0123456789"):  # a ruler, and not record 012
                self.by_code[content[:3].upper()].append(Record(line, content.rstrip()))
        if sum(len(record.text) for record in self.all("260", "299", "XXP")) > MAX_LISTS:
            raise BadFile(
                Message("The records 260, 299 and XXP take more than the limit of %(size)s MB.", size=MAX_LISTS >> 20)
            )

    def all(self, *codes: str) -> list[Record]:
        """The records with any of these codes that hold something, in the order of the file."""
        return sorted(record for code in codes for record in self.by_code.get(code, ()) if len(record.text) > 3)

    def take(self, code: str) -> list[Record]:
        """Like `all`, and later readers no longer find them."""
        found = self.all(code)
        self.by_code.pop(code, None)
        return found

    def last(self, *codes: str) -> Record:
        return (self.all(*codes) or [Record(0, "")])[-1]

    def one(self, *codes: str, meaning: Callable[[Record], object] = lambda record: record.data.casefold()) -> Record:
        """The last record about a subject that needs only one, with a warning for each that says otherwise."""
        *earlier, last = self.all(*codes) or [Record(0, "")]
        meant = meaning(last) if earlier else None
        for record in earlier:
            if meaning(record) != meant:
                self.overrule(record, last)
        return last

    def overrule(self, record: Record, used: Record) -> None:
        message = Message(
            "“%(text)s” contradicts “%(used)s” on line %(line)s, which is used instead.",
            text=tidy(record.text[:200])[:40],
            used=tidy(used.text[:200])[:40],
            line=used.line,
        )
        self.warn(message, record.line)

    def warn(self, message: Message, line: int | None = None) -> None:
        self.warnings.append(FileWarning(message, line))

    def unknown(self) -> Iterator[Record]:
        """Lines that are neither records that we know, nor comments, rulers or national ratings."""
        for code, records in self.by_code.items():
            national = code.isalpha() and code[:2] not in ("XX", "BB") and "172" in self.by_code
            if code not in KNOWN and not national:
                yield from (record for record in records if not re.match(RULER, record.text))
