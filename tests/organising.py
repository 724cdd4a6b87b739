"""Tournaments made and played through the actions, as an organiser would."""

from players.formats.entry_list import read_lines
from tests.forms import forms_in
from tournaments.actions import rounds
from tournaments.actions.creating import create_tournament
from tournaments.actions.entries import add_entries
from tournaments.actions.results import enter_result
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Result


def lines(size):
    """P01 is the strongest, at 2190, and each next one is 10 weaker."""
    return "\n".join(f"P{n:02}, Pat {2200 - 10 * n}" for n in range(1, size + 1))


def start(user, size=8, **settings):
    tournament = create_tournament(user, **{"name": "Spring Open", "initial_colour": "w"} | settings)
    if size:
        enter(tournament, lines(size))
    return tournament


def enter(tournament, text, **options):
    return add_entries(tournament, tournament.owner, read_lines(text), **options)


def entry(tournament, name):
    return tournament.entries.get(name__startswith=name)


def order(tournament):
    """Surnames by pairing number, which must run from 1."""
    players = load_crosstable(tournament).players
    assert list(players) == list(range(1, tournament.entries.filter(no_show=False).count() + 1))
    return [player.name.split(",")[0] for player in players.values()]


def player(tournament, name):
    return next(each for each in load_crosstable(tournament).players.values() if each.name.startswith(name))


def draft(tournament):
    return rounds.pair(tournament, None, tournament.rounds.count() + 1, confirmed=True)


def play(tournament, count=1):
    """More rounds, in which White always wins."""
    for _ in range(count):
        number = rounds.publish(tournament, None, draft(tournament).number, confirmed=True).number
        for game in load_crosstable(tournament).games(number):
            if game.result is Result.PENDING:
                enter_result(tournament, None, number, game.board, Result.WHITE_WINS)


def filled(page, having, **typed):
    """What a browser would send for the page's form that has this field or button."""
    form = next(form for form in forms_in(page.text) if having in dict(form.values + form.buttons))
    return dict(form.values) | typed
