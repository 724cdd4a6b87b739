"""The records that list teams, line-ups, forfeited matches and a team event's rules."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from players.rules.names import tidy
from players.shared.messages import Message
from players.shared.refusals import BadFile
from tournaments.formats.teams.boards import OTHER_COLOURS
from tournaments.formats.teams.source import MAX_TEAMS, Forfeit, LineUp
from tournaments.formats.trf.header import TEAM_SCORES
from tournaments.formats.trf.records import Record, Records
from tournaments.rules.crosstable import Outcome, Player, Points
from tournaments.rules.teams.options import MAX_BOARDS
from tournaments.rules.teams.rules import Score, TeamRules
from tournaments.rules.teams.teams import Team

NAME_WIDTH = 32
FORFEIT_CODES = {"+-": "+-", "-+": "-+", "--": "--", "10": "+-", "01": "-+", "00": "--"}
MATCH_POINTS = {"W": "match_win", "D": "match_draw", "L": "match_loss"}
AFTER_NAME = r" .{5} [ \d]{6} [-\d .,]{5}[\d ] [-\d .,]{5}[\d ] [ \d]{3}  [ \d]{3}\d"


class TeamLine(NamedTuple):
    line: int
    team: Team
    match_points: Points | None = None
    game_points: Points | None = None


def read_team_lines(records: Records, players: Mapping[int, Player]) -> dict[int, TeamLine]:
    """By team number, ascending. Record 013 has no numbers, so its teams take them in the order of the file."""
    found = records.all("310") or records.all("013")
    if not found:
        cause = Message("This is a team event, but it has no teams. They belong in record 310 or 013.")
        raise BadFile(cause, records.last("092", "192").line)
    if len(found) > MAX_TEAMS:
        raise found[MAX_TEAMS].refuse(Message("The file has too many teams. The limit is %(most)s.", most=MAX_TEAMS))
    lines: dict[int, TeamLine] = {}
    for place, record in enumerate(found, 1):
        entry = _read_310(record, players) if record.code == "310" else _read_013(record, place, players)
        if not entry.team.name:
            name = f"Team {entry.team.number}"
            records.warn(Message("There is no name, so the team is called “%(name)s”.", name=name), record.line)
            entry = entry._replace(team=entry.team._replace(name=name))
        if (first := lines.setdefault(entry.team.number, entry)) is not entry:
            cause = Message(
                "%(team)s has the same number as %(other)s on line %(line)s.",
                team=entry.team.name,
                other=first.team.name,
                line=first.line,
            )
            raise record.refuse(cause)
    return dict(sorted(lines.items()))


def _read_013(record: Record, number: int, players: Mapping[int, Player]) -> TeamLine:
    name, rest = _name_and_rest(record.text[4:], r"( {0,3}\d{1,4}( +\d{1,4})*)?$")
    return TeamLine(record.line, Team(number, name, _roster(record, name, rest, players)))


def _read_310(record: Record, players: Mapping[int, Player]) -> TeamLine:
    number = record.number(record.text[3:7])
    if not 0 < number <= MAX_TEAMS or record.text[7:8].strip():
        raise record.refuse(Message("Columns 5 to 7 must hold the team’s number, from 1 to 999."))
    name, rest = _name_and_rest(record.text[8:], AFTER_NAME)
    strength, match_points, game_points = rest[7:13].strip(), rest[13:20].strip(), rest[20:27].strip()
    team = Team(number, name, _roster(record, name, rest[31:], players), int(strength) if strength.isdecimal() else 0)
    totals = (record.points(text) if text else None for text in (match_points, game_points))
    return TeamLine(record.line, team, *totals)


def team_rank(record: Record) -> str:
    """What record 310 has in the rank's columns."""
    return _name_and_rest(record.text[8:], AFTER_NAME)[1][27:31].strip()


def _name_and_rest(text: str, layout: str) -> tuple[str, str]:
    """Some programs pad the name by characters and some by UTF-8 bytes. `layout` is what should follow it."""
    end = NAME_WIDTH
    if not text.isascii():
        by_bytes = len(text.encode(errors="replace")[:NAME_WIDTH].decode(errors="ignore"))
        if re.match(layout, text[by_bytes:]):
            end = by_bytes
    return tidy(text[:end]), text[end:]


def _roster(record: Record, team: str, text: str, players: Mapping[int, Player]) -> tuple[int, ...]:
    return tuple(filter(None, _listed_players(record, team, text, players)))


def _listed_players(record: Record, team: str, text: str, players: Mapping[int, Player]) -> tuple[int, ...]:
    numbers = tuple(map(record.number, text.split()))
    for number in numbers:
        if number and number not in players:
            cause = Message(
                "%(team)s lists number %(number)s, but no player has that number.", team=team, number=number
            )
            raise record.refuse(cause)
    return numbers


