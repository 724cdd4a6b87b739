"""A header for each game, ready for someone to enter the moves. PGN has no byes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date

from players.rules.names import name_key, tidy
from tournaments.formats.time_control import coded_time_control
from tournaments.rules.chess960 import positions_by_round
from tournaments.rules.crosstable import ARMAGEDDON, Colour, Crosstable, Game, Outcome, Player, Result
from tournaments.rules.report import round_days
from tournaments.rules.teams.teams import Teams

EMPTY_BOARD = Player(0, "Bye")

# PGN has four results. For the others, a comment says what happened.
RESULTS = {
    Result.WHITE_WINS: ("1-0", ""),
    Result.DRAW: ("1/2-1/2", ""),
    Result.BLACK_WINS: ("0-1", ""),
    Result.WHITE_WINS_BY_FORFEIT: ("1-0", "{Forfeit} "),
    Result.BLACK_WINS_BY_FORFEIT: ("0-1", "{Forfeit} "),
    Result.DOUBLE_FORFEIT: ("*", "{Double forfeit} "),
    Result.HALF_ZERO: ("*", "{1/2-0} "),
    Result.ZERO_HALF: ("*", "{0-1/2} "),
    Result.ZERO_ZERO: ("*", "{0-0} "),
    Result.PENDING: ("*", ""),
}


def write_pgn(table: Crosstable, rounds: Iterable[int] | None = None) -> str:
    """The games of these rounds, or of all. As in TRF, each game of a match has a round number of its own.

    A knockout has its own custom: 3.2 is the second game of a match in round 3.
    """
    details = table.details
    opening = tags(Event=details.name or "?", Site=f"{details.place} {details.federation}".strip() or "?")
    closing = tags(EventDate=details.start and day(details.start), TimeControl=coded_time_control(details.time_control))
    # PGN knows a player only by name, so those who share one get their pairing numbers too.
    bearers = Counter(name_key(player.name) for player in table.players.values())
    numbers = {number: number for number, player in table.players.items() if bearers[name_key(player.name)] > 1}
    sides = {
        (number, side): (
            tags(**{side: player.name}),
            tags(**{f"{side}Elo": player.rating, f"{side}Title": player.title, f"{side}FideId": player.fide_id})
            + tags(**{f"{side}Number": numbers.get(number)}),
        )
        for number, player in table.players.items()
        for side in ("White", "Black")
    }

    sides |= {(0, side): (tags(**{side: EMPTY_BOARD.name}), "") for side in ("White", "Black")}

    set_ups = {
        round_number: tags(Variant="Chess960", SetUp=1, FEN=position.fen)
        for round_number, position in positions_by_round(details.start_positions).items()
    }

    def header(round_number: int, played: str, place: int, game: Game, teams: str = "") -> str:
        (result, comment), set_up = RESULTS[game.result], set_ups.get(round_number, "")
        white, black = sides[game.white.number, "White"], sides[game.black.number, "Black"]
        if table.match_rules.until_decided:
            label, more = f"{round_number}.{game.order}", knockout_tags(round_number, game)
        else:
            label, more = f"{(round_number - 1) * games + game.order}.{game.board or place}", ""
        return (
            f'{opening}[Date "{played}"]\n[Round "{label}"]\n{white[0]}{black[0]}'
            f'[Result "{result}"]\n{white[1]}{black[1]}{teams}{closing}{more}{set_up}\n'
            f"{comment}{'' if game.rated else '{Not rated} '}{result}\n\n"
        )

    days, games = dict(enumerate(round_days(table), 1)), table.match_rules.games
    rounds = range(1, table.rounds_paired + 1) if rounds is None else rounds
    if table.teams:
        return "".join(
            header(number, day(own_day or days.get(number)), game.board, game, teams)
            for number in rounds
            for game, own_day, teams in team_games(table, table.teams, number)
        )
    return "".join(
        header(round_number, played, place, game)
        for round_number in rounds
        for played in [day(days.get(round_number))]
        for place, match in enumerate(table.matches(round_number), 1)
        for game in match.games
    )


def team_games(table: Crosstable, teams: Teams, round_number: int) -> Iterator[tuple[Game, date | None, str]]:
    """Each with its match's day and its team tags. A board is left out until its players are known."""
    for place, match in enumerate(teams.rounds[round_number - 1].matches, 1):
        for number, board in enumerate(match.boards, 1):
            sides = list(zip((match.white, match.black), board.players, board.outcomes, strict=True))
            if not (
                all(board.players) or any(player and outcome is Outcome.FORFEIT_WIN for _, player, outcome in sides)
            ):
                continue
            white, black = (table.players.get(player, EMPTY_BOARD) for player in board.players)
            turn = (white if white.number else black).turns[round_number - 1]
            if (turn.colour if white.number else turn.colour and turn.colour.other) is Colour.BLACK:
                white, black, sides = black, white, sides[::-1]
            game = Game(match.table or place, white, black, Result(sides[0][2] + sides[1][2]), turn.rated)
            names = [teams.by_number[team].name for team, _player, _outcome in sides]
            yield game, match.day, tags(Board=number, WhiteTeam=names[0], BlackTeam=names[1])


def knockout_tags(round_number: int, game: Game) -> str:
    white, black = (player.turns[round_number - 1].games[0] for player in (game.white, game.black))
    return tags(
        EventType="k.o.",
        WhiteSeed=game.white.number,
        BlackSeed=game.black.number,
        TieBreak="Armageddon" if game.stage == ARMAGEDDON else game.stage,
        WhiteNamedWinner=white.ruling,
        BlackNamedWinner=black.ruling,
    )


def tags(**values: object) -> str:
    """Those that have a value."""
    return "".join(f'[{name} "{escaped(str(value))}"]\n' for name, value in values.items() if value)


def escaped(text: str) -> str:
    return tidy(text)[:255].replace("\\", "\\\\").replace('"', '\\"')


def day(value: date | None) -> str:
    return f"{value:%Y.%m.%d}" if value else "????.??.??"
