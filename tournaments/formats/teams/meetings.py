"""Which teams met in a round. No file lists the matches, so they follow from the games."""

from collections.abc import Sequence
from typing import NamedTuple

from players.shared.messages import Message
from players.shared.refusals import BadFile
from tournaments.formats.teams.source import Forfeit, LineUp, Meeting, Source
from tournaments.formats.warnings import FileWarning
from tournaments.rules.crosstable import Outcome
from tournaments.rules.teams.teams import TeamRound

UNOPPOSED = frozenset({Outcome.FORFEIT_WIN, Outcome.PAIRING_BYE, Outcome.FULL_BYE})


class RoundFound(NamedTuple):
    meetings: list[Meeting]
    byes: dict[int, Outcome]  # of the teams without a match, as their players' lines show them


def find_meetings(source: Source, rounds: int) -> list[RoundFound]:
    team_of = _teams_by_player(source)
    return [_round(source, number, team_of | _guests(source, number, team_of)) for number in range(1, rounds + 1)]


def _teams_by_player(source: Source) -> dict[int, int]:
    """In the order of the rosters, and then 0 for those who are in none."""
    team_of: dict[int, int] = {}
    for team in source.teams.values():
        for player in team.roster:
            if player in team_of:
                first = source.teams[team_of[player]]
                cause = Message(
                    "%(name)s is listed for %(team)s here, and already for %(other)s on line %(line)s.",
                    name=source.players[player].name,
                    team=team.name,
                    other=first.name,
                    line=source.team_lines[first.number],
                )
                raise BadFile(cause, source.team_lines[team.number])
            team_of[player] = team.number
    return team_of | {player: 0 for player in source.players if player not in team_of}


def _guests(source: Source, number: int, team_of: dict[int, int]) -> dict[int, int]:
    """The players whom this round's line-ups put in a team other than their own."""
    guests, fielded = {}, {0: 0}
    for team, line_up in source.line_ups.get(number, {}).items():
        for player in filter(None, line_up.players):
            meeting, name = Meeting(number, (team, line_up.opponent), [], ([], [])), source.players[player].name
            if player in fielded:
                twice = Message(
                    "%(name)s already has a board in this round, for %(team)s.",
                    name=name,
                    team=source.teams[fielded[player]].name,
                )
                raise meeting.refuse(source, twice)
            fielded[player] = team
            if team_of[player] != team:
                guests[player] = team
                outside = Message("%(name)s is not in the roster of %(team)s.", name=name, team=source.teams[team].name)
                meeting.warn(source, outside)
    return guests


def _round(source: Source, number: int, team_of: dict[int, int]) -> RoundFound:
    opponents: dict[int, int] = {}
    games: dict[int, list[int]] = {team: [] for team in source.teams}
    unopposed: dict[int, list[int]] = {}
    byes: dict[int, Outcome] = {}
    players, index, absent = source.players, number - 1, Outcome.ZERO_BYE
    for player, team in team_of.items():
        turn = players[player].turns[index]
        if opponent := turn.opponent:
            other = team_of[opponent]
            if not team or opponents.setdefault(team, other) != other or other == team:
                raise _misplaced(source, number, player, team_of, opponents.get(team, 0))
            games[team].append(player)
        elif team and turn.outcome is not absent:
            byes.setdefault(team, Outcome.PAIRING_BYE if turn.outcome is Outcome.FORFEIT_WIN else turn.outcome)
            if turn.outcome in UNOPPOSED:
                unopposed.setdefault(team, []).append(player)
    line_ups = source.line_ups.get(number, {})
    records: list[tuple[int, LineUp | Forfeit]] = [*line_ups.items(), *source.forfeits.get(number, {}).items()]
    for team, stated in records:
        for one, other in ((team, stated.opponent), (stated.opponent, team)):
            if opponents.setdefault(one, other) != other:
                cause = Message(
                    "%(team)s meets %(other)s in this round.",
                    team=source.teams[one].name,
                    other=source.teams[opponents[one]].name,
                )
                raise Meeting(number, (team, stated.opponent), [], ([], [])).refuse(source, cause, stated.line)
    meetings, placed = [], set[int]()
    for team in (*line_ups, *opponents):
        if team not in placed:
            other = opponents[team]
            placed.update((team, other))
            alone = unopposed.get(team, []), unopposed.get(other, [])
            meetings.append(Meeting(number, (team, other), games[team], alone))
    return RoundFound(meetings, {team: bye for team, bye in byes.items() if team not in opponents})


def _misplaced(source: Source, number: int, player: int, team_of: dict[int, int], expected: int) -> BadFile:
    opponent = source.players[player].turns[number - 1].opponent
    for stray in (player, opponent):
        if not team_of[stray]:
            name = source.players[stray].name
            cause = Message("%(name)s plays in round %(round)s, but is in no team.", name=name, round=number)
            return BadFile(cause, source.player_lines[stray])
    if not expected:  # An earlier board of this team has an opponent who is in no team.
        earlier = next(p for p, team in team_of.items() if team == team_of[player] and _has_game(source, p, number))
        return _misplaced(source, number, earlier, team_of, expected)
    names = {"name": source.players[player].name, "opponent": source.players[opponent].name}
    team, other = source.teams[team_of[player]], source.teams[team_of[opponent]]
    if team is other:
        cause = Message(
            "In round %(round)s, %(name)s meets %(opponent)s, but both play for %(team)s.",
            round=number,
            team=team.name,
            **names,
        )
    else:
        cause = Message(
            "In round %(round)s, the boards of %(team)s disagree: %(name)s meets %(opponent)s of %(other)s,"
            " but a higher board meets %(expected)s.",
            round=number,
            team=team.name,
            other=other.name,
            expected=source.teams[expected].name,
            **names,
        )
    return BadFile(cause, source.player_lines[player])


def _has_game(source: Source, player: int, number: int) -> bool:
    return bool(source.players[player].turns[number - 1].opponent)


def with_unstated_byes(source: Source, rounds: Sequence[TeamRound]) -> tuple[TeamRound, ...]:
    """Completes the byes of a Swiss from a file that has no way to give them.

    A team that is the only one left out of a round, and misses no other, had the pairing-allocated bye.
    """
    idle = [
        source.teams.keys() - round_.byes.keys() - {team for match in round_.matches for team in match[:2]}
        for round_ in rounds
    ]
    completed = []
    for number, (round_, teams) in enumerate(zip(rounds, idle, strict=True), 1):
        byes = dict(round_.byes)
        for team in sorted(teams):
            names = {"team": source.teams[team].name, "round": number}
            if teams == {team} and Outcome.PAIRING_BYE not in byes.values() and sum(team in t for t in idle) == 1:
                byes[team] = Outcome.PAIRING_BYE
                message = Message("%(team)s has no match in round %(round)s, which is taken as its bye.", **names)
            else:
                message = Message("%(team)s has no match in round %(round)s, and is taken as absent.", **names)
            source.warnings.append(FileWarning(message, source.team_lines[team]))
        completed.append(round_._replace(byes=byes))
    return tuple(completed)
