"""Small tournaments written as a crosstable prints them."""

import re

from tournaments.rules.crosstable import Colour, Crosstable, Outcome, Player, Turn

BYES = {"PAB": Outcome.PAIRING_BYE, "FPB": Outcome.FULL_BYE, "HPB": Outcome.HALF_BYE, "ZPB": Outcome.ZERO_BYE}


def crosstable(lines, **settings):
    """A line per player: the rating, then each round as `9w1`, `4b½`, `2w+` (a forfeit), `3b?` (running) or a bye."""
    players = {}
    for number, line in enumerate(lines.strip().splitlines(), 1):
        rating, *rounds = line.split()
        players[number] = Player(number, f"Player {number}", int(rating), tuple(map(_turn, rounds)))
    return Crosstable(players, **{"rounds": len(players[1].turns)} | settings)


def with_player(table, number, **changes):
    return table._replace(players={**table.players, number: table.players[number]._replace(**changes)})


def _turn(text):
    if text in BYES:
        return Turn(BYES[text])
    opponent, colour, outcome = re.fullmatch(r"(\d+)([wb])(.)", text).groups()
    return Turn(Outcome(outcome.replace("½", "=")), int(opponent), Colour(colour))


# The five-round Swiss of the FIDE Technical Commission's tie-break exercises (2023).
EXERCISE = crosstable("""
    2200  9w1 13b½  2w½ 15b1  4w½
    2150 10b1  7w1  1b½ 16w1  3b½
    2100 11w½  6b1  8w1  4b½  2w½
    2050 12b1  HPB 13w1  3w½  1b½
    2000 13w0 15b0 11w1  7b½ 10w1
    1950 14b0  3w0  PAB 10w1  8b1
    1900 15w1  2b0 16b0  5w½ 11b0
    1850 16b½ 14w1  3b0 13w1  6w0
    1800  1b0 10w0  HPB 11b-  PAB
    1750  2w0  9b1 15w0  6b0  5b0
    1700  3b½ 16w0  5b0  9w+  7w1
    1650  4w0  PAB 14b+  ZPB  ZPB
    1600  5b1  1w½  4b0  8b0 14w0
    1550  6w1  8b0 12w-  ZPB 13b1
    1500  7b0  5w1 10b1  1w0 16b0
    1450  8w½ 11b1  7w1  2b0 15w1
""")
