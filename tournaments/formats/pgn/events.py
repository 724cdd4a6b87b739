"""Telling apart the events in one PGN file, such as a week's bulletin or the sections of a congress."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from players.rules.names import fold, name_key, words
from players.shared.messages import Message
from tournaments.formats.pgn.games import SIDES, WrittenGame
from tournaments.formats.reading import ALL_EVENTS, EventInFile, SeveralEvents
from tournaments.formats.warnings import FileWarning

# What a broadcast adds to the event's name, at either end: "Round 3: ", " | Board 1", " R3".
_PLACE = r"(?:round|runde|ronde|ronda|rd|r|board|brett|game|partie)\.? ?#?[0-9][0-9.]*"
PLACE_IN_EVENT = re.compile(rf"^(?:{_PLACE}\b[ :,|–-]*)+|(?:[ :,|(–-]{{1,3}}{_PLACE}\)?){{1,2}}$", re.IGNORECASE)
VERSUS = re.compile(r" (?:[-–—]|vs?\.?) ")


class Event(NamedTuple):
    name: str
    games: list[WrittenGame]


class Part:
    """Games that belong together, with who plays what in each round."""

    def __init__(self, games: list[WrittenGame], key: Callable[[str], str]) -> None:
        self.games = games
        self.seats: dict[tuple[str, int], tuple[str, ...]] = {}
        for game in games:
            pair = [key(game.tags.get(side, "")) for side in SIDES]
            for player in set(pair) - {"", "bye"}:
                self.seats[player, game.round] = (*pair, game.tags.get("result", ""))
        self.players = {player for player, _ in self.seats}

    def continues(self, other: "Part") -> bool:
        """Whether these are mostly the same people, and none of them would have two games in a round."""
        small, large = sorted((self, other), key=lambda part: len(part.seats))
        shared = len(small.players & large.players)
        return 2 * shared >= len(small.players) and all(large.seats.get(at, x) == x for at, x in small.seats.items())

    def take(self, other: "Part") -> None:
        self.games += other.games
        self.seats |= other.seats
        self.players |= other.players


def choose_event(games: list[WrittenGame], wanted: str, warnings: list[FileWarning]) -> Event:
    """`wanted` is an event's name or a part of it. A file of one event needs none."""
    events = [Event(_common_name(games), games)] if wanted == ALL_EVENTS else _find_events(games)
    if wanted not in ("", ALL_EVENTS):
        named = [event for event in events if event.name == wanted]
        named = named or [event for event in events if fold(event.name) == fold(wanted)]
        named = named or [event for event in events if fold(wanted) in fold(event.name)]
    else:
        named = events
    if len(named) != 1:
        raise SeveralEvents([_summary(event) for event in events], wanted)
    if len(names := list(dict.fromkeys(filter(None, (_bare(_event_name(game)) for game in named[0].games))))) > 1:
        message = Message("The games name several events, which are taken as one: %(names)s.", names=tuple(names[:5]))
        warnings.append(FileWarning(message))
    return named[0]


def is_team_event(games: list[WrittenGame]) -> bool:
    """Team tags may only name the players' clubs. In a team event, several of a team face one other team in a round."""
    facing: defaultdict[tuple[int, str, str], list[str]] = defaultdict(list)
    for game in games:
        white, black = game.tags.get("whiteteam"), game.tags.get("blackteam")
        if white and black and white != black:
            facing[game.round, white, black].append(game.tags.get("white", ""))
            facing[game.round, black, white].append(game.tags.get("black", ""))
    in_matches = sum([len(players) for players in facing.values() if len(set(players)) > 1]) // 2
    return 4 * in_matches > 3 * len(games)


def _summary(event: Event) -> EventInFile:
    return EventInFile(event.name, len(Part(event.games, cache(name_key)).players), len(event.games))


def _find_events(games: list[WrittenGame]) -> list[Event]:
    key = cache(name_key)
    by_tags: defaultdict[tuple[str, str], list[WrittenGame]] = defaultdict(list)
    folded = cache(fold)
    for game in games:
        by_tags[folded(_event_name(game)), game.tags.get("eventdate", "")].append(game)
    parts = _joined([Part(some, key) for some in by_tags.values()])
    if len(parts) == 2 and sum(not _common_name(part.games) for part in parts) == 1:
        # Some broadcasts name the event in their first game only.
        parts[0].take(parts.pop())
    groups = [sorted(group, key=lambda game: game.line) for part in parts for group in _sections(part, key)]
    names = [_common_name(group) for group in groups]
    if len(groups) > 1:
        # Events of one name, or of none, are told apart by their first games.
        taken = Counter(names)
        names = [
            name if name and taken[name] == 1 else f"{name} ({_first_game(group, taken[name] > 1)})".strip()
            for name, group in zip(names, groups, strict=True)
        ]
    return list(map(Event, names, groups))


