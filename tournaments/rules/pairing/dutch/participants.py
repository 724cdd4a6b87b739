"""The players of one round as sets, and who may meet whom (C.04.3 art. 2.1)."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from players.shared.messages import Message
from tournaments.rules.crosstable import Colour, Crosstable
from tournaments.rules.pairing.deadlock import Ban, within_groups
from tournaments.rules.pairing.history import Entrant, Float, PreferenceStrength, entrants
from tournaments.rules.pairing.matching.sets import Graph, Vertices, between, disconnect, first, members, set_of

Players = Vertices
"""A set of players, each known by their place in the round's rank order, from 0."""

Key = TypeVar("Key", bound=Hashable)


class Participants:
    def __init__(self, table: Crosstable) -> None:
        self.round_number = table.rounds_paired + 1
        self.entrants = entrants(table)
        self.place = {entrant.number: place for place, entrant in enumerate(self.entrants)}
        self.everyone = between(0, len(self.entrants))
        # In an odd field the bye is one more opponent, who ranks below everyone.
        self.bye = len(self.entrants) % 2 << len(self.entrants)
        self.scoregroups = self.grouped(self.everyone, lambda entrant: entrant.score)
        self.topscorers = self.grouped(self.everyone, lambda entrant: entrant.topscorer).get(True, 0)
        self.may_have_bye = self.grouped(self.everyone, lambda entrant: entrant.may_have_bye).get(True, 0)
        self._preferences = self.grouped(self.everyone, lambda entrant: entrant.preference)
        self._floats = self.grouped(self.everyone, lambda entrant: entrant.floats)
        # C3: two players who must have the same colour do not meet, unless one is a topscorer.
        self.same_absolute_colour = [
            self.wanting(colour, PreferenceStrength.ABSOLUTE) & ~self.topscorers for colour in Colour
        ]
        # The event's own rule: groups whose members do not meet in this round.
        self.kept_apart = [
            self.players(separation.numbers)
            for separation in table.separations
            if separation.first_round <= self.round_number <= separation.last_round
        ]

    def grouped(self, players: Players, key: Callable[[Entrant], Key]) -> dict[Key, Players]:
        """The players split by a property. Groups come in the order of their highest-ranked members."""
        groups = defaultdict(list)
        for place in members(players):
            groups[key(self.entrants[place])].append(place)
        return {value: set_of(places) for value, places in groups.items()}

    def entrant(self, number: int) -> Entrant:
        return self.entrants[self.place[number]]

    def players(self, numbers: Iterable[int]) -> Players:
        """Those of these pairing numbers who take part in the round."""
        places = self.place
        return sum([1 << places[number] for number in numbers if number in places])

    def below(self, players: Players) -> Players:
        """Everyone ranked below all of these players, and the bye."""
        return (self.everyone | self.bye) & ~between(0, players.bit_length())

    def numbers(self, players: Players) -> tuple[int, ...]:
        return tuple([self.entrants[place].number for place in members(players)])

    def wanting(self, colour: Colour, at_least: PreferenceStrength) -> Players:
        return sum(
            players
            for preference, players in self._preferences.items()
            if preference.colour is colour and preference.strength >= at_least
        )

    def floated(self, direction: Float, rounds_ago: int) -> Players:
        return sum(players for floats, players in self._floats.items() if floats[rounds_ago - 1] is direction)

    def already_met(self, place: int) -> Players:
        """C1: two players never meet twice."""
        return self.players(self.entrants[place].met)

    def bans(self) -> list[Ban]:
        return [
            (Message("players may not meet twice"), self.already_met),
            (Message("two who must have the same colour may not meet"), within_groups(self.same_absolute_colour)),
            (Message("some are to be kept apart"), within_groups(self.kept_apart)),
        ]

    def possible_opponents(self) -> Graph:
        graph = {place: self.everyone ^ (self.already_met(place) | 1 << place) for place in members(self.everyone)}
        for group in self.same_absolute_colour + self.kept_apart:
            disconnect(graph, group, group)
        if self.bye:  # C2: no bye for a player who has had one, or a win without playing.
            graph[first(self.bye)] = self.may_have_bye
            for place in members(self.may_have_bye):
                graph[place] |= self.bye
        return graph
