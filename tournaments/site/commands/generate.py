"""`arpad generate`: a random tournament, correctly paired and ranked, as TRF26."""

import argparse
import re
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.formats.trf import write_trf
from tournaments.rules.crosstable import POINT, Scoring
from tournaments.rules.format import RECIPES, Format
from tournaments.rules.generator.choosing import choose_settings, not_applicable
from tournaments.rules.generator.settings import Settings
from tournaments.rules.generator.tournament import generate_whole
from tournaments.rules.pairing import NoLegalPairing
from tournaments.rules.standings import rank

SYSTEMS = [code for code in RECIPES if Format(code).engine.automatic and not Format(code).structure.eliminates]
RATES = {
    "unrated": "of the field",
    "draws": "of the games between equals",
    "forfeits": "of the games",
    "odd_results": "of the games end ½–0, 0–½ or 0–0",
    "half_byes": "of the field in each round",
    "zero_byes": "of the field in each round",
    "full_byes": "of the field in each round",
    "withdrawals": "of the field in each round",
    "late": "of the field join in round 2, 3 or 4",
    "forfeited_matches": "of the teams' matches",
    "empty_boards": "of a team's boards below the first",
    "out_of_order": "of the line-ups ignore the board order",
}


def run(argv: list[str]) -> int:
    options = parse(argv)
    first = secrets.randbelow(10**9) if options.seed is None else options.seed
    if options.count is not None and not (options.count and options.output):
        raise Refused(Message("--count needs a number from 1, and a folder as --output."))
    try:
        if options.count:
            for seed in range(first, first + options.count):
                text = report(seed, options)
                options.output.mkdir(exist_ok=True)
                (options.output / f"{seed}.trf").write_bytes(text.encode())
        elif options.output:
            options.output.write_bytes(report(first, options).encode())
        else:
            sys.stdout.buffer.write(report(first, options).encode())  # As text, Windows would double the CR of CR LF.
    except NoLegalPairing as refusal:
        print("arpad:", refusal, file=sys.stderr)
        return 1
    return 0


def report(seed: int, options: argparse.Namespace) -> str:
    """The TRF. Its last line is the command that makes it again."""
    asked = {name: value for name, value in vars(options).items() if name in Settings._fields and value is not None}
    if (size := options.players if options.teams is None else options.teams) is not None:
        asked["competitors"] = size
    settings = choose_settings(seed, format=_format(options), **asked)
    if unused := sorted(name for name in not_applicable(settings) if asked.get(name)):
        raise Refused(Message("%(option)s does not go with the other settings.", option=_flag(unused[0])))
    table = generate_whole(seed, settings)
    ranks = {standing.player.number: standing.rank for standing in rank(table.competitors)}
    return f"{write_trf(table, ranks)}### Made by: arpad generate {' '.join(_arguments(seed, settings))}\r\n"


def parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="arpad generate",
        description="Write a random tournament, correctly paired and ranked, as TRF26. What is not set is chosen at"
        " random, but for the system and the scoring. Exits with 1 if the rounds cannot all be paired.",
    )
    add, size = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    size("--players", type=whole_number, metavar="N")
    size("--teams", type=whole_number, metavar="N")
    add("--rounds", type=whole_number, metavar="N")
    add("--seed", type=whole_number, metavar="N", help="the same seed and settings give the same file")
    add("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    add("--count", type=whole_number, metavar="N", help="so many files, named by their seeds, in the folder --output")
    add("--system", choices=SYSTEMS, help="default: a Swiss")
    add("--option", action="append", default=[], metavar="KEY=VALUE", help="of the system, such as primary=gp")
    add("--scoring", type=scoring, metavar="W,D,L[,BYE]", help="such as 3,1,0; the pairing's bye is a win by default")
    add(
        "--tiebreaks", type=lambda text: tuple(text.replace(",", " ").split()), metavar="CODES", help="such as BH/C1,SB"
    )
    add("--baku", action=argparse.BooleanOptionalAction, help="Baku acceleration")
    add("--ratings", type=rating_list, metavar="R,R,...", help="one for each player or team; 0 is unrated")
    add("--rating-range", type=rating_range, metavar="LOW-HIGH")
    add("--boards", type=whole_number, metavar="N", help="in a match of teams; default: 4")
    add("--reserves", type=whole_number, metavar="N", help="in each team")
    rates = parser.add_argument_group("chances, in per cent")
    for name, meaning in RATES.items():
        rates.add_argument(_flag(name), type=per_cent, metavar="P", help=meaning)
    return parser.parse_args(argv)


# For a ValueError, argparse names the function: "invalid per_cent value".
def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise ValueError(text)
    return int(text)


def per_cent(text: str) -> float:
    if not re.fullmatch(r"\d{1,3}(\.\d{1,3})?%?", text) or float(text.rstrip("%")) > 100:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 100 with at most three decimals")
    return float(text.rstrip("%")) / 100


def rating_list(text: str) -> tuple[int, ...]:
    return tuple(map(whole_number, re.split(r"[ ,]+", text.strip())))


def rating_range(text: str) -> tuple[int, int]:
    lowest, highest = sorted(map(whole_number, text.split("-")))
    return lowest, highest


def scoring(text: str) -> Scoring:
    if not re.fullmatch(r"\d(\.\d)?(,\d(\.\d)?){2,3}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not three or four values from 0 to 9.9, such as 1,0.5,0")
    win, draw, loss, *bye = (round(float(part) * POINT) for part in text.split(","))
    if not win > draw >= loss:
        raise argparse.ArgumentTypeError("a win must be worth more than a draw, and a draw no less than a loss")
    return Scoring(win, draw, loss, bye[0] if bye else win)


def _format(options: argparse.Namespace) -> Format:
    for_teams = options.teams is not None or options.boards is not None
    format = Format(options.system or "swiss")
    if for_teams and not format.for_teams:
        format = Format(f"team-{format.code}")
    if format.code not in SYSTEMS or (format.for_teams and options.players is not None):
        raise Refused(Message("A system for teams goes with --teams and --boards, and any other with --players."))
    offers = {option.key: option for option in format.offers}
    chosen: dict[str, Any] = {}
    for pair in [*options.option, *[f"boards={options.boards}"] * (options.boards is not None)]:
        key, _, text = pair.partition("=")
        if key not in offers:
            raise Refused(
                Message("The system has no option %(key)r. Its options: %(keys)s.", key=key, keys=tuple(offers) or "–")
            )
        lowest, highest = offers[key].limits
        choices = [value for value, _label in offers[key].choices]
        allowed = {_spelt(value): value for value in choices or range(lowest, highest + 1)}
        if text not in allowed:
            values = tuple(allowed) if choices else f"{lowest}–{highest}"
            raise Refused(Message("The option %(key)s takes %(values)s.", key=key, values=values))
        chosen[key] = allowed[text]
    return format.with_options(**chosen)


def _arguments(seed: int, settings: Settings) -> Iterator[str]:
    format = settings.format
    yield f"--seed {seed} --system {format.code}"
    yield from (f"--option {key}={_spelt(value)}" for key, value in format.options.items())
    yield f"--{'teams' if format.for_teams else 'players'} {settings.competitors} --rounds {settings.rounds}"
    yield "--baku" if settings.baku else "--no-baku"
    values = {
        "scoring": ",".join(f"{points / POINT:g}" for points in settings.scoring[:4]),
        "tiebreaks": ",".join(settings.tiebreaks or format.structure.default_tiebreaks),
        "ratings": ",".join(map(str, settings.ratings)),
        "rating_range": "-".join(map(str, settings.rating_range)),
        "reserves": str(settings.reserves),
        **{name: f"{100 * getattr(settings, name):g}" for name in RATES},
    }
    unused = not_applicable(settings)
    yield from (f"{_flag(name)} {text}" for name, text in values.items() if text and name not in unused)


def _spelt(value: object) -> str:
    return str(value).lower()


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