def _first_game(games: list[WrittenGame], with_day: bool) -> str:
    day = games[0].tags.get("eventdate") or games[0].tags.get("date")
    return f"{day}, {games[0].names}" if day and with_day else games[0].names


def _event_name(game: WrittenGame) -> str:
    """Without what names the game itself, as in "Spring Cup: Aho - Berg", and with its section."""
    name = game.tags.get("broadcastname") or game.tags.get("event", "")
    if VERSUS.search(name) and _names_game(name, game):
        start = re.split(r": | \| ", name)[0]
        name = "" if _names_game(start, game) else start
    name = name if _bare(name) else ""
    section = game.tags.get("section")
    return f"{name} {section}".strip() if section and section.casefold() not in name.casefold().split() else name


def _names_game(text: str, game: WrittenGame) -> bool:
    said = set(words(text))
    return all(any(word in said for word in words(game.tags.get(side, "")) if word[1:]) for side in SIDES)


@lru_cache(256)
def _bare(name: str) -> str:
    """Without a round or a board."""
    return PLACE_IN_EVENT.sub("", name)


def _common_name(games: list[WrittenGame]) -> str:
    """A round or board in the name is dropped where it changes from game to game."""
    names = Counter(filter(None, map(_event_name, games)))
    commonest = max(names, key=names.__getitem__, default="")
    return _bare(commonest) if len(names) > 1 else commonest


def _joined(parts: list[Part]) -> list[Part]:
    """Names may be spelt two ways, or change with the round or the board. Such parts are one event."""
    joined: dict[int, Part] = {}
    found_in: defaultdict[str, list[int]] = defaultdict(list)
    for index, part in enumerate(parts):
        name = _event_name(part.games[0])
        # "Open, board 1" and "Open, board 2" may have no player in common yet.
        marks = [*part.players, *([f"#{_bare(name)}"] if _bare(name) != name else [])]
        near = sorted({at for mark in marks for at in found_in[mark][-5:] if at in joined})
        home = next((at for at in near if joined[at].continues(part) or _same_stem(joined[at], part, name)), index)
        if home == index:
            joined[index] = part
        else:
            joined[home].take(part)
        for mark in marks:
            if home not in found_in[mark][-5:]:
                found_in[mark].append(home)
    return list(joined.values())


def _same_stem(one: Part, other: Part, name: str) -> bool:
    """Whether their names differ only in a round or board, and nobody would have two games in a round."""
    clash = any(one.seats.get(at, game) != game for at, game in other.seats.items() if at[1])
    return _bare(name) != name and _bare(name) == _bare(_event_name(one.games[0])) and not clash


def _sections(part: Part, key: Callable[[str], str]) -> list[list[WrittenGame]]:
    """Groups under one name that never meet, where so many rounds are played that a Swiss would have mixed them."""
    opponents: defaultdict[str, set[str]] = defaultdict(set)
    for white, black, _ in part.seats.values():
        if {white, black} <= part.players:
            opponents[white].add(black)
            opponents[black].add(white)
    groups = [group for group in _connected(opponents) if len(group) > 2]
    rounds = max(map(len, opponents.values()), default=0)
    all_play_all = all(len(opponents[player]) == len(group) - 1 for group in groups for player in group)
    # In a team event the boards never meet either.
    if len(groups) < 2 or not (all_play_all or 2**rounds > 2 * len(opponents)) or is_team_event(part.games):
        return [part.games]
    place = {player: index for index, group in enumerate(groups) for player in group}
    sections: list[list[WrittenGame]] = [[] for _ in groups]
    for game in part.games:
        sections[max(place.get(key(game.tags.get(side, "")), 0) for side in SIDES)].append(game)
    return sections


def _connected(opponents: dict[str, set[str]]) -> Iterable[list[str]]:
    seen: set[str] = set()
    for first in opponents:
        if first not in seen:
            group = [first]
            seen.add(first)
            for player in group:
                group += opponents[player] - seen
                seen |= opponents[player]
            yield group
