"""Tournaments played through the real actions, and figures worked out without them."""

from decimal import ROUND_HALF_UP, Decimal

from players.formats.lines import read_line
from players.rules.people import PersonDetails
from ratings.models import current_ratings
from tournaments.actions.creating import create_tournament
from tournaments.actions.entries import add_entries
from tournaments.actions.results import enter_result
from tournaments.actions.rounds import pair, publish
from tournaments.models import Game
from tournaments.models.games import seating_of
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Result

NAMES = ["Abel", "Berg", "Cruz", "Dahl", "Eder", "Frey", "Gale", "Holt", "Ibsen", "Jung", "Katz", "Lund"]


def opened(owner, players=6, **settings):
    """Abel 2000, Berg 1950 and so on, before round 1. Abel has White in it."""
    tournament = create_tournament(owner, **{"name": "Club Open", "initial_colour": "w"} | settings)
    if players:
        add_entries(tournament, owner, [PersonDetails(name, 2000 - 50 * n) for n, name in enumerate(NAMES[:players])])
    return tournament


def pasted(owner, size=8, **settings):
    """For a field of any size, whose names tell their order."""
    tournament = opened(owner, 0, **{"name": "Spring Open"} | settings)
    if size:
        enter(tournament, lines(size))
    return tournament


def lines(size):
    """P01 is the strongest, at 2190, and each next one is 10 weaker."""
    return "\n".join(f"P{n:02}, Pat {2200 - 10 * n}" for n in range(1, size + 1))


def enter(tournament, text, **options):
    return add_entries(tournament, tournament.owner, read_lines(text), **options)


def entry(tournament, name):
    return tournament.entries.get(name__startswith=name)


def player(tournament, name):
    return next(each for each in load_crosstable(tournament).players.values() if each.name.startswith(name))


def order(tournament):
    """Surnames by pairing number, which must run from 1."""
    players = load_crosstable(tournament).players
    assert list(players) == list(range(1, tournament.entries.filter(no_show=False).count() + 1))
    return [player.name.split(",")[0] for player in players.values()]


def ids(tournament, *names):
    return [entry(tournament, name).pk for name in names]


def draft(tournament):
    return pair(tournament, None, tournament.rounds.count() + 1, confirmed=True)


def start(tournament, number):
    pair(tournament, tournament.owner, number, confirmed=True)
    return publish(tournament, tournament.owner, number)


def play(tournament, number, result=Result.WHITE_WINS):
    for game in start(tournament, number).games.pending().listed():
        enter_result(tournament, tournament.owner, game.id, result)


def enter_on(tournament, user, number, table, result, **options):
    """Enters the result of the game at that table."""
    game = Game.objects.get(round__tournament=tournament, round__number=number, match__table=table)
    return enter_result(tournament, user, game.pk, result, **options)


def play_on(tournament, count=1):
    """More rounds, from the draft if there is one, in which White always wins."""
    for _ in range(count):
        play(tournament, tournament.rounds.filter(published=True).count() + 1)


def games(tournament, number):
    """By table."""
    return {game.table: game for game in tournament.rounds.get(number=number).games.listed()}


def boards(tournament, number):
    """As {1: "Abel-Dahl"}."""
    names = dict(tournament.entries.values_list("id", "name"))
    return {board: f"{names[game.white]}-{names[game.black]}" for board, game in games(tournament, number).items()}


def byes(tournament, number):
    names = dict(tournament.entries.values_list("id", "name"))
    return {names[pk]: bye for pk, bye in seating_of(tournament.rounds.get(number=number)).byes.items()}


def ratings_now(tournament):
    names = dict(tournament.entries.values_list("player", "name"))
    return {names[player]: rating for player, rating in current_ratings(names, "own-standard").items()}


def ratings_afresh(table):
    """By name, from the logistic formula alone, for a finished tournament on the site's own list."""
    ratings = {}
    for player in table.players.values():
        surplus = sum(
            {"1": 1, "=": 0.5, "0": 0}[turn.rated_as or turn.outcome]
            - 1 / (1 + 10 ** ((table.players[turn.opponent].rating - player.rating) / 400))
            for _round, _order, turn in player.games()
            if turn.rated and (turn.rated_as or turn.outcome) in "1=0"
        )
        change = Decimal(f"{player.k * surplus:.6f}")
        ratings[player.name] = player.rating + int(change.to_integral_value(ROUND_HALF_UP))
    return ratings


def read_lines(text):
    return [read_line(line, number) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
