"""Who is who in a PGN file, where a player is only a few tags of each game."""

import re
from collections import defaultdict
from collections.abc import Sequence

from players.rules.names import name_key, names_agree, same_name
from players.rules.people import MAX_NAME, MOST_COMPARED
from players.shared.messages import Large, Message
from players.shared.refusals import BadFile
from tournaments.formats.people import read_fide_id, read_rating, read_title
from tournaments.formats.pgn.games import SIDES, WrittenGame
from tournaments.formats.warnings import FileWarning
from tournaments.rules.crosstable import MAX_PLAYERS, Player, Turn


class Roster:
    """The players, numbered as they first appear. One is known by FIDE ID and name together, or by name alone."""

    def __init__(self, games: Sequence[WrittenGame], warnings: list[FileWarning]) -> None:
        self.warnings = warnings
        self.players: dict[int, Player] = {}
        self.lines: dict[int, int] = {}
        self.turns: defaultdict[int, dict[int, Turn]] = defaultdict(dict)
        self.known: defaultdict[tuple[str, str] | int, list[int]] = defaultdict(list)
        self.seen: dict[tuple[str, ...], int] = {}
        ratings = defaultdict(set)
        for game in games:
            for side in SIDES if game.round else ():
                if (rating := game.tags.get(f"{side}elo", "")).strip("0-?"):
                    ratings[game.tags[side], game.round].add(rating)
        # A name that has two ratings in one round belongs to two people.
        self.shared_names = {name for (name, _round), found in ratings.items() if len(found) > 1}

    def number(self, game: WrittenGame, side: str) -> int:
        written = tuple(game.tags.get(side + tag, "") for tag in ("", "elo", "title", "fideid", "fed", "number"))
        if written not in self.seen:
            self.seen[written] = self.enter(game.line, *written)
        return self.seen[written]

    def enter(self, line: int, name: str, elo: str, title: str, fide_id: str, federation: str, number: str) -> int:
        """`number` is the pairing number that Arpad writes for namesakes."""
        if len(name) > MAX_NAME:
            cause = Message("The name “%(name)s…” is longer than %(most)s characters.", name=name[:30], most=MAX_NAME)
            raise BadFile(cause, line)
        new = Player(
            len(self.players) + 1,
            name,
            read_rating(elo, name, line),
            title=read_title(title, line, self.warnings),
            federation=federation.upper() if re.fullmatch("[A-Za-z]{3}", federation) else "",
            fide_id=read_fide_id(fide_id, line, self.warnings),
        )
        key = name_key(name) or name, number or (elo if name in self.shared_names else "")
        by_id = (old for old in self.filed_under(new.fide_id) if names_agree(old.name, name))
        namesakes = [old for old in self.filed_under(key) if not (new.fide_id and old.fide_id)]
        by_name = (old for old in sorted(namesakes, key=lambda old: old.name != name) if same_name(old.name, name))
        old = next(by_id, None) or next(by_name, new)
        if old.number > MAX_PLAYERS:
            cause = Message("The file has too many players. The limit is %(most)s.", most=Large(MAX_PLAYERS))
            raise BadFile(cause, line)
        if new.rating not in (0, old.rating) and old.rating:
            message = Message(
                "%(name)s is rated %(here)s here. The earlier %(earlier)s is used.",
                name=name,
                here=new.rating,
                earlier=old.rating,
            )
            self.warnings.append(FileWarning(message, line))
        for mark in (key, new.fide_id):
            if mark and old.number not in self.known[mark][:MOST_COMPARED]:
                self.known[mark].append(old.number)
        self.players[old.number] = Player(*(ours or theirs for ours, theirs in zip(old, new, strict=True)))  # type: ignore[arg-type]
        self.lines.setdefault(old.number, line)
        return old.number

    def filed_under(self, mark: tuple[str, str] | int) -> list[Player]:
        return [self.players[number] for number in self.known.get(mark, [])[:MOST_COMPARED]]

    def warn_of_spellings(self) -> None:
        """Two who are spelt much alike, and never play in the same round, may be one."""
        for first, *others in (self.filed_under(mark) for mark in self.known if isinstance(mark, tuple)):
            for other in others:
                same_round = self.turns[first.number].keys() & self.turns[other.number].keys()
                if not same_round and not (first.fide_id and other.fide_id):
                    message = Message(
                        "“%(one)s” and “%(other)s” are taken as two people. If they are one, spell the name alike.",
                        one=first.name,
                        other=other.name,
                    )
                    self.warnings.append(FileWarning(message, self.lines[other.number]))
