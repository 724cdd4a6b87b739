"""What a tournament has and TRF has no field for, kept in comments that other programs skip.

`### Arpad 7 {"k": 20, "boards": [3, 1]}` is about starting rank 7, and number 0 is the event. With these notes, a
file that Arpad wrote comes back with the same names, boards, standings and rating changes.
"""

import json
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from players.rules.names import WOMENS_TITLES, tidy
from players.rules.people import MAX_NAME, MAX_RATING
from players.shared.messages import Message
from ratings.rules.special import SpecialRule
from ratings.rules.time_control import Speed
from tournaments.formats.reading import Reading
from tournaments.formats.trf.records import NOTE, Record
from tournaments.formats.trf.writer import NAME_WIDTH, applied_tiebreaks, plain
from tournaments.rules.chess960 import POSITIONS
from tournaments.rules.crosstable import (
    ARMAGEDDON,
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_TYPED,
    Crosstable,
    Outcome,
    Player,
    Result,
)
from tournaments.rules.game_by_game import game_by_game

if TYPE_CHECKING:
    from tournaments.rules.teams.teams import Team

TEXTS = ("name", "place", "chief_arbiter", "time_control")
STATUS = ("withdrawn_from", "expelled", "no_half_point_byes", "typed_tiebreak")
LISTS = ("fide", "own", "")
DAMAGED = Message("This note of Arpad's is damaged. Delete the line to do without it.")


def write_notes(table: Crosstable, speed: str, rated_on: str) -> str:
    return "".join(f"{NOTE}{n} {json.dumps(note)}\r\n" for n, note in _notes(table, speed, rated_on) if note)


def _notes(table: Crosstable, speed: str, rated_on: str) -> Iterator[tuple[int | str, dict[str, Any]]]:
    spelt = {field: text for field in TEXTS if plain(text := getattr(table.details, field)) != text}
    event = {"speed": speed, "list": rated_on, "unrated_rating": table.unrated_rating, **spelt}
    if (applied := applied_tiebreaks(table)) != table.tiebreaks:
        event |= {"tiebreaks": table.tiebreaks, "applied": applied}
    if table.unrated_left_out:
        event["unrated_left_out"] = True
    if table.details.start_positions is not None:
        event["chess960"] = table.details.start_positions
    if rated_on == "fide":
        event["rules_off"] = table.details.fide_rules_off
    options = table.format.options
    if chosen := {option.key: options[option.key] for option in table.format.offers if option.key in options}:
        event["options"] = chosen
    yield 0, event
    if table.teams:
        from tournaments.formats.trf.teams.notes import team_notes  # which imports this module

        yield from team_notes(table)
    for number, player in game_by_game(table).players.items():
        note = {
            "name": player.name if plain(player.name)[:NAME_WIDTH] != player.name else "",
            "club": player.club,
            "k": player.k,
            "womens_title": player.womens_title,
            "boards": [turn.board for turn in player.turns],
            "scored": {at: turn.outcome for at, turn in enumerate(player.turns, 1) if turn.rated_as},
            "postponed": [at for at, turn in enumerate(player.turns, 1) if turn.postponed],
            "stages": {at: turn.stage for at, turn in enumerate(player.turns, 1) if turn.stage},
            "rulings": {at: turn.ruling for at, turn in enumerate(player.turns, 1) if turn.ruling},
            "struck_out": player.struck_out,
            "play_off": player.play_off,
            "play_off_on_points": player.play_off_on_points,
        }
        yield number, {key: value for key, value in note.items() if value} | status_note(player)


def status_note(competitor: "Player | Team") -> dict[str, Any]:
    """What the arbiter has decided about a player or a team."""
    return {field: value for field in STATUS if (value := getattr(competitor, field)) != Player._field_defaults[field]}


def noted_status(note: Mapping[str, Any]) -> dict[str, Any]:
    typed = note.get("typed_tiebreak")
    if typed is not None:
        up_to(MAX_TYPED, abs(typed))
    return {
        "withdrawn_from": up_to(MAX_ROUNDS, note.get("withdrawn_from", 0)),
        "expelled": note.get("expelled") is True,
        "no_half_point_byes": note.get("no_half_point_byes") is True,
        "typed_tiebreak": typed,
    }


