"""A list of casual games: two players, a result and a day to each line, in cells or typed freely."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from players.formats.dates import date_in_order
from players.formats.facts import BadValue, read_name
from players.formats.sheets import Row, Sheet, read_sheet
from players.rules.names import fold, same_name, tidy
from players.shared.messages import Message
from players.shared.refusals import BadFile

MOST_GAMES = 5000
COLUMNS = {
    "day": Message("Date"),
    "white": Message("White"),
    "black": Message("Black"),
    "result": Message("Result"),
}

_HEADINGS = {
    "day": "date|day|played( on)?|datums?|dag|fecha|data|дата",
    "white": "(name )?(white|weiss|weiß|blancs?|blancas|brancas|vita?|baltie|белые)( player| name)?|player ?(1|a)",
    "black": "(name )?(black|schwarz|noirs?|negras|pretas|svarta?|melnie|черные)( player| name)?|player ?(2|b)",
    "result": "result|res|score|outcome|ergebnis|resultat|resultado|rezultats|результат",
}
_HALF = r"(?:½|1/2|1⁄2|0?[.,]50?|=)"
_DASH = r"\s*[-‐‑–—−:]\s*"
_RESULTS = {f"1{_DASH}0": 2, f"{_HALF}{_DASH}{_HALF}": 1, f"0{_DASH}1": 0}
_WHITES_SCORES = {"1([.,]0+)?|white|w": 2, f"{_HALF}|draw|d": 1, "0([.,]0+)?|black|b": 0}
_ANY_RESULT = re.compile(rf"(?<!\S)({'|'.join(_RESULTS)})(?!\S)")
_ANY_DAY = re.compile(r"(?<!\S)[0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{2,4}(?=[\s,:]|$)[,:]?")
_BETWEEN_NAMES = re.compile(r"\s(?:[-–—]|vs?\.?)\s|[–—]")
_EITHER_WAY = re.compile(r"\s*[0-9]{1,2}[/-][0-9]{1,2}[/-][0-9]")
_NO_GAMES = Message("The list holds no games.")
_TOP = 40  # the header is looked for among so many rows
_EXCEL_DAY_ZERO = date(1899, 12, 30)

Places = Mapping[str, int]


class ListedGame(NamedTuple):
    line: int
    day: date
    white: str
    black: str
    half_points: int  # White's


class OtherLine(NamedTuple):
    line: int
    text: str
    message: Message | str
    mistake: bool  # or else it is plainly no game, such as a title


class GameList(NamedTuple):
    games: list[ListedGame]
    others: list[OtherLine]
    asks_order: bool  # whether its dates can be read day first or month first


def read_game_sheet(data: bytes, encoding: str | None = None, name: str = "") -> Sheet:
    """With the header of a list of games. Lines typed freely become the cells of `COLUMNS`."""
    if not data.strip():
        raise BadFile(_NO_GAMES)
    sheet = _under_header(read_sheet(data, encoding, name))
    if sheet.encoding and not sheet.separator:
        with_commas = _under_header(read_sheet(data, encoding, name, separator=","))
        sheet = with_commas if with_commas.width > 2 and "result" in find_places(with_commas) else sheet
    if sheet.width == 1:
        rows = [row._replace(cells=_cells_of(row.cell(0))) for row in sheet.rows]
        sheet = sheet._replace(headings=list(COLUMNS), rows=rows, width=len(COLUMNS))
    if len(sheet.rows) > MOST_GAMES:
        raise BadFile(Message("At most %(most)d games can be added at once.", most=MOST_GAMES))
    return sheet


def find_places(sheet: Sheet) -> dict[str, int]:
    """Each column by its heading, or else by what most of its cells hold."""
    places = _headed(sheet.headings)
    tests: dict[str, Callable[[str], object]] = {"result": _ANY_RESULT.fullmatch, "day": _is_day}
    for key, fits in (tests | {"white": _is_name, "black": _is_name}).items():
        for place in range(sheet.width):
            cells = [row.cell(place) for row in sheet.rows[:_TOP] if len(row.cells) > 1]
            if place not in places.values() and 2 * sum(bool(fits(cell)) for cell in cells) > len(cells):
                places.setdefault(key, place)
    return places


def read_games(sheet: Sheet, places: Places, usual_day: date, day_first: bool | None = None) -> GameList:
    """`usual_day` is for a list without dates."""
    dates = [row.cell(places.get("day")) for row in sheet.rows]
    readings = [{text: _day(text, first) for text in set(dates) if _EITHER_WAY.match(text)} for first in (True, False)]
    possible = [all(reading.values()) for reading in readings]
    asks_order = all(possible) and readings[0] != readings[1]
    if not asks_order:
        day_first = possible[0] or not possible[1]
    undated = not any(dates)
    found = GameList([], [], asks_order)
    for row in sheet.rows:
        text = " ".join(filter(None, row.cells))[:120]
        if not (row.cell(places.get("result")) or (row.cell(places.get("white")) and row.cell(places.get("black")))):
            found.others.append(OtherLine(row.line, text, Message("This is no game, and is left out."), False))
        elif row.hidden or row.struck:
            message = Message("This line is hidden or struck out in the sheet, and is left out.")
            found.others.append(OtherLine(row.line, text, message, False))
        else:
            try:
                day = usual_day if undated else _read_day(row.cell(places["day"]), day_first)
                found.games.append(_game(row, places, day))
            except BadValue as error:
                found.others.append(OtherLine(row.line, text, error.message, True))
    return found


def _under_header(sheet: Sheet) -> Sheet:
    """The sheet's own header was looked for as that of a list of people."""
    rows = sheet.rows
    if sheet.headings:
        rows = [*sheet.above, Row(rows[0].line - 1, sheet.headings), *rows]
    top = next((at for at, row in enumerate(rows[:_TOP]) if len(_headed(row.cells)) > 1), None)
    headings = [] if top is None else rows[top].cells
    below = rows if top is None else [row for row in rows[top + 1 :] if row.cells != headings]
    if not below:
        raise BadFile(_NO_GAMES)
    return sheet._replace(headings=headings, rows=below, width=max(len(row.cells) for row in rows))


