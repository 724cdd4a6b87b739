"""A PGN file's games, as tags and a result."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from players.formats.dates import possible_dates
from players.rules.names import tidy
from players.shared.messages import Large, Message
from players.shared.refusals import BadFile
from tournaments.rules.crosstable import Result

MAX_GAMES = 100_000
MAX_TAGS = 2_000_000
SIDES = ("white", "black")
TAG = re.compile(r'\[[ \t]*(\w{1,40})[ \t]*"(?:([^\n]{0,1000}?)"[ \t]*\])?')
USED = {
    *("event", "broadcastname", "section", "site", "round", "board", "result", "termination"),
    *("date", "time", "utcdate", "utctime", "eventdate", "timecontrol", "eventtype", "tiebreak"),
    *(
        side + tag
        for side in SIDES
        for tag in ("", "elo", "title", "fideid", "team", "fed", "number", "seed", "namedwinner")
    ),
}
RESULTS = {
    "1-0": Result.WHITE_WINS,
    "0-1": Result.BLACK_WINS,
    **dict.fromkeys(("1/2-1/2", "1/2", "0.5-0.5", "=-=", "="), Result.DRAW),
    **dict.fromkeys(("+--", "+/-", "+-", "1-0ff", "1f-0f"), Result.WHITE_WINS_BY_FORFEIT),
    **dict.fromkeys(("--+", "-/+", "-+", "0-1ff", "0f-1f"), Result.BLACK_WINS_BY_FORFEIT),
    **dict.fromkeys(("---", "-/-", "--", "0f-0f", "0-0ff", "doubleforfeit"), Result.DOUBLE_FORFEIT),
    "1/2-0": Result.HALF_ZERO,
    "0-1/2": Result.ZERO_HALF,
    "0-0": Result.ZERO_ZERO,
    **dict.fromkeys(("*", "?", ""), Result.PENDING),
}
SPELLINGS = str.maketrans({"½": "1/2", "–": "-", "—": "-", "−": "-", ":": "-", ",": ".", " ": None})
BY_FORFEIT = {
    Result.WHITE_WINS: Result.WHITE_WINS_BY_FORFEIT,
    Result.BLACK_WINS: Result.BLACK_WINS_BY_FORFEIT,
    Result.ZERO_ZERO: Result.DOUBLE_FORFEIT,
}
CLOSING_RESULT = re.compile(r"(?:^|[\s}])(1-0|0-1|1/2-1/2)\s*$")
COMMENT = re.compile(r"\{([^{}]*)\}")
TOKEN = re.compile(r"\{[^}]*\}?|(?:;|^%).*|[()]|[^\s{;()]+", re.MULTILINE)
SQUARE = re.compile(r"[a-h][1-8]|O-O(?:-O)?")
ROUND = re.compile(r"\D*([0-9]{1,9})(?:\.([0-9]{1,4}))?")


class WrittenGame(NamedTuple):
    """A game as the file has it, before anything is checked."""

    line: int
    tags: dict[str, str]  # names in lower case; unknown values are left out
    text: str  # what follows the tags
    round: int  # 0 where the tag gives none
    board: int

    @property
    def names(self) -> str:
        return " – ".join(self.tags.get(side, "?") for side in SIDES)

    @property
    def day(self) -> date | None:
        return _day(self.tags.get("date", "")) or _day(self.tags.get("utcdate", ""))

    @property
    def time(self) -> str:
        return self.tags.get("utctime") or self.tags.get("time", "")

    def moves(self) -> Iterator[str]:
        """The square that each half-move of the main line reaches, which is the same in every notation."""
        depth = 0
        for found in TOKEN.finditer(self.text):
            token = found[0]
            if token in "()":
                depth += 1 if token == "(" else -1
            elif depth <= 0 and token[0] not in "{;%":
                if token in ("1-0", "0-1", "1/2-1/2", "*"):
                    return
                yield from SQUARE.findall(token)[-1:]


class PgnGame(NamedTuple):
    written: WrittenGame
    result: Result
    rated: bool
    half_moves: int  # counted only up to 2, when both players have moved


def split_games(text: str) -> Iterator[WrittenGame]:
    if text.count('"') > 2 * MAX_TAGS or text.count("[White ") > MAX_GAMES:
        raise BadFile(
            Message(
                "A PGN file may have up to %(games)s games and %(tags)s tags. This one has more.",
                games=Large(MAX_GAMES),
                tags=Large(MAX_TAGS),
            )
        )
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    tags: dict[str, str] = {}
    line, counted, end, seen, commented = 1, 0, 0, 0, False
    for found in TAG.finditer(text):
        name, value, start = found[1].lower(), found[2], found.start()
        if value is None:
            cause = Message('The tag %(tag)s is not closed with "] on its line.', tag=found[1])
            raise BadFile(cause, text.count("\n", 0, start) + 1)
        # A comment may quote tags. An Event tag always begins a game, so an unclosed comment cannot hide the rest.
        opened, closed = text.rfind("{", seen, start), text.rfind("}", seen, start)
        commented = name != "event" and (commented if opened == closed else opened > closed)
        seen = found.end()
        if commented:
            continue
        if tags and (name in tags or text[end:start].strip()):
            yield _written_game(line, tags, text[end:start])
            tags = {}
        if not tags:
            line, counted = line + text.count("\n", counted, start), start
        if name in USED:
            tags[name] = value
        end = seen
    if tags:
        yield _written_game(line, tags, text[end:])


def _written_game(line: int, raw: dict[str, str], text: str) -> WrittenGame:
    tags = {
        name: tidy(re.sub(r'\\(["\\])', r"\1", value) if "\\" in value else value)
        for name, value in raw.items()
        if value.strip("?-. ") or name == "result"
    }
    found = ROUND.match(tags.get("round", ""))
    if not found:
        return WrittenGame(line, tags, text, 0, 0)
    board = found[2] or tags.get("board", "")
    return WrittenGame(line, tags, text, int(found[1]), int(board) if board.isdecimal() and len(board) <= 4 else 0)


def read_game(game: WrittenGame) -> PgnGame:
    line, tags, text, _, _ = game
    if not (tags.get("white") and tags.get("black")):
        raise BadFile(Message("The game does not name both players in its White and Black tags."), line)
    result = known_result(tags.get("result", ""))
    if result is None:
        cause = Message("“%(text)s” is no result. Write 1-0, 0-1, 1/2-1/2, or * for none.", text=tags["result"][:20])
        raise BadFile(cause, line)
    if closing := CLOSING_RESULT.search(text.rstrip()[-12:]):
        if result is Result.PENDING:
            result = RESULTS[closing[1]]
        elif result not in (RESULTS[closing[1]], BY_FORFEIT.get(RESULTS[closing[1]])):
            cause = Message(
                "The Result tag says %(tag)s, but the moves end with %(end)s.", tag=tags["result"], end=closing[1]
            )
            raise BadFile(cause, line)

    half_moves = len(list(islice(game.moves(), 2)))
    if half_moves == 2:
        return PgnGame(game, result, True, half_moves)
    remarks = [remark.strip().lower() for remark in COMMENT.findall(text)]
    if re.search(r"(?<!time )forfeit|unplayed", " ".join([*remarks, tags.get("termination", "").lower()])):
        result = BY_FORFEIT.get(result, result)
    if result is Result.PENDING:
        # Arpad writes the results that PGN lacks as comments.
        result = next(filter(None, map(known_result, remarks)), result)
    return PgnGame(game, result, "not rated" not in remarks, half_moves)


@lru_cache(256)
def _day(text: str) -> date | None:
    return next(iter(possible_dates(text)), None)


@lru_cache(256)
def known_result(text: str) -> Result | None:
    return RESULTS.get(text.lower().translate(SPELLINGS))
