"""Knockouts played through the real actions. Players are named as in `tests.playing`."""

from random import Random

from tests.playing import opened, start
from tournaments.actions.results import enter_result
from tournaments.models import Game
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import ABSENT, Colour, Crosstable, Outcome, Player, Result, Turn
from tournaments.rules.format import KNOCKOUT
from tournaments.rules.knockout.bracket import rounds_needed
from tournaments.rules.pairing import pair_round
from tournaments.rules.recorded_result import RecordedResult
from tournaments.rules.standings import rank


def cup(owner, players=8, **options):
    return opened(owner, players, system="knockout", format_options=options)


def games_of(tournament, name, number):
    entry = tournament.entries.get(name=name)
    return Game.objects.filter(round__tournament=tournament, round__number=number).of(entry).in_order()


def score(tournament, number, name, marks, first=0, confirmed=False):
    """`marks` such as "=10" are what that player scores, from game `first` or else in the next open games."""
    for offset, mark in enumerate(marks):
        games = games_of(tournament, name, number)
        game = games[first - 1 + offset] if first else games.pending()[0]
        own = {"1": "10", "0": "01", "=": "==", "+": "+-", "-": "-+", "*": "--", "?": "??"}[mark]
        result = Result(own if game.white.name == name else own[::-1])
        enter_result(tournament, tournament.owner, game.pk, result, confirmed=confirmed)


def favourites_win(tournament, *numbers):
    for number in numbers:
        start(tournament, number)
        while game := Game.objects.filter(round__tournament=tournament, round__number=number).pending().first():
            score(tournament, number, min(game.white.name, game.black.name), "1")


def matches(tournament, number):
    return [f"{match.first.name}-{match.second.name}" for match in load_crosstable(tournament).matches(number)]


def places(tournament):
    return " ".join(f"{line.rank}.{line.player.name}" for line in rank(load_crosstable(tournament)))


def generate_cup(seed, size, played=None, **options):
    """A knockout as a Crosstable, with random results."""
    dice = Random(seed)
    players = {n: Player(n, f"Player {n:04}", 2600 - n) for n in range(1, size + 1)}
    table = Crosstable(players, rounds_needed(size), KNOCKOUT.with_options(**options), initial_colour=Colour.WHITE)
    for _round in range(table.rounds if played is None else played):
        pairing = pair_round(table)
        turns = dict.fromkeys(pairing.byes, Turn(Outcome.PAIRING_BYE))
        for board, pair in enumerate(pairing.boards, 1):
            turns.update(zip(pair, _play_match(table.match_rules, pair, board, dice), strict=True))
        players = {n: each._replace(turns=(*each.turns, turns.get(n, ABSENT))) for n, each in table.players.items()}
        table = table._replace(players=players)
    return table


def _play_match(rules, pair, board, dice):
    one, other = [], []
    due = [(each, 0) for each in rules.colours()]
    while due:
        colour, stage = due.pop(0)
        result = RecordedResult(dice.choice([Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS]), rated=not stage)
        one.append(result.turn(colour, pair[1], board)._replace(stage=stage))
        other.append(result.turn(colour.other, pair[0], board)._replace(stage=stage))
        if not (stage and due):
            due = list(rules.verdict(one, other).due)
    return rules.turns(one, other)
