"""What a captain may do: hand in their team's line-up, and report its match. Neither replaces another's entry."""

from collections.abc import Mapping, Sequence

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.change import Confirmed, changing
from tournaments.actions.reporting import enter_reported, may_enter
from tournaments.actions.results import EarlierRound, Reporter
from tournaments.actions.teams.line_ups import set_line_up
from tournaments.actions.teams.matches import find_match
from tournaments.models import Match, Team
from tournaments.models.line_ups import RoundLineUps
from tournaments.rules.crosstable import Result


def may_hand_in(line_ups: RoundLineUps, team: int) -> bool:
    stored = line_ups.handed_in.get(team)
    return line_ups.is_open(line_ups.match_of[team]) and (stored is None or stored.by_captain)


def hand_in(team: Team, match_id: int, players: Sequence[int], confirmed: Confirmed = False) -> None:
    tournament = team.entry.tournament
    with changing(tournament):
        line_ups = RoundLineUps(tournament, _own_match(team, match_id).round)
        if not may_hand_in(line_ups, team.pk):
            raise Refused(Message("Only an arbiter can change this line-up now."))
        if not {*players} <= {0, *line_ups.rosters[team.pk]}:
            raise Refused(Message("Only an arbiter can field a player from outside the roster."))
        set_line_up(tournament, None, match_id, team.pk, players, by_captain=True, confirmed=confirmed)


def report(team: Team, match_id: int, results: Mapping[int, Result]) -> None:
    """By game id. All are stored, or none."""
    tournament, captain = team.entry.tournament, Reporter(captain_of=team.entry)
    with changing(tournament, may_lag=True):
        games = _own_match(team, match_id).games.select_related("round").in_bulk()
        if not games.keys() >= results.keys():
            raise Refused(Message("The line-ups have changed. Check the boards, and send the results again."))
        changes = {games[pk]: result for pk, result in results.items() if result != games[pk].result}
        for game in changes:
            if not may_enter(tournament, game, captain):
                raise Refused(
                    Message(
                        "Nothing was stored: board %(board)d has %(result)s. If that is wrong, tell the arbiter.",
                        board=game.board,
                        result=game.recorded.text,
                    )
                )
        for game, result in changes.items():
            try:
                enter_reported(tournament, game, result, captain)
            except EarlierRound:
                raise Refused(Message("Later rounds rest on this match, so only an arbiter can enter this.")) from None


def _own_match(team: Team, match_id: int) -> Match:
    match = find_match(team.entry.tournament, match_id)
    if not match.seats.filter(entry=team.pk).exists():
        raise Refused(Message("That team does not play in this match."))
    return match
