"""Keeps a knockout's later rounds in step with its earlier ones. These run inside another action's `changing`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from django.contrib.auth.models import User

from players.shared.messages import Counted, Message
from players.shared.refusals import Refused
from tournaments.actions.change import log
from tournaments.actions.drafts import Draft
from tournaments.actions.knockout.games import fit_games
from tournaments.actions.rating import recalculate_ratings
from tournaments.models import Round, Tournament
from tournaments.models.games import seating_of, store_seating
from tournaments.models.loading import load_crosstable
from tournaments.models.revisions import show_at_once
from tournaments.rules.crosstable import Outcome, Result
from tournaments.rules.knockout.bracket import Bracket, Meeting
from tournaments.rules.knockout.corrections import Replacement, replacements
from tournaments.rules.seating import Seating


def check_bracket_holds(draft: Draft, seating: Seating) -> None:
    """Pairs made by hand must not send more competitors on than the rounds that are left can take."""
    table, number = draft.table, draft.round.number
    if not table.structure.eliminates:
        return
    still_in = {table.players[side].id for each in Bracket(table).from_the_top(number) for side in each.sides if side}
    going_on = sum(not still_in.isdisjoint(pair) for pair in seating.boards.values()) + len(seating.pairing_byes)
    if going_on > (room := 1 << max(table.rounds - number, 0)):
        raise Refused(
            Message(
                "These matches and byes would send %(count)d on, but the bracket has room for %(room)d.",
                count=going_on,
                room=room,
            )
        )


@contextmanager
def following_through(tournament: Tournament, user: User | None, round_: Round, board: int) -> Iterator[list[Message]]:
    """Goes around a change to the match on that board, and afterwards does all that follows from it in a knockout.

    The list then names what was undone. The caller must ask about that, unless it is empty.
    """
    undone: list[Message] = []
    played_on = tournament.structure.eliminates and tournament.rounds.filter(number__gt=round_.number).exists()
    before = _bracket(tournament) if played_on else None
    yield undone
    if tournament.match_rules.until_decided:
        undone += fit_games(tournament, round_.matches.get(table=board))
    if before:
        undone += _pair_later_rounds_again(tournament, user, before, round_.number, board)


def _bracket(tournament: Tournament) -> Bracket:
    return Bracket(load_crosstable(tournament).competitors)


def _on_board(bracket: Bracket, number: int, board: int) -> Meeting | None:
    seated = (each for each in bracket.rounds[number - 1] if bracket.seated(each))
    return next((each for each in seated if bracket.turn(each.sides[0], number).board == board), None)


def _pair_later_rounds_again(
    tournament: Tournament, user: User | None, before: Bracket, number: int, board: int
) -> list[Message]:
    old, new = _on_board(before, number, board), _on_board(_bracket(tournament), number, board)
    if not (old and new) or (old.winner, old.undecided) == (new.winner, new.undecided):
        return []
    undone, changed = [], []
    for later, found in groupby(replacements(before, old, new), lambda each: each.old.round):
        changed.append(round_ := tournament.rounds.get(number=later))
        undone += _reseat(tournament, before, round_, list(found))
        log(tournament, user, Message("Paired again after a correction"), round_number=later, public=True)
    for draft in tournament.rounds.filter(published=False):
        undone.append(Message("The draft of round %(number)d is discarded.", number=draft.number))
        draft.delete()
    for round_ in changed:
        _forfeit_leavers(tournament, user, round_)
    show_at_once(tournament)
    recalculate_ratings(tournament)
    if undone and old.winner:
        undone.insert(0, Message("%(name)s no longer wins this match.", name=before.table.players[old.winner].name))
    return undone


def _reseat(tournament: Tournament, bracket: Bracket, round_: Round, found: Sequence[Replacement]) -> list[Message]:
    """Whoever is left without a match has a zero-point bye, be it because they are out or because they wait."""
    players, number = bracket.table.players, round_.number
    old = seating_of(round_)
    new = old.without(players[side].id for each in found for side in each.old.sides if side)
    instead = []
    for meeting in [each.new for each in reversed(found) if not each.new.waiting]:
        if all(meeting.sides):
            one, other = (players[side] for side in bracket.colours(meeting))
            new = new.with_pairs([(one.id, other.id)])
            sentence = Message("In round %(n)d, %(one)s now plays %(other)s.", n=number, one=one.name, other=other.name)
            instead.append(sentence)
        elif meeting.winner:
            one = players[meeting.winner]
            new = new.with_bye(one.id, Outcome.PAIRING_BYE)
            instead.append(Message("In round %(n)d, %(name)s now has a bye.", n=number, name=one.name))
    unplaced = {*old.board_of, *old.byes} - new.board_of.keys()
    new = Seating(new.boards, dict.fromkeys(unplaced, Outcome.ZERO_BYE) | dict(new.byes))

    names = {player.id: player.name for player in players.values()}
    undone: list[Message] = []
    for board, (white, black) in sorted(old.boards.items() - new.boards.items()):
        undone.append(
            Message("In round %(n)d, %(one)s – %(other)s is cancelled.", n=number, one=names[white], other=names[black])
        )
        if results := round_.games.filter(match__table=board).exclude(result=Result.PENDING).count():
            undone.append(
                Counted(
                    "Its %(count)d result is deleted, with any rating changes.",
                    "Its %(count)d results are deleted, with any rating changes.",
                    count=results,
                )
            )
    for pk in sorted(set(old.pairing_byes) - set(new.pairing_byes)):
        undone.append(Message("The bye of %(name)s in round %(round)d is cancelled.", name=names[pk], round=number))
    store_seating(round_, old, new, tournament.match_rules)
    round_.version += 1
    round_.save(update_fields=["version"])
    return [*undone, *instead] if undone else []


def _forfeit_leavers(tournament: Tournament, user: User | None, round_: Round) -> None:
    left = round_.seats.filter(entry__withdrawn_from__lte=round_.number, match__isnull=False)
    for board in set(left.values_list("match__table", flat=True)):
        with following_through(tournament, user, round_, board):
            round_.games.filter(match__table=board).forfeit(left)
