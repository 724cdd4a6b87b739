"""Invented TRF and PGN files, written without our own writers."""

SAMPLE = """\
012 Harbour Open
022 Ystad
032 SWE
042 2026/05/01
052 2026/05/03
142 4
152 W
192 FIDE_DUTCH
001    1 m FM Ahlgren, Arvid                    2310 SWE    91000001 1990/04/02  1.5    2     3 w 1     4 b =
001    2 wWFM Balode, Biruta                    2150 LAT    91000002 2001/00/00  2.0    1     4 b +     5 b 1
001    3 m    Crane, Colin                      1900 ENG    91000003 1985/00/00  1.0    3     1 b 0  0000 - U
001    4 m    Dale, Dag                         1750 NOR    91000004 2010/00/00  0.5    5     2 w -     1 w =
001    5 w    Ek, Elin                               SWE    91000005 2012/00/00  1.0    4  0000 - U     2 w 0
"""


def line(number, *cells, name=None, rating="", points="", fide_id="", born=""):
    """Record 001. A cell is written as in the file, such as "2 w 1"."""
    start = (
        f"001 {number:4}      {name or f'Player {number}':33} {rating:>4}     {fide_id:>11} {born:10} {points:>4}     "
    )
    return start + "".join(cell.rjust(10) for cell in cells)


def trf(*lines):
    return "\n".join(lines) + "\n"


def game(round_, white, black, result="1-0", moves="1. e4 e5", **tags):
    tags = {"Event": "Club Night", "Round": round_, "White": white, "Black": black, "Result": result} | tags
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} {result}\n\n"


def outcomes(table):
    """Each player's rounds in TRF's codes, such as "1=U"."""
    return ["".join(turn.outcome for turn in player.turns) for player in table.players.values()]
