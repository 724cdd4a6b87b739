"""What follows when a player leaves a fixed field. The changes belong inside another action's transaction."""

from collections.abc import Collection

from django.db.models import F, Q

from tournaments.actions.rating import recalculate_ratings
from tournaments.models import Entry, Game, Seat, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.models.revisions import show_at_once
from tournaments.rules.crosstable import Crosstable, Outcome
from tournaments.rules.recorded_result import PLAYED_RESULTS
from tournaments.rules.teams.projection import competitors_of


def first_round_missed(tournament: Tournament, entry: Entry) -> int:
    """The round from which a withdrawal made now holds. In a round robin that may be one published in advance."""
    if not tournament.structure.fixed_schedule:
        return tournament.progress.round + 1
    playing, own = tournament.round_being_played, Game.objects.of(entry)
    last_played = max(own.filter(result__in=PLAYED_RESULTS).values_list("round__number", flat=True), default=0)
    games = Game.objects.filter(round__tournament=tournament, round__number=playing)
    still_to_play = entry.misses(playing) or games.of(entry).pending().exists()
    if playing > max(last_played, 1) and still_to_play and not games.filter(result__in=PLAYED_RESULTS).exists():
        return playing
    return max(playing, last_played) + 1


def forfeit_leavers_games(tournament: Tournament) -> None:
    """The table still holds a game for them in every later round. They lose those that are published and open."""
    if not tournament.structure.absent_forfeit:
        return
    games = Game.objects.filter(round__tournament=tournament, round__published=True).pending()
    left = Seat.objects.filter(entry__withdrawn_from__lte=F("round__number"))
    if games.forfeit(left):
        recalculate_ratings(tournament)  # a forfeit is not rated, but it may complete its round


def strike_out_leavers(tournament: Tournament) -> None:
    """Whoever left before playing half their games is out of the standings, though their games are still rated."""
    if left := _leavers(tournament):
        stored = competitors_of(load_crosstable(tournament))
        table = _with_leavers_judged(stored, left)
        if table.players != stored.players:
            struck = [player.id for player in table.players.values() if player.struck_out]
            tournament.competitors.filter(pk__in=left).update(struck_out=Q(pk__in=struck) if struck else False)
            show_at_once(tournament)


def as_it_would_stand(tournament: Tournament, table: Crosstable) -> Crosstable:
    """For the preview of a correction, which may give a leaver half their games or take them away."""
    return _with_leavers_judged(competitors_of(table), _leavers(tournament))


def _with_leavers_judged(table: Crosstable, left: Collection[int]) -> Crosstable:
    players = dict(table.players)
    for number, player in players.items():
        if player.id in left:
            games = sum(turn.played or turn.outcome is Outcome.PENDING for turn in player.turns)
            players[number] = player._replace(struck_out=table.structure.strikes_out(games, len(players)))
    return table._replace(players=players)


def _leavers(tournament: Tournament) -> set[int]:
    if not tournament.structure.fixed_schedule:
        return set()
    left = tournament.competitors.filter(no_show=False, withdrawn_from__lte=tournament.rounds_planned)
    return set(left.values_list("id", flat=True))
