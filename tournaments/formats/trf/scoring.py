"""What a result is worth: records 162, 299, XXS and BB?."""

import re
from collections import defaultdict
from typing import NamedTuple

from tournaments.formats.trf.player_lines import PlayerLine
from tournaments.formats.trf.records import Record, Records
from tournaments.formats.trf.requests import read_numbers
from tournaments.rules.crosstable import Colour, Outcome, Points, Scoring

CODES = ("162", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU")

# JaVaFo's keys are the finest division, so every other record is put in their terms.
DEFAULTS = {"WW": 10, "BW": 10, "FW": 10, "FPB": 10, "WD": 5, "BD": 5, "HPB": 5, "WL": 0, "BL": 0, "FL": 0, "ZPB": 0}
GROUPS = {"W": "WW BW FW FPB", "D": "WD BD HPB", "L": "WL BL"}
KEYS = {
    "XXS": GROUPS | {key: key for key in (*DEFAULTS, "PAB")},
    "162": GROUPS | {"A": "FL ZPB", "Z": "FL ZPB", "P": "PAB", "X": ""},
    "BB": GROUPS | {"Z": "ZPB", "F": "FL", "U": "PAB"},
    "299": {"W": "WW BW", "D": "WD BD", "L": "WL BL", "F": "FPB", "H": "HPB", "Z": "ZPB", "+": "FW", "-": "FL"},
}
UNPLAYED_KEYS = {"+": "FW", "-": "FL", "F": "FPB", "H": "HPB", "Z": "ZPB", "U": "PAB"}
PLAYED_KEYS = {"1": "W", "=": "D", "0": "L"}

Adjustments = dict[int, list[tuple[int, Points]]]


class Irregular(NamedTuple):
    """Record 299."""

    keys: list[str]  # none for a bonus or penalty
    points: Points
    round: int  # 0 is all
    numbers: list[int]  # none is all


def read_irregular(record: Record, lines: dict[int, PlayerLine]) -> Irregular:
    kind, text = record.text[4:5].strip().upper(), record.text
    if kind and kind not in KEYS["299"]:
        raise record.refuse(f"“{kind}” is not one of the types {' '.join(KEYS['299'])}.")
    if text[13:14] == ".":  # Sharly Chess sets its fields two columns further left
        text = "  " + text
    numbers = read_numbers(record, text[22:], lines)
    return Irregular(KEYS["299"].get(kind, "").split(), record.points(text[12:18]), record.round(text[18:22]), numbers)


def read_values(records: Records) -> dict[str, Points]:
    """The values that the scoring records mention; the last mention wins."""
    values: dict[str, Points] = {}
    for record in records.all(*CODES):
        if record.code.startswith("BB"):
            keys, pairs = KEYS["BB"], [(record.code[2], record.data)]
        else:
            keys, pairs = KEYS[record.code], re.findall(r"([A-Z]+)[ =]*([^ A-Z]*)", record.data.upper())
        if record.code == "XXS":
            values.setdefault("PAB", 10)  # here alone, the bye does not follow the win
        for symbol, text in pairs:
            if symbol not in keys or not text:
                raise record.refuse(f"expected one of {' '.join(keys)} and its points, not “{symbol[:20]}”.")
            if not 0 <= (points := record.points(text)) < 1000:
                raise record.refuse(f"a result is worth from 0 to 99.9 points, not {text}.")
            values |= dict.fromkeys(keys[symbol].split(), points)
    return values


def read_scoring(records: Records, lines: dict[int, PlayerLine], paired: int) -> tuple[Scoring | None, Adjustments]:
    """The scoring, if the file states one. What `Scoring` cannot express is kept as bonuses and penalties."""
    stated = read_values(records)
    special = []
    adjustments: Adjustments = defaultdict(list)
    for record in records.all("299"):
        rule = read_irregular(record, lines)
        if not rule.keys and not rule.numbers:
            records.doubt("This bonus or penalty names no player and is left out.", record.line)
        elif not rule.keys:
            for number in rule.numbers:
                adjustments[number].append((rule.round or max(paired, 1), rule.points))
        elif rule.round or rule.numbers or not 0 <= rule.points < 1000:
            special.append(rule)
        else:
            stated |= dict.fromkeys(rule.keys, rule.points)
    if not stated and not special:
        return None, adjustments

    values = DEFAULTS | stated
    values.setdefault("PAB", values["WW"])
    scoring = Scoring(*(values[key] for key in ("WW", "WD", "WL", "PAB", "FL", "ZPB")))
    if not scoring.win >= scoring.draw >= scoring.loss or scoring.win == scoring.loss:
        raise records.last(*CODES, "299").refuse("a win must be worth more than a loss, and a draw lie between them.")
    uneven = special or any(len({values[key] for key in group.split()}) > 1 for group in GROUPS.values())
    if uneven and add_departures(adjustments, lines, paired, scoring, values, special):
        text = "Some results are scored unlike others of their kind. The differences become bonuses and penalties."
        records.doubt(text, records.last(*CODES, "299").line)
    return scoring, adjustments


def add_departures(
    adjustments: Adjustments,
    lines: dict[int, PlayerLine],
    paired: int,
    scoring: Scoring,
    values: dict[str, Points],
    special: list[Irregular],
) -> bool:
    worth, found = scoring.by_outcome(), False
    given = {(k, rule.round, n): rule.points for rule in special for k in rule.keys for n in rule.numbers or [0]}
    for number, entry in lines.items():
        for round_number, turn in enumerate(entry.cells[:paired], 1):
            if turn.outcome is Outcome.PENDING:
                continue
            side = "W" if turn.colour is Colour.WHITE else "B"
            key = UNPLAYED_KEYS.get(turn.outcome) or side + PLAYED_KEYS[turn.outcome]
            scopes = ((key, round_number, number), (key, 0, number), (key, round_number, 0), (key, 0, 0))
            points = next((given[scope] for scope in scopes if scope in given), values[key])
            if difference := points - worth[turn.outcome]:
                adjustments[number].append((round_number, difference))
                found = True
    return found
