"""What the arbiter decides about one match of a knockout: its winner, or how its tie is broken."""

from django.contrib.auth.models import User

from players.rules.names import tidy
from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.fide_results import watching_match
from tournaments.actions.knockout.bracket import following_through
from tournaments.actions.knockout.games import add_games
from tournaments.actions.rating import recalculate_ratings
from tournaments.actions.results import GameGone
from tournaments.models import Match, Seat, Tournament
from tournaments.models.round import RULING_LENGTH
from tournaments.rules.crosstable import ARMAGEDDON, Colour, Result
from tournaments.rules.knockout.match_rules import DueGame

TIEBREAKS = {"pair": Message("Two games"), "single": Message("One game"), "armageddon": Message("Armageddon")}


def name_winner(
    tournament: Tournament, user: User | None, match_id: int, winner: int, reason: str, confirmed: Confirmed = False
) -> None:
    """`winner` is an entry's id. The results stand, and games that have none are dropped."""
    reason = tidy(reason)
    if not 0 < len(reason) <= RULING_LENGTH:
        raise Refused(Message("Give the reason, in up to %(most)d characters.", most=RULING_LENGTH))
    with changing(tournament):
        match = _find_match(tournament, match_id)
        seat, reasons = _seat(match, winner), []
        if tournament.for_teams and match.games.pending().exists():
            raise Refused(Message("Enter the results of all boards first, or record the forfeit."))
        entered = match.games.exclude(result=Result.PENDING).order_by("order").last()
        if entered and match.games.pending().filter(order__lt=entered.order).exists():
            raise Refused(Message("An earlier game of this match has no result. Enter that first."))
        with (
            watching_match(tournament, user, match) as noted,
            following_through(tournament, user, match.round, match.table) as undone,
        ):
            if not entered:
                loser = match.seats.exclude(pk=seat.pk)
                match.games.forfeit(loser)
                reasons.append(Message("No game was played, so %(name)s loses by forfeit.", name=loser[0].entry.name))
            match.named_winner, match.ruling = seat.side, reason
            match.save(update_fields=["named_winner", "ruling"])
            _log(tournament, user, match, Message("Named the winner of a match"), entry_id=winner, after=reason)
        recalculate_ratings(tournament)
        reasons += noted
        if reasons or undone:
            button = Message("Name the winner")
            ask_first(
                confirmed,
                Message("Name %(name)s as the winner?", name=seat.entry.name),
                *reasons,
                *undone,
                button=button,
            )


def take_back_ruling(tournament: Tournament, user: User | None, match_id: int, confirmed: Confirmed = False) -> None:
    """The games decide the match again."""
    with changing(tournament):
        match = _find_match(tournament, match_id)
        if not match.named_winner:
            return
        with (
            watching_match(tournament, user, match) as noted,
            following_through(tournament, user, match.round, match.table) as undone,
        ):
            winner = match.seats.get(side=match.named_winner).entry_id
            _log(tournament, user, match, Message("Took back the naming of a winner"), entry_id=winner)
            match.named_winner, match.ruling = None, ""
            match.save(update_fields=["named_winner", "ruling"])
        if undone or noted:
            button = Message("Let the games decide")
            ask_first(confirmed, Message("Let the games decide this match?"), *undone, *noted, button=button)


def choose_tiebreak(tournament: Tournament, user: User | None, match_id: int, kind: str, white: int) -> None:
    """Replaces the tie-break that has not begun. `white` is the id of the entry that has White in its first game."""
    if kind not in TIEBREAKS:
        raise Refused(Message("Choose one of the tie-breaks."))
    with changing(tournament):
        match = _find_match(tournament, match_id)
        if not (stage := waiting_stage(match)):
            raise Refused(Message("This match has no tie-break that is still to begin."))
        colour = Colour.WHITE if _seat(match, white).side == Seat.Side.FIRST else Colour.BLACK
        match.games.filter(stage=stage).delete()
        last = match.games.latest("order")
        stage = ARMAGEDDON if kind == "armageddon" else last.stage + 1
        add_games(match, last, [DueGame(each, stage) for each in (colour, colour.other)[: 2 if kind == "pair" else 1]])
        _log(tournament, user, match, Message("Chose a tie-break"), entry_id=white, after=TIEBREAKS[kind])


def waiting_stage(match: Match) -> int:
    """The match's last tie-break if none of its games has a result, else 0."""
    stage = match.games.latest("order").stage
    return 0 if match.games.filter(stage=stage).exclude(result=Result.PENDING).exists() else stage


def _find_match(tournament: Tournament, match_id: int) -> Match:
    match = Match.objects.filter(pk=match_id, round__tournament=tournament, round__published=True).first()
    if not (match and tournament.structure.eliminates):
        raise GameGone
    return match


def _seat(match: Match, entry: int) -> Seat:
    if not (seat := match.seats.filter(entry=entry).first()):
        raise Refused(Message("Choose one of the two players of this match."))
    return seat


def _log(tournament: Tournament, user: User | None, match: Match, action: Message, **details: object) -> None:
    log(tournament, user, action, round_number=match.round.number, board=match.table, public=True, **details)
