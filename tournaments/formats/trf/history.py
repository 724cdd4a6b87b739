"""What happened along the way, in comments: the departures from FIDE's rules, and what each round was paired on.

### FIDE mode | rounds | Changed the number of rounds after the start | round 3 | from 5 | to 7
### Round 4 was paired on {"results": {"2": {"5": "w?", "12": "b?"}}}
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from players.rules.names import tidy
from tournaments.formats.trf.notes import DAMAGED
from tournaments.formats.trf.records import DEPARTURE, Record, Records
from tournaments.formats.trf.writer import plain
from tournaments.rules.crosstable import MAX_PLAYERS, MAX_ROUNDS, POINT, Crosstable, Departure, Scoring
from tournaments.rules.fide_mode import RULES
from tournaments.rules.pairing.paired_on import Bonus, PairedOn, fits

PAIRED_ON = re.compile(r"### Round (\d{1,2}) was paired on (.*)")
PER_LINE = 12
MOST_POINTS = 1000 * POINT


def history_lines(table: Crosstable) -> Iterator[str]:
    for rule, number, board, competitors, before, after in table.departures:
        fields = {"round": number, "board": board, "no.": " ".join(map(str, competitors)), "from": before, "to": after}
        given = [f"{name} {plain(str(value)).replace('|', '/')}" for name, value in fields.items() if value]
        yield DEPARTURE + " | ".join([rule, plain(RULES[rule].heading.template), *given])
    for number, then in sorted(table.paired_on.items()):
        yield from (f"### Round {number} was paired on {json.dumps(part)}" for part in _parts(then))


def _parts(then: PairedOn) -> Iterator[dict[str, Any]]:
    """Several short lines, since other programs may not take a long one."""
    for at, cells in then.results.items():
        yield from ({"results": {at: some}} for some in _in_portions(cells))
    yield from ({"numbers": some} for some in _in_portions(then.numbers))
    yield from ({"bonuses": some} for some in _in_portions(then.bonuses))
    yield from ({"latecomers": list(some)} for some in _in_portions(dict.fromkeys(then.latecomers)))
    if then.apart is not None:
        yield from ({"apart": group} for group in then.apart or [()])
    settings = {"rounds": then.rounds, "scoring": then.scoring and then.scoring._asdict(), "options": then.options}
    yield from ({name: value} for name, value in settings.items() if value)


def _in_portions(by_number: Mapping[int, Any]) -> Iterator[dict[int, Any]]:
    items = iter(sorted(by_number.items()))
    while portion := dict(islice(items, PER_LINE)):
        yield portion


def read_history(table: Crosstable, records: Records) -> Crosstable:
    competitors = table.competitors
    departures, parts = [], defaultdict(list)
    for record in records.all("###"):
        if record.text.startswith(DEPARTURE):
            departures.append(_departure(competitors, record))
        elif found := PAIRED_ON.fullmatch(record.text):
            parts[int(found[1])].append((record, found[2]))
    paired = range(1, table.rounds_paired + 1)
    paired_on = {number: _paired_on(competitors, number, parts[number]) for number in paired if number in parts}
    return table._replace(departures=tuple(departures), paired_on=paired_on)


def _departure(table: Crosstable, record: Record) -> Departure:
    rule, *rest = tidy(record.text.removeprefix(DEPARTURE)).split(" | ")
    fields = {name: value for name, _, value in (field.partition(" ") for field in rest[1:])}
    board = record.number(fields.get("board", ""))
    if rule not in RULES or board > 2 * MAX_PLAYERS:
        raise record.refuse(DAMAGED)
    numbers = [record.number(number) for number in fields.get("no.", "").split()[:2]]
    known = tuple(number for number in numbers if number in table.players)
    before, after = (fields.get(name, "")[:1000] for name in ("from", "to"))
    return Departure(rule, record.round(fields.get("round", "")), board, known, before, after)


def _paired_on(table: Crosstable, number: int, parts: list[tuple[Record, str]]) -> PairedOn:
    results: dict[int, dict[int, str]] = defaultdict(dict)
    numbers: dict[int, int] = {}
    bonuses: dict[int, tuple[Bonus, ...]] = {}
    apart = []
    then = PairedOn()

    def competitor(given: Any) -> int:
        return table.players[int(given)].number

    def latecomer(given: Any) -> int:
        if any(turn.opponent for turn in table.players[int(given)].turns[: number - 1]):
            raise ValueError(given)
        return int(given)

    for record, text in parts:
        try:
            match json.loads(text):
                case {"results": dict(rounds)}:
                    for at, cells in rounds.items():
                        cells = {competitor(each): str(cell) for each, cell in cells.items()}
                        if not fits(table, _within(1, number - 1, int(at)), cells):
                            raise ValueError(cells)
                        results[int(at)] |= cells
                case {"numbers": dict(moved)}:
                    numbers |= {competitor(now): competitor(former) for now, former in moved.items()}
                case {"bonuses": dict(given)}:
                    bonuses |= {competitor(each): tuple(_bonus(table, one) for one in given[each]) for each in given}
                case {"latecomers": list(late)}:
                    then = then._replace(latecomers=(*then.latecomers, *map(latecomer, late)))
                case {"apart": list(group)}:
                    apart.append(tuple(map(competitor, group)))
                case {"rounds": rounds}:
                    then = then._replace(rounds=_within(number, MAX_ROUNDS, rounds))
                case {"scoring": dict(points)}:
                    then = then._replace(scoring=Scoring(**{k: _within(0, MOST_POINTS, points[k]) for k in points}))
                case {"options": dict(options)}:
                    offers = {option.key: option for option in table.format.offers if not option.fixed}
                    if not all(offers[key].allows(options[key]) for key in options if key in offers):
                        raise ValueError(options)
                    then = then._replace(options={key: options[key] for key in options if key in offers})
                case _:
                    raise ValueError(text)
        except (ValueError, TypeError, AttributeError, OverflowError, RecursionError, KeyError):
            raise record.refuse(DAMAGED) from None
    if sorted(numbers) != sorted(numbers.values()):
        raise record.refuse(DAMAGED)
    groups = tuple(filter(None, apart)) if apart else None
    return then._replace(results=dict(results), numbers=numbers, bonuses=bonuses, apart=groups)


def _bonus(table: Crosstable, given: list[Any]) -> Bonus:
    at, *points = given
    if len(points) != (2 if table.teams else 1):
        raise ValueError(given)
    return _within(0, MAX_ROUNDS, at), *(_within(-MOST_POINTS, MOST_POINTS, each) for each in points)


def _within(least: int, most: int, value: object) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError(value)
    return value
