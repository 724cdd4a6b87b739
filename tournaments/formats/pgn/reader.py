"""From the games of a PGN file to a crosstable."""

import re
from collections import Counter
from datetime import date

from players.formats.dates import possible_dates
from players.shared.messages import Counted, Message
from players.shared.refusals import BadFile
from tournaments.formats.people import check_duplicates
from tournaments.formats.pgn.counting import mark_unplayed, without_copies
from tournaments.formats.pgn.events import Event, choose_event, is_team_event
from tournaments.formats.pgn.games import SIDES, PgnGame, WrittenGame, read_game, split_games
from tournaments.formats.pgn.knockouts import read_knockout
from tournaments.formats.pgn.return_games import with_return_games_apart
from tournaments.formats.pgn.roster import Roster
from tournaments.formats.reading import Reading, renumber
from tournaments.formats.round_robins import recognise_format
from tournaments.formats.time_control import decoded_time_control
from tournaments.formats.warnings import FileWarning, in_file_order
from tournaments.rules.crosstable import (
    ABSENT,
    MAX_ROUNDS,
    Colour,
    Crosstable,
    Details,
    Outcome,
    Turn,
)
from tournaments.rules.game_by_game import match_by_match
from tournaments.rules.pairing.order import initial_order
from tournaments.rules.structures.round_robin import cycle_length


def read_pgn(text: str, event_name: str = "", rounds_planned: int = 0) -> Reading:
    warnings: list[FileWarning] = []
    written = list(split_games(text))
    if not written:
        raise BadFile(Message("The PGN file holds no games."))
    event = choose_event(written, event_name, warnings)
    games = list(map(read_game, event.games))
    if not is_team_event(event.games) and (cup := read_knockout(games, warnings)):
        days = {number: day for number, day in enumerate(cup.details.round_dates, 1) if day}
        details = read_details(event, days, warnings)
        details = details._replace(end=max(filter(None, (game.day for game in event.games)), default=details.end))
        return Reading(cup._replace(details=details), in_file_order(warnings), "PGN")
    games = mark_unplayed(without_copies(games, warnings), warnings)
    games.sort(key=lambda game: in_order_of_play(game.written))
    of_teams = is_team_event([game.written for game in games])
    games = games if of_teams else with_return_games_apart(games)
    if unplaced := [game.written for game in games if not game.written.round]:
        message = Counted(
            "%(count)s game has no round. It is put in the first round where both players are free.",
            "%(count)s games have no round. Each is put in the first round where both players are free.",
            count=len(unplaced),
        )
        warnings.append(FileWarning(message, unplaced[0].line))

    roster = Roster([game.written for game in games], warnings)
    days = {}
    seated = [(seat(game, roster), game.written) for game in games]
    for round_number, written_game in seated:
        if round_number not in days and (day := written_game.day):
            days[round_number] = day
    rounds = max((max(turns) for turns in roster.turns.values() if turns), default=0)
    if not rounds:
        raise BadFile(Message("The PGN file holds no games between two players."))
    players = {
        number: player._replace(turns=tuple(roster.turns[number].get(at, ABSENT) for at in range(1, rounds + 1)))
        for number, player in roster.players.items()
    }
    roster.warn_of_spellings()
    check_duplicates(players, roster.lines, warnings)
    table = Crosstable(players, max(rounds, rounds_planned), details=read_details(event, days, warnings))
    if of_teams:
        from tournaments.formats.pgn.teams import with_teams  # slow to import

        table = with_teams(table, seated, roster)
        return Reading(table, in_file_order(warnings), "PGN", rounds_stated=bool(rounds_planned))
    table = number_players(table, rounds_planned)
    free = sum(turn is ABSENT for player in players.values() for turn in player.turns)
    if free > (rounds if table.structure.all_play_all and len(players) % 2 else 0):
        message = Counted(
            "PGN does not show byes. A round without a game counts as 0 points, which happens once.",
            "PGN does not show byes. A round without a game counts as 0 points, %(count)s times in all.",
            count=free,
        )
        warnings.append(FileWarning(message))
    table = match_by_match(table, table.match_rules.games)
    return Reading(table, in_file_order(warnings), "PGN", rounds_stated=bool(rounds_planned))


def in_order_of_play(game: WrittenGame) -> tuple[bool, int, date, str]:
    """Games without a round come last and go by their time, since Lichess lists the latest first."""
    return (False, game.round, date.min, "") if game.round else (True, 0, game.day or date.max, game.time)


