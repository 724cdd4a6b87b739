"""Whatever an arbiter does to a team event, in whatever order, its teams' matches and its players' games agree."""

from contextlib import suppress
from random import Random

import pytest

from players.shared.refusals import Refused
from tests.league import TEAMS, enter_teams, league
from tests.playing import start
from tournaments.actions import attendance, results, rounds, seating
from tournaments.actions.entries import remove_entry
from tournaments.actions.teams import line_ups, matches, rosters
from tournaments.models import Game, Match
from tournaments.models.loading import load_crosstable, published_crosstable
from tournaments.models.standings import rank_stored
from tournaments.rules.crosstable import PLAYED, Outcome, Result
from tournaments.rules.format import INDIVIDUAL_FORMATS, RECIPES

pytestmark = pytest.mark.django_db
STEPS = 45


def step(tournament, lots):
    user, number = tournament.owner, tournament.progress.round
    teams, players = list(tournament.competitors), list(tournament.entries.values_list("id", flat=True))
    match = lots.choice([*Match.objects.filter(round__published=True, round__number__gte=number - 1)] or [None])
    if match is None:
        return start(tournament, number + 1)
    side = lots.choice(list(match.seats.all())).entry_id
    game = lots.choice(list(match.games.all()))

    def finish_the_round():
        line_ups.release_line_ups(tournament, user, number, confirmed=True)
        for each in Game.objects.filter(round__number=number).pending():
            results.enter_result(tournament, user, each.pk, lots.choice(list(Result)[:4]), confirmed=True)
        start(tournament, number + 1)

    chosen = lots.sample([0, 0, 0, *players], 2)
    return lots.choice(
        [
            finish_the_round,
            lambda: line_ups.release_line_ups(tournament, user, match.round.number, [match.pk], confirmed=True),
            lambda: line_ups.set_line_up(tournament, user, match.pk, side, chosen, confirmed=True),
            lambda: line_ups.set_line_up(tournament, user, match.pk, side, chosen, confirmed=True),
            lambda: line_ups.swap_board_colours(tournament, user, game.pk, confirmed=True),
            lambda: results.enter_result(tournament, user, game.pk, lots.choice(list(Result)), confirmed=True),
            lambda: results.enter_result(tournament, user, game.pk, lots.choice(list(Result)), confirmed=True),
            lambda: matches.forfeit_match(tournament, user, match.pk, lots.choice([[], [side]]), confirmed=True),
            lambda: matches.postpone_match(tournament, user, match.pk, lots.random() < 0.5),
            lambda: seating.swap_colours(tournament, user, match.round.number, side, confirmed=True),
            lambda: seating.swap_players(tournament, user, number, side, lots.choice(teams).pk, confirmed=True),
            lambda: attendance.withdraw(tournament, user, lots.choice(teams), confirmed=True),
            lambda: attendance.bring_back(tournament, user, lots.choice(teams), confirmed=True),
            lambda: rosters.set_rosters(tournament, user, {side: lots.sample(players, 3)}, confirmed=True),
            lambda: remove_entry(tournament, user, tournament.entries.get(pk=lots.choice(players)), confirmed=True),
            lambda: enter_teams(tournament, {TEAMS[-1]: 2100}),
            lambda: lots.random() < 0.3 and rounds.take_back(tournament, user, number, confirmed=True),
        ]
    )()


def check(tournament):
    table = load_crosstable(tournament)
    assert published_crosstable(tournament) == table
    assert table.finished == tournament.progress.finished
    assert len(rank_stored(table.competitors)) == tournament.field_size
    for index, round_ in enumerate(table.teams.rounds):
        fielded = [player for match in round_.matches for board in match.boards for player in board.players if player]
        assert len(fielded) == len(set(fielded))
        for match in round_.matches:
            assert len(match.boards) == 2
            for board in match.boards:
                assert match.released or not any(board.players)
                for player, opponent, outcome in zip(board.players, board.players[::-1], board.outcomes, strict=True):
                    if player:
                        assert table.players[player].turns[index][:2] == (outcome, opponent)
                    else:
                        assert outcome is Outcome.FORFEIT_LOSS if match.released else outcome not in PLAYED


@pytest.mark.parametrize("seed", [1])
@pytest.mark.parametrize("system", [code for code in RECIPES if code not in INDIVIDUAL_FORMATS])
def test_any_order(organiser, system, seed):
    tournament, lots = league(organiser, 6, system=system), Random(seed)
    for _ in range(STEPS):
        with suppress(Refused):
            step(tournament, lots)
        tournament = type(tournament).objects.get(pk=tournament.pk)
        check(tournament)