def team_number(record: Record, text: str, teams: Mapping[int, Team]) -> int:
    if (number := record.number(text)) not in teams:
        raise record.refuse(Message("No team has the number %(number)s.", number=number))
    return number


def _match(record: Record, start: int, teams: Mapping[int, Team]) -> tuple[int, int, int]:
    """The round and the two teams, in three fields of four columns."""
    fields = [record.text[at : at + 4] for at in range(start, start + 12, 4)]
    number, team, other = record.round(fields[0]), *(team_number(record, text, teams) for text in fields[1:])
    if not number or team == other:
        raise record.refuse(Message("It must give a round and two different teams."))
    return number, team, other


def read_line_ups(
    records: Records, teams: Mapping[int, Team], players: Mapping[int, Player]
) -> dict[int, dict[int, LineUp]]:
    line_ups: dict[int, dict[int, LineUp]] = defaultdict(dict)
    for record in records.all("300"):
        number, team, other = _match(record, 3, teams)
        line_up = LineUp(other, _listed_players(record, teams[team].name, record.text[15:], players), record.line)
        first = line_ups[number].setdefault(team, line_up)
        if first._replace(line=record.line) != line_up:
            raise _stated_twice(record, teams[team], number, first.line)
    return dict(line_ups)


def read_forfeits(records: Records, teams: Mapping[int, Team]) -> dict[int, dict[int, Forfeit]]:
    forfeits: dict[int, dict[int, Forfeit]] = defaultdict(dict)
    # Where the first-named team has Black on board 1, the other is White in the sense of C.04.6.
    first_is_white = not records.last("352").data.lower().startswith("b")
    for record in records.all("330"):
        if not (code := FORFEIT_CODES.get(record.text[4:6])):
            raise record.refuse(Message("Columns 5 and 6 must hold +-, -+ or --."))
        number, one, other = _match(record, 6, teams)
        outcomes = Outcome(code[0]), Outcome(code[1])
        for team, forfeit in (
            (one, Forfeit(other, outcomes, first_is_white, record.line)),
            (other, Forfeit(one, outcomes[::-1], not first_is_white, record.line)),
        ):
            first = forfeits[number].setdefault(team, forfeit)
            if first._replace(line=record.line) != forfeit:
                raise _stated_twice(record, teams[team], number, first.line)
    return dict(forfeits)


def _stated_twice(record: Record, team: Team, number: int, line: int) -> BadFile:
    cause = Message(
        "Line %(line)s says something else about %(team)s in round %(round)s.", line=line, team=team.name, round=number
    )
    return record.refuse(cause)


def read_rules(records: Records) -> TeamRules:
    """The colours are empty where the file does not give them."""
    record = records.one("352")
    colours = record.data.lower().replace(" ", "")
    if colours.strip("wb") or len(colours) > MAX_BOARDS:
        raise record.refuse(Message("It must give W or B for each board, and %(most)s at most.", most=MAX_BOARDS))
    white_first = not colours.startswith("b")
    rules = TeamRules(colours if white_first else colours.translate(OTHER_COLOURS), home_has_white=white_first)
    if primary := TEAM_SCORES.get(records.last("212").data.upper().split(",")[0].strip()):
        rules = rules._replace(primary=Score(primary))
    return _with_system(_with_match_points(rules, records), records.one("192").data.upper())


def _with_match_points(rules: TeamRules, records: Records) -> TeamRules:
    record, values = records.one("362"), {}
    for symbol, text in re.findall(r"([A-Z]+)[ =]*([^ A-Z]*)", record.data.upper()):
        if symbol.removeprefix("T") not in MATCH_POINTS or not text:
            cause = Message(
                "It must give one of %(symbols)s and its points, not “%(text)s”.", symbols="TW TD TL", text=symbol[:20]
            )
            raise record.refuse(cause)
        values[MATCH_POINTS[symbol[-1]]] = record.points(text)
    rules = TeamRules.from_options(rules._asdict() | values)
    if not rules.match_win >= rules.match_draw >= rules.match_loss >= 0 or rules.match_win == rules.match_loss:
        raise record.refuse(Message("A win must be worth more than a loss, and a draw lie between them."))
    return rules


def _with_system(rules: TeamRules, code: str) -> TeamRules:
    """Record 192. Plain FIDE_TEAM has the defaults; once it names a score, no type means no colour preferences."""
    words = re.split(r"[-_ ]", code)
    scores = [Score(word.lower()) for word in words if word in ("MP", "GP")]
    if "TYPEB" in words:
        rules = rules._replace(colour_type="b")
    elif scores and "TYPEA" not in words and "CUSTOM" not in words:
        rules = rules._replace(colour_type="none")
    if scores:
        rules = rules._replace(primary=scores[0], secondary_for_colours=len(scores) > 1 or "CUSTOM" in words)
    return rules
