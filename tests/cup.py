"""Knockouts played through the real actions. Players are named as in `tests.playing`."""

from tests.playing import opened, start
from tournaments.actions.results import enter_result
from tournaments.models import Game
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Result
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
