"""Each game stands on two players' lines, which must agree."""

from players.shared.messages import Message
from players.shared.refusals import BadFile
from tournaments.formats.trf.player_lines import BLANK, PlayerLine
from tournaments.formats.warnings import FileWarning
from tournaments.rules.crosstable import Colour, Outcome, Result

RESULTS = frozenset(result.outcomes for result in Result)
ON_OPPONENTS = Message("The two lines disagree on who plays whom.")
ON_RESULT = Message("The two lines disagree on the result.")
ON_COLOURS = Message("The two lines disagree on the colours.")


def count_paired_rounds(lines: dict[int, PlayerLine]) -> int:
    """The last round with a game in it. Cells after that round hold byes entered ahead."""
    paired = 0
    for entry in lines.values():
        for number in range(len(entry.cells), paired, -1):
            if entry.cells[number - 1].opponent:
                paired = number
                break
    return paired


def check_games(lines: dict[int, PlayerLine], paired: int, warnings: list[FileWarning]) -> None:
    """Fills short lines, refuses a game whose lines disagree, and gives colours to a game that has none."""
    for entry in lines.values():
        entry.cells.extend([BLANK] * (paired - len(entry.cells)))
    cells = {number: entry.cells for number, entry in lines.items()}
    for number, turns in cells.items():
        for index in range(paired):
            outcome, opponent, colour, rated = turns[index][:4]
            if not opponent:
                continue
            if opponent not in cells or opponent == number:
                cause = Message(
                    "In round %(round)s, %(name)s meets number %(number)s, who is not another player in the file.",
                    round=index + 1,
                    name=lines[number].player.name,
                    number=opponent,
                )
                raise BadFile(cause, lines[number].line)
            other = cells[opponent][index]
            if other.opponent != number:
                raise disagreement(lines[number], lines[opponent], index, ON_OPPONENTS)
            if opponent < number:
                continue
            if (outcome, other.outcome) not in RESULTS or rated is not other.rated:
                raise disagreement(lines[number], lines[opponent], index, ON_RESULT)
            if not (colour and other.colour):
                give_colours(lines[number], lines[opponent], index, warnings)
            elif colour is other.colour:
                raise disagreement(lines[number], lines[opponent], index, ON_COLOURS)


def disagreement(one: PlayerLine, other: PlayerLine, index: int, subject: Message) -> BadFile:
    cells = [entry.cells[index] for entry in (one, other)]
    cell, other_cell = (f"{cell.opponent or '0000'} {cell.colour or '-'} {cell.outcome}" for cell in cells)
    cause = Message(
        "In round %(round)s, %(name)s has “%(cell)s” and %(other)s on line %(line)s has “%(other_cell)s”. %(subject)s",
        round=index + 1,
        name=one.player.name,
        cell=cell,
        other=other.player.name,
        line=other.line,
        other_cell=other_cell,
        subject=subject,
    )
    return BadFile(cause, one.line)


def give_colours(one: PlayerLine, other: PlayerLine, index: int, warnings: list[FileWarning]) -> None:
    """Old files give a forfeit no colours. Neither pairings nor tie-breaks use them, so any will do."""
    mine, theirs = one.cells[index], other.cells[index]
    colour = mine.colour or (theirs.colour or Colour.BLACK).other
    if not (mine.colour or theirs.colour) and (mine.played or mine.outcome is Outcome.PENDING):
        message = Message(
            "The game in round %(round)s has no colours. %(name)s gets White.", round=index + 1, name=one.player.name
        )
        warnings.append(FileWarning(message, one.line))
    one.cells[index] = mine._replace(colour=colour)
    other.cells[index] = theirs._replace(colour=colour.other)
