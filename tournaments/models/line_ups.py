"""A round's team matches with their line-ups, hidden ones included. For staff and captains only."""

from collections import defaultdict
from functools import cached_property

from players.shared.messages import Message
from tournaments.models.game import Game
from tournaments.models.round import Match, Round, Seat
from tournaments.models.team import RosterPlace
from tournaments.models.tournament import Tournament
from tournaments.rules.teams.line_ups import from_roster, irregularities


class RoundLineUps:
    """Teams and players go by their entries' ids, and 0 is an empty board."""

    def __init__(self, tournament: Tournament, round_: Round) -> None:
        self.tournament, self.round = tournament, round_
        self.matches: dict[int, Match] = {match.pk: match for match in round_.matches.order_by("table")}
        self.teams_in: dict[int, list[int]] = defaultdict(list)  # by match, the one with White on board 1 first
        self.match_of: dict[int, Match] = {}
        self.names: dict[int, str] = dict(tournament.entries(manager="with_teams").values_list("id", "name"))
        for match, team in round_.seats.exclude(match=None).order_by("side").values_list("match", "entry"):
            self.teams_in[match].append(team)
            self.match_of[team] = self.matches[match]
        self.handed_in = {each.team_id: each for each in round_.line_ups.all() if each.team_id in self.match_of}

    @cached_property
    def rosters(self) -> dict[int, list[int]]:
        rosters = defaultdict(list)
        for team, player in RosterPlace.objects.filter(entry__tournament=self.tournament).values_list("team", "entry"):
            rosters[team].append(player)
        return rosters

    @cached_property
    def games(self) -> dict[int, list[Game]]:
        """By match, in board order."""
        games = defaultdict(list)
        for game in self.round.games.order_by("board"):
            games[game.match_id].append(game)
        return games

    @cached_property
    def named(self) -> dict[int, list[int]]:
        """By team, the line-ups that were released or handed in. Someone removed since leaves an empty board."""
        named = {team: [pk if pk in self.names else 0 for pk in each.players] for team, each in self.handed_in.items()}
        for pk, teams in self.teams_in.items():
            if self.matches[pk].released:
                for side, team in zip(Seat.Side, teams, strict=True):
                    seated = (game.white_id if game.white_side == side else game.black_id for game in self.games[pk])
                    named[team] = [player or 0 for player in seated]
        return named

    @cached_property
    def team_fielding(self) -> dict[int, int]:
        """By player, the team whose named line-up has them."""
        return {player: team for team, players in self.named.items() for player in players if player}

    def of(self, team: int) -> list[int]:
        """The named line-up, or else the one that the roster gives."""
        boards = len(self.games[self.match_of[team].pk])
        return self.named.get(team) or from_roster(self.rosters[team], boards, self.team_fielding)

    def irregularities(self, team: int, players: list[int]) -> list[Message]:
        return list(irregularities(players, self.rosters[team], self.names))

    def home_and_away(self, match: Match) -> list[int]:
        teams = self.teams_in[match.pk]
        return teams if self.tournament.format.team_rules.home_has_white else teams[::-1]

    def is_open(self, match: Match) -> bool:
        """Whether it still waits for its line-ups. A match that was forfeited beforehand does not."""
        return not match.released and any(game.recorded.pending for game in self.games[match.pk])