def seat(game: PgnGame, roster: Roster) -> int:
    """Enters a game in both players' rounds, and returns the round."""
    line, tags, _, round_number, board = written = game.written
    if round_number > MAX_ROUNDS:
        cause = Message("Round %(round)s is past the limit of %(most)s rounds.", round=round_number, most=MAX_ROUNDS)
        raise BadFile(cause, line)
    numbers = [0 if tags[side].lower() == "bye" else roster.number(written, side) for side in SIDES]
    if numbers[0] == numbers[1]:
        raise BadFile(Message("%(name)s has both colours in this game.", name=tags["white"]), line)
    if not round_number:
        free = (at for at in range(1, MAX_ROUNDS + 1) if all(at not in roster.turns[n] for n in numbers if n))
        if not (round_number := next(free, 0)):
            raise BadFile(Message("The games need more rounds than the limit of %(most)s.", most=MAX_ROUNDS), line)
    for number, opponent, colour, outcome in zip(numbers, numbers[::-1], Colour, game.result.outcomes, strict=True):
        if not number:
            continue
        turn = Turn(outcome, opponent, colour, game.rated, board) if opponent else Turn(bye_for(outcome))
        earlier = roster.turns[number].setdefault(round_number, turn)
        if earlier != turn and opponent and earlier.opponent == opponent:
            cause = Message(
                "%(game)s is these players' second game in round %(round)s. "
                "Two are read as a match only if most pairs have them, one with each colour.",
                game=written.names,
                round=round_number,
            )
            raise BadFile(cause, line)
        if earlier != turn:
            cause = Message(
                "%(name)s has a second game in round %(round)s. Check the rounds.",
                name=roster.players[number].name,
                round=round_number,
            )
            raise BadFile(cause, line)
        # Only the FIDE IDs show that this is a copy, since the names are spelt otherwise.
        if earlier is not turn and colour is Colour.WHITE:
            message = Message("%(game)s is in the file twice. It counts once.", game=written.names)
            roster.warnings.append(FileWarning(message, line))
    return round_number


def bye_for(outcome: Outcome) -> Outcome:
    """Some programs write a bye as a game against “bye”."""
    if outcome in (Outcome.WIN, Outcome.FORFEIT_WIN):
        return Outcome.PAIRING_BYE
    return Outcome.HALF_BYE if outcome is Outcome.DRAW else Outcome.ZERO_BYE


def number_players(table: Crosstable, rounds_planned: int) -> Crosstable:
    """By rating, unless the boards show the draw of a round robin that is still running."""
    firsts = {number: player.turns[0] for number, player in table.players.items()}
    size = len(firsts)
    drawn = {n: turn.board if turn.colour is Colour.WHITE else size + 1 - turn.board for n, turn in firsts.items()}
    has_draw = table.rounds_paired > 1 and sorted(drawn.values()) == list(range(1, size + 1))
    rounds = rounds_planned or cycle_length(size)
    if has_draw and table.rounds_paired < rounds <= MAX_ROUNDS:
        by_draw = renumber(table, drawn)._replace(rounds=rounds)
        if (drawn_format := recognise_format(by_draw)).structure.all_play_all:
            return by_draw._replace(format=drawn_format)
    order = sorted(table.players.values(), key=lambda p: initial_order(p.rating, p.title, p.name))
    by_rating = renumber(table, {player.number: place for place, player in enumerate(order, 1)})
    return by_rating._replace(format=recognise_format(by_rating))


def read_details(event: Event, days: dict[int, date], warnings: list[FileWarning]) -> Details:
    def commonest(tag: str) -> str:
        counts = Counter(game.tags[tag] for game in event.games if tag in game.tags)
        return max(counts, key=counts.__getitem__, default="")

    site = re.fullmatch(r"(.*?)(?:,? ([A-Z]{3}))?", commonest("site"))
    known = [*days.values(), *possible_dates(commonest("eventdate"))[:1]]
    return Details(
        name=event.name,
        place=site[1] if site else "",
        federation=(site and site[2]) or "",
        start=min(known, default=None),
        end=max(known, default=None),
        time_control=decoded_time_control(commonest("timecontrol"), event.games[0].line, warnings),
        round_dates=tuple(days.get(number) for number in range(1, max(days, default=0) + 1)),
    )
