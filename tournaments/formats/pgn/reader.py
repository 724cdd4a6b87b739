"""From the games of a PGN file to a crosstable."""

import re
from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple

from players.formats.dates import possible_dates
from players.rules.names import fold, name_key, names_agree
from players.rules.people import MAX_NAME
from players.shared.refusals import BadFile
from tournaments.formats.people import check_twins, read_fide_id, read_rating, read_title
from tournaments.formats.pgn.games import BY_FORFEIT, Tagged, read_games
from tournaments.formats.reading import TEAMS_REFUSED, Doubt, Reading, renumber
from tournaments.formats.round_robins import follows_berger, recognise_format
from tournaments.rules.crosstable import (
    ABSENT,
    MAX_PLAYERS,
    MAX_ROUNDS,
    Colour,
    Crosstable,
    Details,
    Outcome,
    Player,
    Turn,
)
from tournaments.rules.format import ROUND_ROBIN
from tournaments.rules.pairing.order import initial_order
from tournaments.rules.structures.round_robin import cycle_length

ROUND = re.compile(r"\D*([0-9]{1,9})(?:\.([0-9]{1,4}))?")
SIDES = ("white", "black")


class Placed(NamedTuple):
    round: int  # 0 where the tag gives none
    board: int
    game: Tagged


class Roster:
    """The players, numbered as they first appear. One is known by FIDE ID and name together, or by name alone."""

    def __init__(self, doubts: list[Doubt]) -> None:
        self.doubts = doubts
        self.players: dict[int, Player] = {}
        self.lines: dict[int, int] = {}
        self.turns: defaultdict[int, dict[int, Turn]] = defaultdict(dict)
        self.known: defaultdict[str | int, list[int]] = defaultdict(list)
        self.seen: dict[tuple[str, ...], int] = {}

    def number(self, game: Tagged, side: str) -> int:
        written = tuple(game.tags.get(side + tag, "") for tag in ("", "elo", "title", "fideid", "fed"))
        if written not in self.seen:
            self.seen[written] = self.enter(game.line, *written)
        return self.seen[written]

    def enter(self, line: int, name: str, elo: str, title: str, fide_id: str, federation: str) -> int:
        if len(name) > MAX_NAME:
            raise BadFile(f"The name “{name[:30]}…” is longer than {MAX_NAME} characters.", line)
        new = Player(
            len(self.players) + 1,
            name,
            read_rating(elo, name, line),
            title=read_title(title, line, self.doubts),
            federation=federation.upper() if re.fullmatch("[A-Za-z]{3}", federation) else "",
            fide_id=read_fide_id(fide_id, line, self.doubts),
        )
        key = name_key(name) or name
        by_id = (self.players[n] for n in self.known[new.fide_id or ""][:20] if names_agree(self.players[n].name, name))
        by_name = (self.players[n] for n in self.known[key][:20] if not (new.fide_id and self.players[n].fide_id))
        old = next(by_id, None) or next(by_name, new)
        if old.number > MAX_PLAYERS:
            raise BadFile(f"The file has more players than the limit of {MAX_PLAYERS:,}.", line)
        if new.rating not in (0, old.rating) and old.rating:
            self.doubts.append(Doubt(f"{name} is rated {new.rating} here. The earlier {old.rating} is used.", line))
        marks: tuple[str, int] = (key, new.fide_id)
        for mark in marks:
            if mark and old.number not in self.known[mark][:20]:
                self.known[mark].append(old.number)
        self.players[old.number] = Player(*(ours or theirs for ours, theirs in zip(old, new, strict=True)))  # type: ignore[arg-type]
        self.lines.setdefault(old.number, line)
        return old.number


def read_pgn(text: str) -> Reading:
    doubts: list[Doubt] = []
    games = mark_forfeits(read_games(text), doubts)
    if not games:
        raise BadFile("The PGN file holds no games.")
    placed = sorted(map(place, games), key=in_order_of_play)
    refuse_teams(placed)
    events = list(dict.fromkeys(game.tags["event"] for game in games if "event" in game.tags))
    if len(events) > 1:
        doubts.append(Doubt(f"The games name {len(events)} events, such as “{events[1]}”. They are taken as one."))
    if unplaced := [each.game for each in placed if not each.round]:
        text = f"Games without a round ({len(unplaced)}) are each put in the first round where both players are free."
        doubts.append(Doubt(text, unplaced[0].line))

    roster = Roster(doubts)
    days: dict[int, date] = {}
    for each in placed:
        round_number = seat(each, roster, several_events=len(events) > 1)
        if round_number not in days and (day := day_of(each.game)):
            days[round_number] = day
    rounds = max((max(turns) for turns in roster.turns.values() if turns), default=0)
    if not rounds:
        raise BadFile("The PGN file holds no games between two players.")
    players = {
        number: player._replace(turns=tuple(roster.turns[number].get(at, ABSENT) for at in range(1, rounds + 1)))
        for number, player in roster.players.items()
    }
    check_twins(players, roster.lines, doubts)
    table = number_players(Crosstable(players, rounds, details=read_details(games, days)))
    free = sum(turn is ABSENT for player in players.values() for turn in player.turns)
    if free > (rounds if table.structure.all_play_all and len(players) % 2 else 0):
        doubts.append(Doubt(f"PGN does not show byes. A round without a game counts as 0 points, {free} times in all."))
    doubts.sort(key=lambda doubt: doubt.line or 0)
    return Reading(table, tuple(doubts), "PGN", table.structure.fixed_field)


