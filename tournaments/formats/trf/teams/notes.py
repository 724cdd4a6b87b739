"""What a team event has and TRF has no field for, in comments like those about the players.

`### Arpad teams` is about the event, `### Arpad team 3` about a team, and `### Arpad match 5 3` about the match in
round 5 in which team 3 had White. `### Arpad team-byes 1` names round 1's pairing-allocated byes, if it has several.
"""

import json
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from players.rules.names import tidy
from players.rules.people import MAX_NAME
from tournaments.formats.reading import Reading
from tournaments.formats.teams.source import MAX_TEAMS
from tournaments.formats.trf.notes import DAMAGED, apply_notes, noted_status, status_note, up_to
from tournaments.formats.trf.records import NOTE, Record
from tournaments.formats.trf.teams.records import NAME_WIDTH
from tournaments.formats.trf.teams.writer import reported_teams
from tournaments.formats.trf.writer import plain
from tournaments.rules.crosstable import Crosstable, Outcome, Result
from tournaments.rules.format import RECIPES, Format
from tournaments.rules.teams.options import BOARDS, BYE, COLOUR_PATTERN, MATCH_POINTS
from tournaments.rules.teams.projection import teams_in
from tournaments.rules.teams.teams import Board, Team, TeamMatch, TeamRound

ABOUT_TEAMS = (f"{NOTE}team", f"{NOTE}match")
RULING_LENGTH = 120
TEXTS = ("club", "federation", "captain")
PLACES = ("play_off", "play_off_on_points")
IN_RECORDS = {option.key for option in (BOARDS, COLOUR_PATTERN, *MATCH_POINTS, BYE)}


def team_notes(table: Crosstable) -> Iterator[tuple[str, dict[str, Any]]]:
    teams, reported, options = teams_in(table), reported_teams(table), table.format.options
    keys = [option.key for option in table.format.offers if option.key not in IN_RECORDS]
    yield "teams", {"format": table.format.code, "options": {key: options[key] for key in keys if key in options}}
    tables: dict[int, dict[int, int]] = {number: {} for number in teams.by_number}
    for number, round_ in enumerate(teams.rounds, 1):
        allocated = sorted(team for team, bye in round_.byes.items() if bye is Outcome.PAIRING_BYE)
        if len(allocated) > 1:
            yield f"team-byes {number}", {"allocated": allocated}
        for match in round_.matches:
            tables[match.white][number] = match.table
            lacking = {at: board for at, board in enumerate(match.boards, 1) if not all(board.players)}
            note: dict[str, Any] = {
                "day": match.day and match.day.isoformat(),
                "hidden": not match.released,
                "winner": match.named_winner,
                "ruling": match.ruling,
                "boards": {at: [*b.players, "".join(b.outcomes), b.postponed] for at, b in lacking.items()},
            }
            yield f"match {number} {match.white}", {key: value for key, value in note.items() if value}
    for number, team in teams.by_number.items():
        note = {
            "name": team.name if plain(team.name)[:NAME_WIDTH] != team.name else "",
            **{field: getattr(team, field) for field in (*TEXTS, *PLACES, "struck_out")},
            "guests": reported[number].roster[len(team.roster) :],
            "tables": tables[number],
        }
        yield f"team {number}", {key: value for key, value in note.items() if value} | status_note(team)


def apply_players_notes(reading: Reading, records: list[Record]) -> Reading:
    return apply_notes(reading, [record for record in records if not record.text.startswith(ABOUT_TEAMS)])


def apply_teams_notes(table: Crosstable, records: list[Record]) -> Crosstable:
    """A note about a team or a match that the file no longer has is passed over."""
    teams = teams_in(table)
    by_number, format = dict(teams.by_number), table.format
    rounds = {at: {match.white: match for match in round_.matches} for at, round_ in enumerate(teams.rounds, 1)}
    byes = {at: dict(round_.byes) for at, round_ in enumerate(teams.rounds, 1)}
    for record in (record for record in records if record.text.startswith(ABOUT_TEAMS)):
        try:
            subject, brace, rest = record.text.removeprefix(NOTE).partition("{")
            (kind, *words), note = subject.split(), json.loads(brace + rest)
            numbers = list(map(int, words))
            if kind == "teams":
                format = _noted_format(format, note)
            elif kind == "team" and (team := by_number.get(numbers[0])):
                by_number[team.number] = _noted_team(team, note)
                for at, number in note.get("tables", {}).items():
                    if match := rounds.get(int(at), {}).get(team.number):
                        rounds[int(at)][team.number] = match._replace(table=up_to(MAX_TEAMS, number))
            elif kind == "team-byes" and (given := byes.get(numbers[0])):
                given.update(dict.fromkeys(given.keys() & note["allocated"], Outcome.PAIRING_BYE))
            elif kind == "match" and (match := rounds.get(numbers[0], {}).get(numbers[1])):
                rounds[numbers[0]][match.white] = _noted_match(match, note)
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
            raise record.refuse(DAMAGED) from None
    in_order = tuple(
        TeamRound(tuple(sorted(rounds[at].values(), key=lambda match: match.table)), byes[at]) for at in rounds
    )
    return table._replace(format=format, teams=teams._replace(by_number=by_number, rounds=in_order))


def _noted_format(format: Format, note: Mapping[str, Any]) -> Format:
    if not RECIPES[note["format"]].teams:
        raise ValueError(note)
    if note["format"] != format.code:
        format = Format(note["format"], format.team_rules.as_options())
    offered = {option.key: option for option in format.offers}
    for key, value in note["options"].items():
        if key in IN_RECORDS or not offered[key].allows(value):
            raise ValueError(key)
    return format._replace(options={**format.options, **note["options"]})


def _noted_team(team: Team, note: Mapping[str, Any]) -> Team:
    name = tidy(note.get("name", ""))[:MAX_NAME]
    facts: dict[str, Any] = {field: tidy(note.get(field, ""))[:MAX_NAME] for field in TEXTS}
    facts |= {field: up_to(MAX_TEAMS, note.get(field, 0)) for field in PLACES} | noted_status(note)
    return team._replace(
        **facts | {"federation": facts["federation"][:3]},
        name=name if name and plain(name)[:NAME_WIDTH].strip() == team.name else team.name,
        roster=tuple(player for player in team.roster if player not in note.get("guests", ())),
        struck_out=note.get("struck_out") is True,
    )


def _noted_match(match: TeamMatch, note: Mapping[str, Any]) -> TeamMatch:
    """A board that has since been given a game keeps it."""
    boards = dict(enumerate(match.boards, 1))
    for at, (white, black, result, postponed) in note.get("boards", {}).items():
        read, noted = boards[int(at)], Board((white, black), Result(result).outcomes, postponed is True)
        if "".join(noted.outcomes) not in ("??", "+-", "-+", "--") or all(noted.players):
            raise ValueError(result)
        same = all(player in (0, found) for player, found in zip(noted.players, read.players, strict=True))
        if same and (not all(read.players) or read.outcomes == noted.outcomes):
            boards[int(at)] = noted._replace(players=(white and read.players[0], black and read.players[1]))
    if winner := note.get("winner"):
        if winner not in (match.white, match.black):
            raise ValueError(winner)
        match = match._replace(named_winner=winner, ruling=tidy(note.get("ruling", ""))[:RULING_LENGTH])
    day = date.fromisoformat(note["day"]) if "day" in note else None
    return match._replace(boards=tuple(boards.values()), day=day, released=note.get("hidden") is not True)
