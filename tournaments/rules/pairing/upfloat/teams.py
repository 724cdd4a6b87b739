"""FIDE's Swiss for teams (C.04.6) as an engine. It takes the table in which the teams are the competitors."""

from collections.abc import Collection

from tournaments.rules.crosstable import Colour, Crosstable, Outcome, Scoring
from tournaments.rules.pairing.initial_colour import initial_colour
from tournaments.rules.pairing.upfloat.competitors import ColourType, RoundToPair, team_swiss
from tournaments.rules.pairing.upfloat.engine import BAR_THE_BYE, Upfloat
from tournaments.rules.pairing.upfloat.history import PastRound, Record, competitors_from
from tournaments.rules.teams.projection import teams_in
from tournaments.rules.teams.rules import Score, TeamRules
from tournaments.rules.teams.teams import TeamRound


class TeamSwiss(Upfloat):
    def round_to_pair(self, table: Crosstable, present: Collection[int]) -> RoundToPair:
        rules, teams = table.format.team_rules, teams_in(table)
        rounds = [_past_rounds(round_, table.players, rules, table.game_scoring) for round_ in teams.rounds]
        records = []
        for number, team in table.players.items():
            past = [by_team[number] for by_team in rounds]
            for round_number, given in teams.by_number[number].adjustments if past else ():
                index = min(max(round_number, 1), len(past)) - 1
                past[index] = past[index]._replace(
                    score=past[index].score + given.of(rules.primary),
                    secondary_score=past[index].secondary_score + given.of(rules.primary.other),
                )
            records.append(Record(number, team.name, past, team.virtual_points, number in present))
        competitors = competitors_from(records)
        if not rules.secondary_for_colours:
            competitors = [competitor._replace(secondary_score=0) for competitor in competitors]
        system = team_swiss(ColourType(rules.colour_type))
        return RoundToPair(system, competitors, len(rounds) + 1, table.rounds, initial_colour(table), table.separations)


def _past_rounds(round_: TeamRound, numbers: Collection[int], rules: TeamRules, games: Scoring) -> dict[int, PastRound]:
    """By team number. An unfinished game counts as a draw (C.04.2 art. 3.1)."""
    for_match, for_games = (rules.scoring(score, games).by_outcome() for score in Score)
    step = 1 if rules.primary is Score.MATCH_POINTS else -1
    past = {}
    for match in round_.matches:
        outcomes, game_points, played = match.score(games, open_games_drawn=True)
        for side, team, opponent, colour in (
            (0, match.white, match.black, Colour.WHITE),
            (1, match.black, match.white, Colour.BLACK),
        ):
            first, second = (for_match[outcomes[side]], game_points[side])[::step]
            if played:
                past[team] = PastRound(first, second, opponent, colour)
            else:
                past[team] = PastRound(first, second, bars_bye=outcomes[side] in BAR_THE_BYE)
    for team in numbers:
        if team not in past:
            bye = round_.byes.get(team, Outcome.ZERO_BYE)
            first, second = (for_match[bye], for_games[bye])[::step]
            past[team] = PastRound(first, second, bars_bye=bye in BAR_THE_BYE)
    return past
