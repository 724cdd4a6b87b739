"""Naming line-ups, and releasing them. Teams and players go by their entries' ids, and 0 is an empty board."""

from collections.abc import Collection, Sequence

from django.contrib.auth.models import User

from players.shared.bulk import update_rows
from players.shared.messages import Counted, Message, some_names
from players.shared.refusals import Refused
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.fide_results import watching_match
from tournaments.actions.knockout.bracket import following_through
from tournaments.actions.results import GameGone, find_game
from tournaments.actions.teams.matches import check_no_ruling, find_match, note_change
from tournaments.models import Game, LogLine, Match, Seat, Tournament
from tournaments.models.game import new_stamp
from tournaments.models.line_ups import RoundLineUps
from tournaments.rules.recorded_result import PLAYED_RESULTS, RecordedResult


def set_line_up(
    tournament: Tournament,
    user: User | None,
    match_id: int,
    team: int,
    players: Sequence[int],
    *,
    seen: Sequence[int] | None = None,
    by_captain: bool = False,
    confirmed: Confirmed = False,
) -> None:
    """`seen` is the line-up that the sender was looking at. After the release this is a public correction."""
    with changing(tournament):
        match = find_match(tournament, match_id)
        line_ups, players = RoundLineUps(tournament, match.round), list(players)
        if team not in line_ups.teams_in[match.pk]:
            raise Refused(Message("That team does not play in this match."))
        name, stored = line_ups.names[team], line_ups.named.get(team)
        if stored == players and (match.released or line_ups.handed_in[team].by_captain == by_captain):
            return
        if stored and seen is not None and stored not in (list(seen), players):
            raise Refused(Message("The line-up of %(team)s changed while you were looking. Check it again.", team=name))
        _check_possible(line_ups, team, players)
        reasons = line_ups.irregularities(team, players)
        match.round.line_ups.update_or_create(team_id=team, defaults={"players": players, "by_captain": by_captain})
        if match.released:
            sides = [players if each == team else line_ups.of(each) for each in line_ups.teams_in[match.pk]]
            check_no_ruling(match)
            with (
                watching_match(tournament, user, match) as noted,
                following_through(tournament, user, match.round, match.table) as undone,
            ):
                reasons += _seat(line_ups, match, sides)
                _forfeit_empty_boards(match)
            reasons += undone + noted
            reasons.append(Message("The line-ups are released, so the change will be listed among the corrections."))
            note_change(tournament, match.round)
        if reasons:
            button = Message("Field this line-up")
            ask_first(confirmed, Message("Field this line-up for %(team)s?", team=name), *reasons, button=button)
        action = Message("Changed a line-up") if stored else Message("Handed in a line-up")
        who = {"entry_id": team, "captain_of_id": team if by_captain else None}
        log(tournament, user, action, round_number=match.round.number, public=match.released, **who)


def release_line_ups(
    tournament: Tournament,
    user: User | None,
    number: int,
    matches: Collection[int] | None = None,
    confirmed: Confirmed = False,
) -> None:
    """Seats the players of these matches, or of all in the round. An empty board is forfeited."""
    with changing(tournament):
        round_ = tournament.rounds.filter(number=number, published=True).first()
        if round_ is None:
            raise Refused(Message("Round %(number)d has not been published.", number=number))
        line_ups = RoundLineUps(tournament, round_)
        chosen = [match for pk, match in line_ups.matches.items() if matches is None or pk in matches]
        if not (chosen := [match for match in chosen if line_ups.is_open(match)]):
            return
        teams = [team for match in chosen for team in line_ups.teams_in[match.pk]]
        _check_one_team_each(line_ups, teams)
        reasons = _remarks(line_ups, teams)
        seated = [
            (*((first, second) if game.white_side == Seat.Side.FIRST else (second, first)), new_stamp(), game.pk)
            for match in chosen
            for game, first, second in zip(
                line_ups.games[match.pk],
                *([player or None for player in line_ups.of(team)] for team in line_ups.teams_in[match.pk]),
                strict=True,
            )
        ]
        update_rows(Game, ["white_id", "black_id", "stamp"], seated)
        round_.matches.filter(pk__in=[match.pk for match in chosen]).update(released=True)
        for match in chosen:
            if any(0 in line_ups.of(team) for team in line_ups.teams_in[match.pk]):
                with following_through(tournament, user, round_, match.table) as undone:
                    _forfeit_empty_boards(match)
                reasons += undone
        if reasons:
            button = Message("Release the line-ups")
            ask_first(
                confirmed,
                Message("Release these line-ups of round %(number)d?", number=number),
                *reasons,
                button=button,
            )
        note_change(tournament, round_)
        first, second = line_ups.home_and_away(chosen[0]) if len(chosen) == 1 else (None, None)
        log(tournament, user, Message("Released line-ups"), round_number=number, entry_id=first, opponent_id=second)


