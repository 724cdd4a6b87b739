"""FIDE's rating list, as TXT or XML, zipped or not. It has two million rows, so it is read a block at a time."""

import codecs
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import IO
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from players.formats.facts import read_title
from players.rules.names import tidy
from players.rules.people import FIDE_IDS, MAX_NAME, MAX_RATING
from players.shared.messages import Large, Message
from players.shared.refusals import BadFile
from ratings.rules.time_control import Speed

MAX_BYTES = 2_000_000_000  # unpacked; the full list in XML is about 860 MB
MAX_ROWS = 4_000_000

Row = tuple[int, str, str, str, str, int, int, int, int, int, int, int, str]
"""The values of COLUMNS. A plain tuple, because two million are made."""

COLUMNS = (
    *("fide_id", "name", "federation", "sex", "title", "birth_year"),
    *("standard", "standard_k", "rapid", "rapid_k", "blitz", "blitz_k", "womens_title"),
)

_Fields = tuple[int, tuple[str, ...]]  # the line (or the place in the XML), and the text of each column
_BLOCK = 1 << 18
_HEADINGS = ("id", "name", "fed", "sex", "tit", "b-day", "srtng", "sk", "rrtng", "rk", "brtng", "bk")
_ELEMENTS = (
    *("fideid", "name", "country", "sex", "title", "birthday"),
    *("rating", "k", "rapid_rating", "rapid_k", "blitz_rating", "blitz_k"),
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = re.compile(rf"({'|'.join(_MONTHS)})(\d\d)(?!\d)")
_NOT_A_LIST = Message(
    "This is not FIDE's rating list. Take the TXT or XML file from the download page of FIDE's ratings site."
)
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, NotImplementedError, ValueError)


class FideFile:
    """An opened list: the speeds that it covers, its month if it tells, and its rows."""

    def __init__(self, stream: IO[bytes], name: str, speed: Speed | None = None) -> None:
        self.month: date | None = None
        self.skipped: list[int] = []
        self._stream, self._name, self._bytes_read = stream, name.lower(), 0
        self._size = stream.seek(0, io.SEEK_END)
        stream.seek(0)
        zipped = stream.read(2) == b"PK"
        stream.seek(0)
        if zipped:
            self._unzip()
        if self._size > MAX_BYTES:
            raise BadFile(
                Message(
                    "The list is larger than %(size)s GB, which is twice the size of FIDE's.", size=MAX_BYTES // 10**9
                )
            )
        self.month = _month(self._name) or self.month
        self.speeds = [speed] if speed else [speed for speed in Speed if speed.value in self._name]

        blocks = self._blocks()
        start = next(blocks, "").lstrip()
        self._is_xml = start.startswith("<")
        self._fields = (self._open_xml if self._is_xml else self._open_txt)(start, blocks)

    @property
    def share_read(self) -> float:
        return self._bytes_read / self._size

    def rows(self) -> Iterator[Row]:
        """A stray damaged row in ten thousand is skipped, as the rest is still needed. More mean a broken file."""
        count = 0
        for place, fields in self._fields:
            fide_id, name, fed, sex, title, born, std, std_k, rpd, rpd_k, blz, blz_k, womens_title = fields
            try:
                name = name.strip(" ,")
                row = (
                    int(fide_id),
                    name if name.isprintable() else tidy(name),
                    _federation(fed),
                    _sex(sex),
                    _title(title),
                    _number(born),
                    _number(std),
                    _number(std_k),
                    _number(rpd),
                    _number(rpd_k),
                    _number(blz),
                    _number(blz_k),
                    _title(womens_title),
                )
                if not 0 < row[0] < FIDE_IDS.stop or len(name) > MAX_NAME:
                    raise ValueError
            except ValueError:
                self.skipped.append(place)
                if len(self.skipped) > MAX_ROWS // 10_000:
                    break
                continue
            count += 1
            if count > MAX_ROWS:
                raise BadFile(
                    Message(
                        "The list has more than %(most)s players, which is twice as many as FIDE's.",
                        most=Large(MAX_ROWS),
                    )
                )
            yield row
        if len(self.skipped) > count // 10_000:
            if self._is_xml:
                raise BadFile(
                    Message(
                        "Player number %(number)s of the file has a damaged ID, federation or rating.",
                        number=self.skipped[0],
                    )
                )
            raise BadFile(Message("This line does not fit the columns of FIDE's list."), self.skipped[0])
        if not count:
            raise BadFile(Message("The list holds no players."))

    def _unzip(self) -> None:
        try:
            archive = ZipFile(self._stream)
            members = [
                member
                for member in archive.infolist()
                if member.filename.lower().endswith((".txt", ".xml")) and not member.filename.startswith("__MACOSX")
            ]
            if len(members) != 1:
                raise BadFile(Message("The ZIP file must hold one TXT or XML file, as FIDE's does."))
            self._stream, self._size = archive.open(members[0]), members[0].file_size
            # A month's list appears on its first day, or on the eve.
            if members[0].date_time[0] > 1980:  # which is ZIP's "no date"
                self.month = (date(*members[0].date_time[:3]) + timedelta(days=1)).replace(day=1)
        except _ZIP_ERRORS:
            raise BadFile(Message("The ZIP file is damaged or incomplete. Download it again.")) from None
        self._name += " " + members[0].filename.lower()

    def _blocks(self) -> Iterator[str]:
        # FIDE writes ASCII. A stray byte becomes one character, so that the columns stay in place.
        utf8 = codecs.getincrementaldecoder("utf-8-sig")(errors="replace")
        decoder = io.IncrementalNewlineDecoder(utf8, translate=True)
        try:
            while block := self._stream.read(_BLOCK):
                self._bytes_read += len(block)
                if text := decoder.decode(block):
                    yield text
        except _ZIP_ERRORS:
            raise BadFile(Message("The file is damaged or incomplete. Download it again.")) from None

    def _sources(self, names: tuple[str, ...], combined: bool, rating: str, k: str) -> list[str]:
        """Where each column is found. A list of one speed does not say which, except by its file name."""
        if combined:
            self.speeds = list(Speed)
            return list(names)
        if len(self.speeds) != 1:
            raise BadFile(
                Message("The list has one rating per player. Choose its speed (--speed): standard, rapid or blitz.")
            )
        return [*names[:6], *chain(*((rating, k) if speed in self.speeds else ("none", "none") for speed in Speed))]

    def _open_txt(self, start: str, blocks: Iterator[str]) -> Iterator[_Fields]:
        header, _, rest = start.partition("\n")
        headings = list(re.finditer(r"\S+\s*", re.sub(r"id\snumber", "id       ", header.lower())))
        columns = {heading[0].strip(): slice(*heading.span()) for heading in headings}
        rating = next((heading for heading in columns if _month(heading)), "")
        combined = columns.keys() >= {*_HEADINGS}
        if not combined and not columns.keys() >= {*_HEADINGS[:6], rating, "k"}:
            raise BadFile(_NOT_A_LIST)
        self.month = _month(rating) or self.month
        places = [columns.get(name, slice(0)) for name in (*self._sources(_HEADINGS, combined, rating, "k"), "wtit")]
        return _txt_fields(chain([rest], blocks), places, len(header), columns.get("otit", columns["tit"]).stop)

    def _open_xml(self, start: str, blocks: Iterator[str]) -> Iterator[_Fields]:
        if not re.match(r"(<\?xml[^>]*>\s*)?<playerslist[\s>/]", start):
            raise BadFile(_NOT_A_LIST)
        elements = self._sources(_ELEMENTS, "<rapid_rating" in start, "rating", "k")
        return _xml_fields(chain([start], blocks), [*elements, "w_title"])


