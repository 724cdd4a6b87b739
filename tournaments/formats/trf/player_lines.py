"""Record 001: one player, with a cell for each round."""

import re
from typing import NamedTuple
from unicodedata import normalize

from players.formats.dates import read_birth
from players.rules.names import tidy
from players.shared.messages import Message
from players.shared.refusals import BadFile
from tournaments.formats.people import read_fide_id, read_rating, read_title
from tournaments.formats.trf.records import Record
from tournaments.formats.warnings import FileWarning
from tournaments.rules.crosstable import MAX_ROUNDS, Colour, Outcome, Player, Points, Turn

NAME_END = 47
FIRST_CELL = 89  # with the two blanks before it
CELL = 10
SEXES = {"m": "m", "M": "m", "w": "w", "W": "w", "f": "w", "F": "w"}
COLOURS = {"w": Colour.WHITE, "b": Colour.BLACK, "-": None, " ": None}

GAMES = {
    **{code: (Outcome(code), True) for code in "1=0+-"},
    **{code: (Outcome(rated), False) for code, rated in zip("wdl", "1=0", strict=True)},
    **dict.fromkeys(" ?*z", (Outcome.PENDING, True)),  # Lichess writes Z for a game in progress
    "½": (Outcome.DRAW, True),
}
BYES = {
    **dict.fromkeys("u+1w", Turn(Outcome.PAIRING_BYE)),
    **dict.fromkeys("h=d½", Turn(Outcome.HALF_BYE)),
    **dict.fromkeys("z-0l", Turn(Outcome.ZERO_BYE)),
    "f": Turn(Outcome.FULL_BYE),
}
UNKNOWN_RESULT = r"  (?=[ 0]*[1-9]) *[0-9]+ [wb] [!-~]"
BLANK = Turn(Outcome.ZERO_BYE)
"""A round left empty. Test for it with `is`: it equals a written Z, but the points column may show it was a bye."""

GAME_ENDINGS = {
    f" {letter} {code}": (outcome, colour, rated)
    for letter, colour in COLOURS.items()
    for code, (outcome, rated) in GAMES.items()
}
BYE_ENDINGS = {f" {letter} {code}": turn for letter in COLOURS for code, turn in (BYES | {" ": BLANK}).items()}
_TURN_DEFAULTS = Turn(Outcome.PENDING)[4:]


class PlayerLine(NamedTuple):
    line: int
    player: Player  # without turns
    points: Points | None
    cells: list[Turn]
    is_team: bool = False  # in a team event, the requests to the pairing name teams


class Cells(dict[str, Turn]):
    """Parses each distinct cell once."""

    def __missing__(self, cell: str) -> Turn:
        digits = cell[:6].strip() or "0"
        if not digits.isdecimal():
            raise KeyError(cell)
        if opponent := int(digits):
            outcome, colour, rated = GAME_ENDINGS[cell[6:]]
            turn = tuple.__new__(Turn, (outcome, opponent, colour, rated, *_TURN_DEFAULTS))  # quicker than Turn()
        else:
            turn = BYE_ENDINGS[cell[6:]]
        self[cell] = turn
        return turn


def read_player_line(record: Record, known: Cells, warnings: list[FileWarning]) -> PlayerLine:
    line, text = record
    number = record.number(text[3:8])
    if not 0 < number < 10_000 or text[8:9].strip():
        raise record.refuse(Message("Columns 5 to 8 must hold the starting rank, from 1 to 9999."))
    name, text = (text[14:NAME_END], text) if text.isascii() else realign(text)
    if text[NAME_END : NAME_END + 1].strip() or text[52:53].strip() or "\t" in text:
        raise record.refuse(
            Message("The fields are not in their columns. The name has 15 to 47, and the rating 49 to 52.")
        )
    if not (name := tidy(name)):
        name = f"Player {number}"
        warnings.append(FileWarning(Message("There is no name, so the player is called “%(name)s”.", name=name), line))
    federation = text[53:56]
    try:
        birth_year, birth_date = read_birth(text[69:79].strip())
    except ValueError:
        birth_year, birth_date = 0, None
        message = Message(
            "%(name)s: “%(text)s” is no date or year of birth and is left out.", name=name, text=text[69:79].strip()
        )
        warnings.append(FileWarning(message, line))
    player = Player(
        number,
        name,
        read_rating(text[48:52], name, line),
        title=read_title(text[10:14], line, warnings),
        sex=SEXES.get(text[9:10], ""),
        federation=federation.upper() if federation.isascii() and federation.isalpha() else "",
        fide_id=read_fide_id(text[56:68], line, warnings),
        birth_year=birth_year,
        birth_date=birth_date,
    )
    points = text[79:85].strip()
    return PlayerLine(line, player, record.points(points) if points else None, read_cells(text, line, known, warnings))


def realign(text: str) -> tuple[str, str]:
    """The name, and the line with its columns in place, whether the writer padded by characters or by UTF-8 bytes."""
    by_bytes = len(text.encode(errors="replace")[:NAME_END].decode(errors="ignore"))
    layouts = [(text, NAME_END), (text, by_bytes), (normalize("NFC", text), NAME_END)]
    text, end = max(layouts, key=lambda layout: fit(layout[0][layout[1] :]))
    return normalize("NFC", text[14:end]), text[:14].ljust(NAME_END) + text[end:]


def fit(rest: str) -> int:
    """How many of the rating, the points and the first game stand where they should, in what follows the name."""
    marks = (r" [ \d]{3}\d( |$)", r".{34}\d[.,]\d( |$)", r".{47}\d [wbWB-]")
    return sum(bool(re.match(mark, rest)) for mark in marks)


def read_cells(text: str, line: int, known: Cells, warnings: list[FileWarning]) -> list[Turn]:
    if len(text) > FIRST_CELL + CELL * MAX_ROUNDS:
        raise BadFile(Message("The line has more rounds than the limit of %(most)s.", most=MAX_ROUNDS), line)
    rounds = text[FIRST_CELL:].lower().replace("\xa0", " ")
    starts = range(0, len(rounds), CELL)
    rounds += " " * CELL
    try:
        return [known[rounds[start : start + CELL]] for start in starts]
    except KeyError:
        start = next(start for start in starts if rounds[start : start + CELL] not in known)
        column = FIRST_CELL + start + 3
        if re.fullmatch(UNKNOWN_RESULT, rounds[start : start + CELL]):
            at = FIRST_CELL + start + CELL - 1
            unknown = Message(
                "Round %(round)s has the result code “%(code)s”, which Arpad does not know. The game gets no result.",
                round=start // CELL + 1,
                code=text[at],
            )
            warnings.append(FileWarning(unknown, line))
            return read_cells(f"{text[:at]}?{text[at + 1 :]}", line, known, warnings)
        cause = Message(
            "Round %(round)s reads “%(text)s”. "
            "Columns %(first)s to %(last)s must hold opponent, colour and result, such as “12 w 1”.",
            round=start // CELL + 1,
            text=tidy(text[column - 3 : column + 7]),
            first=column,
            last=column + 7,
        )
        raise BadFile(cause, line) from None
