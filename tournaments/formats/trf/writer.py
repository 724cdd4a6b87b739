"""From a crosstable to a TRF26 that TRF16 readers and pairing engines accept too.

The file is ASCII, because programs disagree on whether a column is a byte or a character.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import chain, groupby

from anyascii import anyascii

from players.rules.names import tidy
from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.formats.time_control import coded_time_control
from tournaments.formats.trf.header import TIEBREAK_SPELLINGS
from tournaments.formats.trf.national import national_lines
from tournaments.rules.crosstable import MAX_ROUNDS, POINT, Colour, Crosstable, Outcome, Player, Points, Scoring, Turn
from tournaments.rules.game_by_game import game_by_game

NAME_WIDTH = 33
UNRATED_CODES = {Outcome.WIN: "W", Outcome.DRAW: "D", Outcome.LOSS: "L"}
UNSTATED_DECISIONS = "### The ranks follow a play-off, or a result that is reported here as corrected for rating."


def write_trf(table: Crosstable, ranks: Mapping[int, int] | None = None) -> str:
    """`ranks` are by pairing number; without them, the competitors are ranked by points alone."""
    if table.teams:
        from tournaments.formats.trf.teams.writer import team_report  # which imports this module

        lines = team_report(table, ranks)
    else:
        lines = individual_report(table, ranks)
    if ranks and _has_unstated_decisions(table):
        lines = chain(lines, [UNSTATED_DECISIONS])
    if table.departures or table.paired_on:
        from tournaments.formats.trf.history import history_lines  # which imports this module

        lines = chain(lines, history_lines(table))
    return "".join(f"{line.rstrip()}\r\n" for line in lines)


def _has_unstated_decisions(table: Crosstable) -> bool:
    """Whether a checker that has only FIDE's records would arrive at other ranks."""
    competitors = table.teams.by_number if table.teams else table.players
    games = (game for player in table.players.values() for turn in player.turns for game in turn.each_game)
    return any(each.play_off_on_points for each in competitors.values()) or any(game.rated_as for game in games)


def individual_report(table: Crosstable, ranks: Mapping[int, int] | None) -> Iterator[str]:
    type_lines = table.structure.trf_type(by_hand=not table.engine.automatic)
    table = game_by_game(table)
    if table.rounds > MAX_ROUNDS:
        raise Refused(
            Message(
                "This tournament cannot be written as a TRF. There each game of a match is a round of its own, which"
                " makes %(needed)d rounds, and the limit is %(most)d. The games can still be exported as PGN.",
                needed=table.rounds,
                most=MAX_ROUNDS,
            )
        )
    yield from header_lines(table, *type_lines)
    yield from scoring_lines(table)
    yield from player_lines(table, ranks_by_points(table) if ranks is None else ranks)
    yield from bye_lines(table)
    yield from acceleration_lines(table)
    yield from separation_lines(table)
    yield from (irregular(" ", points, at, [n]) for n, p in table.players.items() for at, points in p.adjustments)


def ranks_by_points(table: Crosstable) -> dict[int, int]:
    scores = table.scores()
    first_with = {score: rank for rank, score in reversed(list(enumerate(sorted(scores.values())[::-1], 1)))}
    return {number: first_with[score] for number, score in scores.items()}


def applied_tiebreaks(table: Crosstable) -> tuple[str, ...]:
    """Those that decide the ranks. Tie-breaks on ratings drop out where a player has none (C.07 art. 10)."""
    from tournaments.rules.tiebreaks.codes import choose, usable  # slow to import, and reading notes does without

    chosen = choose(usable(table.tiebreaks, table.structure), table.structure)
    applied = (each for each in chosen if not each.definition.needs_ratings or table.competitors.rating_tiebreaks_apply)
    return tuple(each.code for each in applied) or ("PTS",)


def plain(text: str) -> str:
    return tidy(text if text.isascii() else anyascii(text))


def decimal(points: Points) -> str:
    return f"{points / POINT:4.1f}"[:4].rstrip(".").rjust(4)


def listed(numbers: Iterable[int]) -> str:
    return "".join(f" {number:4}" for number in sorted(numbers))


def day(value: date | None, pattern: str = "%Y/%m/%d") -> str:
    return value.strftime(pattern) if value else ""