def _headed(cells: Sequence[str]) -> dict[str, int]:
    headings = [" ".join(re.findall(r"[^\W_]+", fold(re.sub(r"\(.*", "", cell[:60])))) for cell in cells]
    pairs = ((key, place) for place in reversed(range(len(cells))) for key in _HEADINGS)
    return {key: place for key, place in pairs if re.fullmatch(_HEADINGS[key], headings[place])}


def _cells_of(line: str) -> list[str]:
    """Of a line such as "2026-12-05 Berg, Anna - Dahl, Carl 1-0", in which the result may stand between the names."""
    line = line[:500]
    day = _ANY_DAY.search(line)
    rest = tidy(_ANY_DAY.sub("", line, 1))
    result = _ANY_RESULT.search(rest)
    names = [rest[: result.start()], rest[result.end() :]] if result else [rest]
    names = [name.strip() for name in names if name.strip()]
    white, *black = (_BETWEEN_NAMES.split(names[0], 1) if len(names) == 1 else names) or [""]
    return [day[0].rstrip(",:") if day else "", white.strip(), "".join(black).strip(), result[0] if result else ""]


def _game(row: Row, places: Places, day: date) -> ListedGame:
    names = [row.cell(places.get(key)) for key in ("white", "black")]
    if not all(names):
        raise BadValue(Message("A game needs the names of both players."))
    white, black = map(read_name, names)
    if same_name(white, black):
        raise BadValue(Message("%(name)s cannot play on both sides.", name=white))
    text = row.cell(places.get("result"))
    for pattern, half_points in (_RESULTS | _WHITES_SCORES).items():
        if re.fullmatch(pattern, text, re.IGNORECASE):
            return ListedGame(row.line, day, white, black, half_points)
    if not text:
        raise BadValue(Message("The result is missing."))
    if _is_day(text):
        raise BadValue(Message("The spreadsheet has turned the result into a date, %(text)s.", text=text[:30]))
    raise BadValue(Message("“%(text)s” is no result of a played game. Write 1-0, ½-½ or 0-1.", text=text[:30]))


def _day(text: str, day_first: bool) -> date | None:
    if re.fullmatch("[34][0-9]{4}", text):  # a date cell that has lost its format
        return _EXCEL_DAY_ZERO + timedelta(days=int(text))
    order = "ymd" if re.match(r"\s*[0-9]{4}", text) else "mdy" if _EITHER_WAY.match(text) and not day_first else "dmy"
    return date_in_order(text, order, date.today().year + 1)


def _read_day(text: str, day_first: bool | None) -> date:
    if not text:
        raise BadValue(Message("The date is missing."))
    if day_first is None and _day(text, True) != _day(text, False):
        raise BadValue(Message("%(text)s can be read in two ways. Say above which it is.", text=text[:30]))
    day = _day(text, day_first is not False)
    if day is None:
        raise BadValue(Message("“%(text)s” is no full date.", text=text[:30]))
    if day > date.today():
        raise BadValue(Message("%(text)s is in the future.", text=text[:30]))
    return day


def _is_day(text: str) -> bool:
    return bool(_day(text, True) or _day(text, False))


def _is_name(text: str) -> bool:
    return sum(map(str.isalpha, text)) > 1 and not any(map(str.isdigit, text))
