"""What follows when a player leaves a round robin. The changes belong inside another action's transaction."""

from collections import Counter
from itertools import chain

from django.db.models import F, Q

from tournaments.actions.rating import recalculate_ratings
from tournaments.models import Entry, Game, Tournament
from tournaments.models.games import round_to_enter
from tournaments.rules.crosstable import Result
from tournaments.rules.recorded_result import FORFEIT_RESULTS, PLAYED_RESULTS


def first_round_missed(tournament: Tournament, entry: Entry) -> int:
    """The round from which a withdrawal made now holds. In a round robin that may be one published in advance."""
    if not tournament.structure.fixed_schedule:
        return tournament.progress.round + 1
    played = Game.objects.of(entry).filter(result__in=PLAYED_RESULTS).values_list("round__number", flat=True)
    return max([round_to_enter(tournament), *played]) + 1


def forfeit_leavers_games(tournament: Tournament) -> None:
    """The table still holds a game for them in every later round. They lose those that are published and open."""
    if not tournament.structure.fixed_schedule:
        return
    games = Game.objects.filter(round__tournament=tournament, round__published=True).pending()
    white_left = Q(white__withdrawn_from__lte=F("round__number"))
    black_left = Q(black__withdrawn_from__lte=F("round__number"))
    lost = games.filter(white_left, black_left).set_result(Result.DOUBLE_FORFEIT)
    lost += games.filter(white_left).set_result(Result.BLACK_WINS_BY_FORFEIT)
    lost += games.filter(black_left).set_result(Result.WHITE_WINS_BY_FORFEIT)
    if lost:
        recalculate_ratings(tournament)  # a forfeit is not rated, but it may complete its round


def strike_out_leavers(tournament: Tournament) -> None:
    """Whoever left before playing half their games is out of the standings, though their games are still rated."""
    structure = tournament.structure
    if not structure.fixed_schedule:
        return
    entries = tournament.entries.filter(no_show=False)
    players = entries.count()
    leavers = entries.filter(withdrawn_from__lte=tournament.rounds_planned)
    ids = list(leavers.values_list("id", flat=True))
    games = Game.objects.filter(Q(white__in=ids) | Q(black__in=ids), round__published=True)
    contested = Counter(chain.from_iterable(games.exclude(result__in=FORFEIT_RESULTS).values_list("white", "black")))
    struck = [pk for pk in ids if structure.strikes_out(contested[pk], players)]
    entries.filter(pk__in=struck).update(struck_out=True)
    leavers.filter(struck_out=True).exclude(pk__in=struck).update(struck_out=False)
