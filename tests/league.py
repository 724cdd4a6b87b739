"""Team events played through the real actions."""

from players.rules.people import PersonDetails
from tests.playing import start
from tournaments.actions.creating import create_tournament
from tournaments.actions.entries import add_entries
from tournaments.actions.results import enter_result
from tournaments.actions.teams.line_ups import release_line_ups
from tournaments.actions.teams.rosters import TeamDetails, add_teams, set_rosters
from tournaments.models import Match
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Result
from tournaments.rules.teams.projection import team_table
from tournaments.rules.teams.rules import Score

TEAMS = ["Alby", "Brig", "Cork", "Diss", "Elgin", "Fano", "Gent", "Hull", "Ischl", "Jena", "Kiel", "Lyon"]
GIVEN = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def league(owner, teams=4, boards=2, system="team-round-robin", options=None, **settings):
    """Alby is the strongest. Its roster is "Alby, Ada", "Alby, Bo" and so on, with one reserve."""
    settings = {"name": "County League", "initial_colour": "w"} | settings
    tournament = create_tournament(
        owner, system=system, format_options={"boards": boards, **(options or {})}, **settings
    )
    if teams:
        enter_teams(tournament, {name: 2200 - 50 * n for n, name in enumerate(TEAMS[:teams])})
    return tournament


def enter_teams(tournament, top_ratings):
    owner, size = tournament.owner, tournament.match_rules.boards + 1
    teams = add_teams(tournament, owner, [TeamDetails(name, f"{name} CC") for name in top_ratings])
    people = [
        PersonDetails(f"{name}, {GIVEN[n]}", top - 10 * n) for name, top in top_ratings.items() for n in range(size)
    ]
    players = [entry.pk for entry in add_entries(tournament, owner, people)]
    set_rosters(tournament, owner, {each.pk: players[n * size : (n + 1) * size] for n, each in enumerate(teams)})


def team(tournament, name):
    return tournament.competitors.get(name=name)


def match_of(tournament, number, name):
    return Match.objects.get(round__tournament=tournament, round__number=number, seats__entry__name=name)


def begin(tournament, number):
    """Pairs and publishes the round, and releases the rosters' line-ups."""
    round_ = start(tournament, number)
    release_line_ups(tournament, tournament.owner, number, confirmed=True)
    return round_


def play_round(tournament, number):
    """The higher rating wins every game."""
    for game in begin(tournament, number).games.pending().select_related("white", "black"):
        result = Result.WHITE_WINS if game.white.rating > game.black.rating else Result.BLACK_WINS
        enter_result(tournament, tournament.owner, game.pk, result)


def scores(tournament):
    """By name, the match points and the game points."""
    match, game = (team_table(load_crosstable(tournament), score) for score in Score)
    return {each.name: (match.scores()[n] / 10, game.scores()[n] / 10) for n, each in match.players.items()}
