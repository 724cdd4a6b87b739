"""Adding a list of casual games, whose players are known by name alone."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.contrib.auth.models import User
from django.db import transaction

from players.actions.choices import Choices
from players.actions.matching import Certainty, Match, likely_duplicates, match_players, search_players, store_players
from players.models import Player
from players.rules.names import name_key, same_name
from players.rules.people import PersonDetails
from players.shared.messages import Message
from players.shared.refusals import BadFile
from players.shared.rehearsal import rehearsed
from ratings.actions.book import lock_ledger
from ratings.actions.casual import NewGame, add_casual_games
from ratings.formats.casual_games import ListedGame
from ratings.models import CasualGame

_MOST_LOOKED_UP = 100  # unknown names, each of which costs a few queries


class NamedGames:
    """Who each name in a list is, and which of its games are stored already."""

    def __init__(
        self, games: Sequence[ListedGame], user: User, rating_list: str, answers: Mapping[str, object]
    ) -> None:
        self.games, self.user, self.rating_list = games, user, rating_list
        self.people: list[PersonDetails] = []
        self.places: dict[str, int] = {}  # among `people`, for each spelling
        alike: dict[str, list[int]] = {}
        for game in games:
            # An answer is posted under the place where the name first stands, so it cannot pass to another name.
            for place, name in enumerate((game.white, game.black), 2 * game.line):
                if name not in self.places:
                    known = alike.setdefault(name_key(name), [])
                    same = (at for at in known if same_name(name, self.people[at].name))
                    self.places[name] = next(same, len(self.people))
                    if self.places[name] == len(self.people):
                        known.append(len(self.people))
                        self.people.append(PersonDetails(name, line=place))
        self.choices = Choices(self._matches(), answers, asking=True)
        self.stored = self._stored([choice.player for choice in self.choices])

    def _matches(self) -> list[Match]:
        """A surname or an initial is common in such a list, so the user is asked about every name that may be one."""
        matches = match_players(self.people, self.user)
        unknown = [at for at, match in enumerate(matches) if not match.candidates]
        for at in unknown[:_MOST_LOOKED_UP]:
            person = self.people[at]
            if alike := search_players(person.name, self.user) or likely_duplicates(person, self.user):
                matches[at] = matches[at]._replace(certainty=Certainty.NAMESAKES, candidates=tuple(alike[:10]))
        return matches

    def _stored(self, players: Sequence[Player | None]) -> set[int]:
        """The lines that repeat a stored game. Each stored game accounts for one line."""
        ids = [player.pk if player else 0 for player in players]
        days = [game.day for game in self.games]
        games = CasualGame.objects.filter(rating_list=self.rating_list, white__in=ids, day__in={*days})
        left = Counter(games.values_list("day", "white", "black", "half_points"))
        lines = set()
        for game in self.games:
            key = game.day, ids[self.places[game.white]], ids[self.places[game.black]], game.half_points
            if left[key]:
                left[key] -= 1
                lines.add(game.line)
        return lines

    @property
    def new_games(self) -> list[ListedGame]:
        return [game for game in self.games if game.line not in self.stored]

    @property
    def becoming_public(self) -> int:
        return sum(not (choice.player and choice.player.public) for choice in self.choices)


@rehearsed("games")
@transaction.atomic
def add_listed_games(user: User, rating_list: str, games: Sequence[ListedGame], answers: Mapping[str, object]) -> int:
    """All or nothing. Returns how many were added: a game that is stored already is not added again."""
    lock_ledger()
    named = NamedGames(games, user, rating_list, answers)
    for choice in named.choices.unanswered:
        raise BadFile(Message("Say who %(name)s is.", name=choice.match.person.name))
    players = store_players(named.people, user, [choice.player for choice in named.choices])
    new = []
    for game in named.new_games:
        white, black = players[named.places[game.white]], players[named.places[game.black]]
        if white == black:
            raise BadFile(Message("%(name)s cannot play on both sides.", name=white.name), game.line)
        new.append(NewGame(game.day, white, black, game.half_points))
    return len(add_casual_games(user, rating_list, new))