def mark_forfeits(games: list[Tagged], doubts: list[Doubt]) -> list[Tagged]:
    """Where the games have their moves, a win without any was not played."""
    if 4 * sum(game.has_moves for game in games) < 3 * len(games):
        return games
    for index, game in enumerate(games):
        if not game.has_moves and game.result in BY_FORFEIT and "bye" not in names(game).lower().split(" – "):
            games[index] = game._replace(result=BY_FORFEIT[game.result])
            doubts.append(Doubt(f"{names(game)} has no moves. It is taken as a forfeit, and not rated.", game.line))
    return games


def names(game: Tagged) -> str:
    return f"{game.tags['white']} – {game.tags['black']}"


def day_of(game: Tagged) -> date | None:
    return next((day for tag in ("date", "utcdate") for day in possible_dates(game.tags.get(tag, ""))), None)


def in_order_of_play(placed: Placed) -> tuple[int, date, str]:
    """Games without a round go by their time, since Lichess lists the latest first."""
    if placed.round:
        return placed.round, date.min, ""
    return MAX_ROUNDS + 1, day_of(placed.game) or date.max, placed.game.tags.get("utctime", "")


def place(game: Tagged) -> Placed:
    found = ROUND.match(game.tags.get("round", ""))
    if not found:
        return Placed(0, 0, game)
    if int(found[1]) > MAX_ROUNDS:
        raise BadFile(f"Round {found[1]} is past the limit of {MAX_ROUNDS} rounds.", game.line)
    board = found[2] or game.tags.get("board", "")
    return Placed(int(found[1]), int(board) if board.isdecimal() and len(board) <= 4 else 0, game)


def refuse_teams(placed: list[Placed]) -> None:
    """Team tags may only name the players' clubs. In a team event, each team faces a single other in a round."""
    faced = defaultdict(list)
    for round_number, _, game in placed:
        if not ("whiteteam" in game.tags and "blackteam" in game.tags):
            continue
        for side, other in (SIDES, SIDES[::-1]):
            faced[round_number, game.tags[f"{side}team"]].append(game.tags[f"{other}team"])
    matches = [
        len(teams) for (_, team), teams in faced.items() if len(set(teams) - {team}) == 1 < teams.count(teams[0])
    ]
    if sum(matches) > 1.8 * len(placed):
        raise BadFile(TEAMS_REFUSED, placed[0].game.line)


def seat(placed: Placed, roster: Roster, several_events: bool) -> int:
    """Enters a game in both players' rounds, and returns the round."""
    round_number, board, game = placed
    numbers = [0 if game.tags[side].lower() == "bye" else roster.number(game, side) for side in SIDES]
    if numbers[0] == numbers[1]:
        raise BadFile(f"{game.tags['white']} has both colours in this game.", game.line)
    if not round_number:
        free = (at for at in range(1, MAX_ROUNDS + 1) if all(at not in roster.turns[n] for n in numbers))
        if not (round_number := next(free, 0)):
            raise BadFile(f"The games need more rounds than the limit of {MAX_ROUNDS}.", game.line)
    for number, opponent, colour, outcome in zip(numbers, numbers[::-1], Colour, game.result.outcomes, strict=True):
        if not number:
            continue
        turn = Turn(outcome, opponent, colour, game.rated, board) if opponent else Turn(bye_for(outcome))
        earlier = roster.turns[number].setdefault(round_number, turn)
        if earlier[:3] != turn[:3]:
            advice = "The file names several events: give each its own file" if several_events else "Check the rounds"
            cause = f"{roster.players[number].name} has a second game in round {round_number}"
            raise BadFile(f"{cause}. {advice}.", game.line)
        if earlier is not turn and colour is Colour.WHITE:
            roster.doubts.append(Doubt(f"{names(game)} is in the file twice. It counts once.", game.line))
    return round_number


def bye_for(outcome: Outcome) -> Outcome:
    """Some programs write a bye as a game against “bye”."""
    if outcome in (Outcome.WIN, Outcome.FORFEIT_WIN):
        return Outcome.PAIRING_BYE
    return Outcome.HALF_BYE if outcome is Outcome.DRAW else Outcome.ZERO_BYE


def number_players(table: Crosstable) -> Crosstable:
    """By rating, unless the boards show the draw of a round robin that is still running."""
    guess = recognise_format(table)
    firsts = {number: player.turns[0] for number, player in table.players.items()}
    size = len(firsts)
    drawn = {n: turn.board if turn.colour is Colour.WHITE else size + 1 - turn.board for n, turn in firsts.items()}
    if not guess.structure.all_play_all and table.rounds > 1 and sorted(drawn.values()) == list(range(1, size + 1)):
        by_draw = renumber(table, drawn)._replace(rounds=cycle_length(size), format=ROUND_ROBIN)
        if table.rounds < by_draw.rounds <= MAX_ROUNDS and follows_berger(by_draw):
            return by_draw
    order = sorted(table.players.values(), key=lambda p: initial_order(p.rating, p.title, fold(p.name)))
    return renumber(table, {player.number: place for place, player in enumerate(order, 1)})._replace(format=guess)


def read_details(games: list[Tagged], days: dict[int, date]) -> Details:
    def commonest(tag: str) -> str:
        counts = Counter(game.tags[tag] for game in games if tag in game.tags)
        return max(counts, key=counts.__getitem__, default="")

    site = re.fullmatch(r"(.*?)(?:,? ([A-Z]{3}))?", commonest("site"))
    known = [*days.values(), *possible_dates(commonest("eventdate"))[:1]]
    return Details(
        name=commonest("event"),
        place=site[1] if site else "",
        federation=(site and site[2]) or "",
        start=min(known, default=None),
        end=max(known, default=None),
        time_control=commonest("timecontrol"),
        round_dates=tuple(days.get(number) for number in range(1, max(days, default=0) + 1)),
    )