def apply_notes(reading: Reading, records: list[Record]) -> Reading:
    """A name or text that has been edited in its own record since keeps the edit."""
    table = reading.table
    players = dict(table.players)
    for record in records:
        try:
            number, _, text = record.text.removeprefix(NOTE).partition(" ")
            note = json.loads(text[:20_000])
            if number == "0":
                reading = _noted_event(reading, note)
            elif int(number) in players:
                players[int(number)] = _noted_player(players[int(number)], note)
        except (ValueError, TypeError, AttributeError, RecursionError):
            raise record.refuse(DAMAGED) from None
    for player in players.values():
        for index, turn in enumerate(player.turns):
            other = players[turn.opponent].turns[index] if turn.rated_as else None
            if other and not (other.rated_as and turn.outcome + other.outcome in tuple(Result)):
                cause = Message(
                    "Arpad's notes disagree on the result of %(name)s in round %(round)s.",
                    name=player.name,
                    round=index + 1,
                )
                raise records[0].refuse(cause)
    return reading._replace(table=reading.table._replace(players=players))


def _noted_event(reading: Reading, note: dict[str, Any]) -> Reading:
    # A file from before Arpad applied FIDE's special rules does not mention them, and must keep its figures.
    earlier = list(SpecialRule) if note.get("list") == "fide" and reading.table.rounds_paired else []
    rules_off = tuple(dict.fromkeys(SpecialRule(rule).value for rule in note.get("rules_off", earlier)))
    details = reading.table.details._replace(fide_rules_off=rules_off)
    if "chess960" in note:
        positions = (None if n is None else up_to(POSITIONS - 1, n) for n in note["chess960"][:MAX_ROUNDS])
        details = details._replace(start_positions=tuple(positions))
    spelt = {
        field: tidy(note[field]) for field in TEXTS if plain(note.get(field, "?")) == getattr(details, field) != "?"
    }
    table = reading.table._replace(
        details=details._replace(**spelt),  # type: ignore[arg-type]
        unrated_rating=up_to(MAX_RATING, note.get("unrated_rating", 0)),
        unrated_left_out=note.get("unrated_left_out") is True,
    )
    if "applied" in note and tuple(note["applied"]) == table.tiebreaks:
        table = table._replace(tiebreaks=tuple(tidy(code)[:20] for code in note.get("tiebreaks", [])[:50]))
    options = note.get("options", {})
    for option in table.format.offers:
        if option.key in options:
            if not option.allows(options[option.key]):
                raise ValueError(option.key)
            table = table._replace(format=table.format.with_options(**{option.key: options[option.key]}))
    if note.get("list") not in LISTS:
        raise ValueError(note)
    return reading._replace(table=table, speed=Speed(note.get("speed", "")), rated_on=note["list"])


def _noted_player(player: Player, note: dict[str, Any]) -> Player:
    name = tidy(note.get("name", ""))[:MAX_NAME]
    boards, scored = dict(enumerate(note.get("boards", ()), 1)), note.get("scored", {})
    stages, rulings = note.get("stages", {}), note.get("rulings", {})
    turns = []
    for at, turn in enumerate(player.turns, 1):
        if turn.opponent:
            turn = turn._replace(board=up_to(MAX_PLAYERS, boards.get(at, 0)))
            if scored and str(at) in scored:
                turn = turn._replace(outcome=Outcome(scored[str(at)]), rated_as=turn.rated_as or turn.outcome)
            if turn.outcome is Outcome.PENDING and at in note.get("postponed", ()):
                turn = turn._replace(postponed=True)
            if stages or rulings:
                stage, ruling = up_to(ARMAGEDDON, stages.get(str(at), 0)), tidy(rulings.get(str(at), ""))
                turn = turn._replace(stage=stage, ruling=ruling)
        turns.append(turn)
    return player._replace(
        name=name if name and plain(name)[:NAME_WIDTH].strip() == player.name else player.name,
        turns=tuple(turns),
        womens_title=note["womens_title"] if note.get("womens_title") in WOMENS_TITLES else "",
        club=tidy(note.get("club", ""))[:MAX_NAME],
        k=up_to(100, note.get("k", 0)),
        struck_out=note.get("struck_out") is True,
        play_off=up_to(MAX_PLAYERS, note.get("play_off", 0)),
        play_off_on_points=up_to(MAX_PLAYERS, note.get("play_off_on_points", 0)),
        **noted_status(note),
    )


def up_to(most: int, value: object) -> int:
    if type(value) is not int or not 0 <= value <= most:
        raise ValueError(value)
    return value