def swap_board_colours(tournament: Tournament, user: User | None, game_id: int, confirmed: Confirmed = False) -> None:
    """For one board that was played the wrong way round. The teams' colours stay as they were scheduled."""
    with changing(tournament):
        game = find_game(tournament, game_id)
        if not (tournament.for_teams and game.white_id and game.black_id):
            raise GameGone
        question = Message("Swap the colours on board %(board)d?", board=game.board)
        button = Message("Swap the colours")
        with watching_match(tournament, user, game.match) as noted:
            game.white_side = Seat.Side.SECOND if game.white_side == Seat.Side.FIRST else Seat.Side.FIRST
            _reseat(game, game.black_id, game.white_id, game.recorded.with_colours_swapped())
        ask_first(
            confirmed, question, Message("The change will be listed among the corrections."), *noted, button=button
        )
        players = {"entry_id": game.white_id, "opponent_id": game.black_id}
        log(tournament, user, Message("Swapped colours"), round_number=game.round.number, public=True, **players)
        note_change(tournament, game.round)


def _check_possible(line_ups: RoundLineUps, team: int, players: list[int]) -> None:
    names, boards = line_ups.names, len(line_ups.of(team))
    if len(players) != boards:
        raise Refused(
            Message(
                "The line-up of %(team)s has %(given)d boards, but a match has %(boards)d.",
                team=names[team],
                given=len(players),
                boards=boards,
            )
        )
    entered = set(line_ups.tournament.entries.filter(no_show=False).values_list("id", flat=True))
    for board, player in enumerate(players, 1):
        if not player:
            continue
        place = {"team": names[team], "board": board}
        if player not in entered:
            raise Refused(Message("%(team)s, board %(board)d: that player is not in this tournament.", **place))
        if player in players[: board - 1]:
            raise Refused(
                Message("%(team)s, board %(board)d: %(name)s is on another board too.", name=names[player], **place)
            )
        if (other := line_ups.team_fielding.get(player, team)) != team:
            raise Refused(
                Message(
                    "%(team)s, board %(board)d: %(name)s plays for %(other)s in this round.",
                    name=names[player],
                    other=names[other],
                    **place,
                )
            )


def _check_one_team_each(line_ups: RoundLineUps, teams: Collection[int]) -> None:
    """A line-up is kept while its team is unpaired, and meanwhile another team may have named one of its players."""
    names, first = line_ups.names, dict[int, int]()
    for team, players in line_ups.named.items():
        for player in filter(None, players):
            if (other := first.setdefault(player, team)) != team and (team in teams or other in teams):
                both = {"name": names[player], "one": names[other], "other": names[team]}
                raise Refused(Message("%(name)s is in the line-ups of both %(one)s and %(other)s.", **both))


def _remarks(line_ups: RoundLineUps, teams: Sequence[int]) -> list[Message]:
    """What the arbiter has not seen yet: a line-up of their own was questioned when it was saved."""
    remarks = []
    if names := some_names(line_ups.names[team] for team in teams if team not in line_ups.handed_in):
        remarks.append(Message("No line-up is in, so the first players of the roster play: %(names)s.", names=names))
    for team in teams:
        name, players, handed_in = line_ups.names[team], line_ups.of(team), line_ups.handed_in.get(team)
        if handed_in and handed_in.by_captain:
            found = line_ups.irregularities(team, players)
            remarks += [Message("%(team)s: %(remark)s", team=name, remark=remark) for remark in found]
        if empty := tuple(board for board, player in enumerate(players, 1) if not player):
            remarks.append(
                Counted(
                    "%(team)s forfeits board %(boards)s, which is empty.",
                    "%(team)s forfeits boards %(boards)s, which are empty.",
                    count=len(empty),
                    team=name,
                    boards=empty,
                )
            )
    return remarks


def _seat(line_ups: RoundLineUps, match: Match, sides: Sequence[Sequence[int]]) -> list[Message]:
    """Changes the released games, and returns what that does to their results."""
    reasons = []
    for game, first, second in zip(line_ups.games[match.pk], *sides, strict=True):
        pair = (first or None, second or None)
        white, black = pair if game.white_side == Seat.Side.FIRST else pair[::-1]
        if (white, black) == (game.white_id, game.black_id):
            continue
        recorded, board = game.recorded, game.board
        if recorded.result in PLAYED_RESULTS:
            if not (white and black):
                raise Refused(Message("Board %(number)d has a result. Clear it first.", number=board))
            reasons.append(Message("The result on board %(board)d stays, and counts for the new player.", board=board))
        elif not recorded.pending:
            recorded = RecordedResult()
            reasons.append(Message("The forfeit on board %(number)d is cancelled.", number=board))
        if not (white and black):
            reasons.append(Message("Board %(board)d is empty, and is forfeited.", board=board))
        _reseat(game, white, black, recorded)
    return reasons


def _reseat(game: Game, white: int | None, black: int | None, recorded: RecordedResult) -> None:
    """It becomes a new game, so that a result typed for the old players or colours cannot land on it."""
    lines = list(game.log.values_list("id", flat=True))
    game.delete()
    game.white_id, game.black_id = white, black
    game.save(force_insert=True)
    game.record(recorded)
    LogLine.objects.filter(pk__in=lines).update(game=game)


def _forfeit_empty_boards(match: Match) -> None:
    """And whatever is open for a team that has withdrawn."""
    match.games.forfeit(match.seats.filter(entry__withdrawn_from__lte=match.round.number))