def header_lines(table: Crosstable, description: str, type_code: str) -> Iterator[str]:
    details, colour = table.details, table.initial_colour
    fields = [
        ("012", details.name),
        ("022", details.place),
        ("032", details.federation),
        ("042", day(details.start)),
        ("052", day(details.end)),
        ("062", str(len(table.players))),
        ("072", str(sum(player.rating > 0 for player in table.players.values()))),
        ("092", description),
        ("102", details.chief_arbiter),
        *(("112", deputy) for deputy in details.deputies),
        ("122", details.time_control),
        ("142", str(table.rounds)),
        ("152", colour.upper() if colour else ""),
        ("182", "Arpad"),
        ("192", type_code),
        ranking_order(table),
        ("222", coded_time_control(details.time_control)),
        ("XXR", str(table.rounds)),
        ("XXC", ("white1" if colour is Colour.WHITE else "black1") if colour else ""),
    ]
    yield from (f"{code} {plain(text)}" for code, text in fields if plain(text))
    if any(details.round_dates):
        yield "132".ljust(89) + "".join(day(value, "%y/%m/%d").rjust(10) for value in details.round_dates)


def ranking_order(table: Crosstable) -> tuple[str, str]:
    """Record 202 has the tie-breaks. Record 212 has the score before them, which not every code in 192 gives."""
    spelt = {code: text for text, code in TIEBREAK_SPELLINGS.items() if text.startswith("OTHER")}
    tiebreaks = [spelt.get(code, code) for code in applied_tiebreaks(table) if code != "PTS"]
    if table.teams and table.format.team_rules.primary == "gp":
        return "212", ",".join(["PTS:GP", *tiebreaks])
    return ("202", ",".join(tiebreaks)) if tiebreaks else ("212", "PTS")


def scoring_lines(table: Crosstable) -> Iterator[str]:
    scoring = table.scoring
    if scoring == Scoring():
        return
    values = {"W": scoring.win, "D": scoring.draw, "L": scoring.loss, "P": scoring.pairing_bye}
    if scoring.zero_bye:
        values["A"] = scoring.zero_bye
    yield "162  " + "    ".join(symbol + decimal(points) for symbol, points in values.items())
    if scoring.forfeit_loss != scoring.zero_bye:
        yield irregular("-", scoring.forfeit_loss, 0, [])


def irregular(kind: str, points: Points, round_number: int, numbers: list[int]) -> str:
    return f"299 {kind}       {points / POINT:5.1f}  {round_number:3}{listed(numbers)}"


def player_lines(table: Crosstable, ranks: Mapping[int, int]) -> Iterator[str]:
    worth = table.scoring.by_outcome() | {Outcome.PENDING: table.scoring.draw}  # as record 162 has it by default
    yield from (player_line(player, worth, ranks.get(number, 0)) for number, player in table.players.items())
    yield from national_lines(table)


def player_line(player: Player, worth: dict[Outcome, Points], rank: int) -> str:
    """A result that was corrected for rating only is reported as corrected."""
    points = sum([worth[turn.rated_as or turn.outcome] for turn in player.turns])
    points += sum(given for _, given in player.adjustments)
    name = plain(player.name)[:NAME_WIDTH]
    birth = day(player.birth_date) or (f"{player.birth_year}/00/00" if player.birth_year else "")
    return (
        f"001 {player.number:4} {player.sex:1}{player.title:>3} {name:{NAME_WIDTH}} {player.rating or '':>4} "
        f"{plain(player.federation):3.3} {player.fide_id or '':>11} {birth:10} {decimal(points)} {rank or '':>4}"
        + "".join(map(cell, player.turns))
    )


def cell(turn: Turn) -> str:
    outcome = turn.rated_as or turn.outcome
    if not turn.opponent:
        return f"  0000 - {outcome}"
    code = outcome if turn.rated else UNRATED_CODES.get(outcome, outcome)
    return f"  {turn.opponent:4} {turn.colour} {code}"


def bye_lines(table: Crosstable) -> Iterator[str]:
    takers = defaultdict(list)
    for number, player in table.players.items():
        for bye in player.byes_ahead:
            takers[bye].append(number)
    for (round_number, kind), numbers in sorted(takers.items()):
        yield f"240 {kind} {round_number:3}{listed(numbers)}"


def separation_lines(table: Crosstable) -> Iterator[str]:
    return (f"260 {rule.first_round:3} {rule.last_round:3}{listed(rule.numbers)}" for rule in table.separations)


def acceleration_lines(table: Crosstable, *, match_points: bool = False) -> Iterator[str]:
    """One record for each run of rounds in which a run of players has the same virtual points."""
    for virtual, run in groupby(table.players.values(), key=lambda player: player.virtual_points):
        numbers = [player.number for player in run]
        for points, same in groupby(enumerate(virtual, 1), key=lambda pair: pair[1]):
            rounds = [round_number for round_number, _ in same]
            if points:
                both = f"{decimal(points)}     " if match_points else f"     {decimal(points)}"
                yield f"250 {both} {rounds[0]:3} {rounds[-1]:3} {numbers[0]:4} {numbers[-1]:4}"