def _txt_fields(blocks: Iterable[str], places: list[slice], width: int, titles_end: int) -> Iterator[_Fields]:
    cut = itemgetter(*places)
    number, line, unfinished = 1, "", ""
    for block in blocks:
        *lines, unfinished = (unfinished + block).split("\n")
        if len(unfinished) > 10 * width:
            raise BadFile(Message("This line is far longer than those of FIDE's list."), number + len(lines) + 1)
        for line in lines:
            number += 1
            if len(line) > width and line[titles_end - 1] != " ":
                # Many arbiter and trainer titles push the rest of the line to the right.
                line = line[:titles_end] + line[titles_end + len(line) - width :]
            if line.strip():
                yield number, cut(line)
    if unfinished.strip():
        if len(unfinished) < (width if len(line) == width else places[5].start + 1):
            raise BadFile(Message("The file ends in the middle of this line. Download it again."), number + 1)
        yield number + 1, cut(unfinished)


def _xml_fields(blocks: Iterable[str], elements: list[str]) -> Iterator[_Fields]:
    # An outer element of our own lets us read the tree while it grows. Parser events for 40 million elements are slow.
    builder = ElementTree.TreeBuilder()
    root = builder.start("file", {})
    parser = ElementTree.XMLParser(target=builder)
    blanks = [""] * len(elements)
    number = 0
    try:
        for block in chain(blocks, [""]):
            if block:
                parser.feed(block)
            else:
                parser.close()
            players = root[0][: -1 if block else None] if len(root) else []
            if not players and len(block) > _BLOCK // 8 and "</player>" not in block:
                raise BadFile(_NOT_A_LIST)
            for player in players:
                number += 1
                yield number, tuple(map(player.findtext, elements, blanks))
            if players:
                del root[0][: len(players)]
    except ElementTree.ParseError as error:
        raise BadFile(Message("The XML is damaged or ends too early. Download it again."), error.position[0]) from None


def _month(text: str) -> date | None:
    found = _MONTH.search(text)
    return date(2000 + int(found[2]), _MONTHS.index(found[1]) + 1, 1) if found else None


@lru_cache(maxsize=16384)
def _number(text: str) -> int:
    """A rating, a K or a year."""
    number = int(text.strip() or 0)
    if not 0 <= number <= MAX_RATING:
        raise ValueError
    return number


@lru_cache(maxsize=1024)
def _federation(text: str) -> str:
    if not re.fullmatch(r"([A-Za-z]{3})?\s*", text):
        raise ValueError
    return text.strip().upper()


@lru_cache(maxsize=64)
def _sex(text: str) -> str:
    return {"M": "m", "F": "w"}.get(text.strip().upper(), "")


@lru_cache(maxsize=64)
def _title(text: str) -> str:
    try:
        return read_title(text.strip())
    except ValueError:
        return ""
