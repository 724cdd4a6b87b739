"""Each game stands on two players' lines, which must agree."""

from players.shared.refusals import BadFile
from tournaments.formats.reading import Doubt
from tournaments.formats.trf.player_lines import BLANK, PlayerLine
from tournaments.rules.crosstable import Colour, Outcome, Result

RESULTS = frozenset(result.outcomes for result in Result)


def count_paired_rounds(lines: dict[int, PlayerLine]) -> int:
    """Later cells hold byes entered ahead."""
    paired = 0
    for entry in lines.values():
        for number in range(len(entry.cells), paired, -1):
            if entry.cells[number - 1].opponent:
                paired = number
                break
    return paired


def check_games(lines: dict[int, PlayerLine], paired: int, doubts: list[Doubt]) -> None:
    """Fills short lines, refuses a game whose lines disagree, and gives colours to a game that has none."""
    for entry in lines.values():
        entry.cells.extend([BLANK] * (paired - len(entry.cells)))
    cells = {number: entry.cells for number, entry in lines.items()}
    for number, turns in cells.items():
        for index in range(paired):
            outcome, opponent, colour, rated, _, _ = turns[index]
            if not opponent:
                continue
            if opponent not in cells or opponent == number:
                cause = f"In round {index + 1}, {lines[number].player.name} meets number {opponent}"
                raise BadFile(f"{cause}, who is not another player in the file.", lines[number].line)
            other = cells[opponent][index]
            if other.opponent != number:
                raise disagreement(lines[number], lines[opponent], index, "who plays whom")
            if opponent < number:
                continue
            if (outcome, other.outcome) not in RESULTS or rated is not other.rated:
                raise disagreement(lines[number], lines[opponent], index, "the result")
            if not (colour and other.colour):
                give_colours(lines[number], lines[opponent], index, doubts)
            elif colour is other.colour:
                raise disagreement(lines[number], lines[opponent], index, "the colours")


def disagreement(one: PlayerLine, other: PlayerLine, index: int, subject: str) -> BadFile:
    cells = [entry.cells[index] for entry in (one, other)]
    said = [f"“{cell.opponent or '0000'} {cell.colour or '-'} {cell.outcome}”" for cell in cells]
    return BadFile(
        f"In round {index + 1}, {one.player.name} has {said[0]} and {other.player.name} on line {other.line} "
        f"has {said[1]}. The two lines disagree on {subject}.",
        one.line,
    )


def give_colours(one: PlayerLine, other: PlayerLine, index: int, doubts: list[Doubt]) -> None:
    """Old files give a forfeit no colours. Neither pairings nor tie-breaks use them, so any will do."""
    mine, theirs = one.cells[index], other.cells[index]
    colour = mine.colour or (theirs.colour or Colour.BLACK).other
    if not (mine.colour or theirs.colour) and (mine.played or mine.outcome is Outcome.PENDING):
        doubts.append(Doubt(f"The game in round {index + 1} has no colours. {one.player.name} gets White.", one.line))
    one.cells[index] = mine._replace(colour=colour)
    other.cells[index] = theirs._replace(colour=colour.other)
