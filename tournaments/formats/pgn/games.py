"""A PGN file's games, as tags and a result."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from players.rules.names import tidy
from players.shared.refusals import BadFile
from tournaments.rules.crosstable import Result

MAX_GAMES = 100_000
MAX_TAGS = 2_000_000
TAG = re.compile(r'\[[ \t]*(\w{1,40})[ \t]*"(?:([^\n]{0,1000}?)"[ \t]*\])?')
USED = {
    *("event", "site", "round", "board", "result", "termination"),
    *("date", "utcdate", "utctime", "eventdate", "timecontrol"),
    *(side + tag for side in ("white", "black") for tag in ("", "elo", "title", "fideid", "team", "fed")),
}
RESULTS = {
    "1-0": Result.WHITE_WINS,
    "0-1": Result.BLACK_WINS,
    **dict.fromkeys(("1/2-1/2", "1/2", "0.5-0.5", "=-=", "="), Result.DRAW),
    **dict.fromkeys(("+--", "+/-", "+-", "1-0ff", "1f-0f"), Result.WHITE_WINS_BY_FORFEIT),
    **dict.fromkeys(("--+", "-/+", "-+", "0-1ff", "0f-1f"), Result.BLACK_WINS_BY_FORFEIT),
    **dict.fromkeys(("---", "-/-", "--", "0f-0f", "doubleforfeit"), Result.DOUBLE_FORFEIT),
    "1/2-0": Result.HALF_ZERO,
    "0-1/2": Result.ZERO_HALF,
    "0-0": Result.ZERO_ZERO,
    **dict.fromkeys(("*", "?", ""), Result.PENDING),
}
SPELLINGS = str.maketrans({"½": "1/2", "–": "-", "—": "-", "−": "-", ":": "-", ",": ".", " ": None})
BY_FORFEIT = {Result.WHITE_WINS: Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS: Result.BLACK_WINS_BY_FORFEIT}
CLOSING_RESULT = re.compile(r"(?:^|[\s}])(1-0|0-1|1/2-1/2)\s*$")
COMMENT = re.compile(r"\{([^{}]*)\}")
FIRST_MOVE = re.compile(r"[a-h][1-8]")


class Tagged(NamedTuple):
    line: int
    tags: dict[str, str]  # names in lower case; unknown values are left out
    result: Result
    rated: bool
    has_moves: bool


def read_games(text: str) -> list[Tagged]:
    if text.count('"') > 2 * MAX_TAGS or text.count("[White ") > MAX_GAMES:
        raise BadFile(f"A PGN file may have up to {MAX_GAMES:,} games and {MAX_TAGS:,} tags. This one has more.")
    return [read_game(*parts) for parts in split_games(text.replace("\r\n", "\n").replace("\r", "\n"))]


def split_games(text: str) -> Iterator[tuple[int, dict[str, str], str]]:
    """Each game's first line, its tags, and what follows them."""
    tags: dict[str, str] = {}
    line, counted, end, seen, commented = 1, 0, 0, 0, False
    for found in TAG.finditer(text):
        name, value, start = found[1].lower(), found[2], found.start()
        if value is None:
            raise BadFile(f'The tag {found[1]} is not closed with "] on its line.', text.count("\n", 0, start) + 1)
        opened, closed = text.rfind("{", seen, start), text.rfind("}", seen, start)
        commented = name != "event" and (commented if opened == closed else opened > closed)
        seen = found.end()
        if commented:
            continue
        if tags and (name in tags or text[end:start].strip()):
            yield line, tags, text[end:start]
            tags = {}
        if not tags:
            line, counted = line + text.count("\n", counted, start), start
        if name in USED:
            tags[name] = value
        end = seen
    if tags:
        yield line, tags, text[end:]


def read_game(line: int, written: dict[str, str], moves: str) -> Tagged:
    tags = {
        name: tidy(re.sub(r'\\(["\\])', r"\1", value) if "\\" in value else value)
        for name, value in written.items()
        if value.strip("?-. ") or name == "result"
    }
    if not (tags.get("white") and tags.get("black")):
        raise BadFile("The game does not name both players in its White and Black tags.", line)
    result = known_result(tags.get("result", ""))
    if result is None:
        raise BadFile(f"“{tags['result'][:20]}” is no result. Write 1-0, 0-1, 1/2-1/2, or * for none.", line)
    if closing := CLOSING_RESULT.search(moves.rstrip()[-12:]):
        if result is Result.PENDING:
            result = RESULTS[closing[1]]
        elif result not in (RESULTS[closing[1]], BY_FORFEIT.get(RESULTS[closing[1]])):
            raise BadFile(f"The Result tag says {tags['result']}, but the moves end with {closing[1]}.", line)

    has_moves = len(moves) > 300 or bool(FIRST_MOVE.search(COMMENT.sub("", moves)))
    remarks = [] if has_moves else [remark.strip().lower() for remark in COMMENT.findall(moves)]
    if not has_moves and re.search(
        r"(?<!time )forfeit|unplayed", " ".join([*remarks, tags.get("termination", "").lower()])
    ):
        result = BY_FORFEIT.get(result, result)
    if result is Result.PENDING:
        result = next(filter(None, map(known_result, remarks)), result)
    return Tagged(line, tags, result, "not rated" not in remarks, has_moves)


def known_result(text: str) -> Result | None:
    return RESULTS.get(text.lower().translate(SPELLINGS))
