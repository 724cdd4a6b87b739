"""What a result is worth: records 162, 299, XXS and BB?."""

import re
from collections import defaultdict
from typing import NamedTuple

from players.shared.messages import Message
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


class Mention(NamedTuple):
    """A value that a scoring record gives to some kinds of result."""

    record: Record
    keys: list[str]
    points: Points


class Irregular(NamedTuple):
    """Record 299."""

    keys: list[str]  # none for a bonus or penalty
    points: Points
    round: int  # 0 is all
    numbers: list[int]  # none is all


def read_irregular(record: Record, lines: dict[int, PlayerLine]) -> Irregular:
    kind, text = record.text[4:5].strip().upper(), record.text
    if kind and kind not in KEYS["299"]:
        raise record.refuse(
            Message("“%(text)s” is not one of the types %(types)s.", text=kind, types=" ".join(KEYS["299"]))
        )
    if text[13:14] == ".":  # Sharly Chess sets its fields two columns further left
        text = "  " + text
    numbers = read_numbers(record, text[22:], lines)
    return Irregular(KEYS["299"].get(kind, "").split(), record.points(text[12:18]), record.round(text[18:22]), numbers)


def read_mentions(records: Records) -> list[Mention]:
    mentions = []
    for record in records.all(*CODES):
        if record.code.startswith("BB"):
            keys, pairs = KEYS["BB"], [(record.code[2], record.data)]
        else:
            keys, pairs = KEYS[record.code], re.findall(r"([A-Z]+)[ =]*([^ A-Z]*)", record.data.upper())
        for symbol, text in pairs:
            if symbol not in keys or not text:
                cause = Message(
                    "It must give one of %(symbols)s and its points, not “%(text)s”.",
                    symbols=" ".join(keys),
                    text=symbol[:20],
                )
                raise record.refuse(cause)
            if not 0 <= (points := record.points(text)) < 1000:
                raise record.refuse(Message("A result is worth from 0 to 99.9 points, not %(text)s.", text=text[:20]))
            mentions.append(Mention(record, keys[symbol].split(), points))
    return mentions


def values_of(mentions: list[Mention]) -> tuple[dict[str, Points], list[tuple[Record, Record]]]:
    """Each key's last value, and the records that were overruled, each with the one that overruled it."""
    last: dict[str, Mention] = {}
    overruled = {}
    for mention in mentions:
        for key in mention.keys:
            earlier, last[key] = last.get(key, mention), mention
            # XXS may set a group of values and then single ones, as in `XXS W=3 FPB=1`.
            refines = mention.record.code == "XXS" and len(mention.keys) < len(earlier.keys)
            if earlier.points != mention.points and not (refines and earlier.record.code == "XXS"):
                overruled[earlier.record] = mention.record
    # In XXS alone, the bye does not follow the win.
    bye = {"PAB": 10} if any(mention.record.code == "XXS" for mention in mentions) else {}
    return bye | {key: mention.points for key, mention in last.items()}, list(overruled.items())


def read_values(records: Records, lines: dict[int, PlayerLine], paired: int) -> dict[str, Points]:
    """Of scoring records that contradict each other, the last is used, unless the points column bears out the first."""
    mentions = read_mentions(records)
    values, overruled = values_of(mentions)
    if overruled:
        first_wins = values_of(sorted(mentions, key=lambda mention: -mention.record.line))
        if totals_explained(first_wins[0], lines, paired) > totals_explained(values, lines, paired):
            values, overruled = first_wins
    for record, used in overruled:
        records.overrule(record, used)
    return values


def totals_explained(stated: dict[str, Points], lines: dict[int, PlayerLine], paired: int) -> int:
    worth = scoring_of(with_defaults(stated)).by_outcome()
    return sum(entry.points == sum(worth[turn.outcome] for turn in entry.cells[:paired]) for entry in lines.values())


def with_defaults(stated: dict[str, Points]) -> dict[str, Points]:
    return DEFAULTS | {"PAB": stated.get("WW", DEFAULTS["WW"])} | stated


def scoring_of(values: dict[str, Points]) -> Scoring:
    return Scoring(*(values[key] for key in ("WW", "WD", "WL", "PAB", "FL", "ZPB")))


def read_scoring(records: Records, lines: dict[int, PlayerLine], paired: int) -> tuple[Scoring | None, Adjustments]:
    """The scoring, if the file states one. What `Scoring` cannot express is kept as bonuses and penalties."""
    stated = read_values(records, lines, paired)
    special, general = [], []
    adjustments: Adjustments = defaultdict(list)
    for record in records.all("299"):
        rule = read_irregular(record, lines)
        if not rule.keys and not rule.numbers:
            records.warn(Message("This bonus or penalty names no player and is left out."), record.line)
        elif not rule.keys:
            for number in rule.numbers:
                adjustments[number].append((rule.round or max(paired, 1), rule.points))
        elif rule.round or rule.numbers or not 0 <= rule.points < 1000:
            special.append(rule)
        else:
            general.append(Mention(record, rule.keys, rule.points))
    # Record 299 is there to depart from the scoring, so it can only contradict another 299.
    departures, overruled = values_of(general)
    stated |= departures
    for record, used in overruled:
        records.overrule(record, used)
    if not stated and not special:
        return None, adjustments

    values = with_defaults(stated)
    scoring = scoring_of(values)
    if not scoring.win >= scoring.draw >= scoring.loss or scoring.win == scoring.loss:
        raise records.last(*CODES, "299").refuse(
            Message("A win must be worth more than a loss, and a draw lie between them.")
        )
    uneven = special or any(len({values[key] for key in group.split()}) > 1 for group in GROUPS.values())
    if uneven and add_departures(adjustments, lines, paired, scoring, values, special):
        message = Message(
            "Some results are scored unlike others of their kind. The differences become bonuses and penalties."
        )
        records.warn(message, records.last(*CODES, "299").line)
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
