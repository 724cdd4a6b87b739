"""Who is who in a list: what the facts suggest, and what the user has answered.

Loose spelling only suggests. The user or an ID decides, and "a different person" is always a possible answer.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from django.contrib.auth.models import User

from players.actions.matching import Certainty, Match, match_by_name, match_players
from players.models import Player
from players.rules.names import same_name
from players.rules.people import (
    Misspelt,
    People,
    PersonDetails,
    are_namesakes,
    differ,
    is_filler,
    pair_up,
    resembles,
    share_an_id,
    surely_same,
)
from players.shared.messages import Message
from players.shared.refusals import BadFile

_MOST_MISSPELT = 300  # a list that differs from the entrants in more lines is no corrected copy of them


def match_list(people: Sequence[PersonDetails], user: User | None, entered: Mapping[int, PersonDetails]) -> list[Match]:
    """For a list that may name someone twice, or someone who is `entered` already. Those are given by record."""
    index = People(entered)
    near = [index.like(person) for person in people]
    _add_misspelt(people, entered, near)
    records = Player.objects.in_bulk({pk for pks in near for pk in pks})
    entrants = {pk: entered[pk]._replace(birth_date=record.birth_date_for(user)) for pk, record in records.items()}
    paired = pair_up(people, entrants)
    taken = set(paired.values())

    matches = []
    for at, known in enumerate(match_players(people, user)):
        person, sure = known.person, known.sure_player
        match = Match(
            person, Certainty.NEW, None, (*dict.fromkeys([*map(records.__getitem__, near[at]), *known.candidates]),)
        )
        if at in paired and (not sure or sure.pk == paired[at] or surely_same(person, entrants[paired[at]])):
            match = match._replace(certainty=Certainty.SURE, player=records[paired[at]])
        elif at in paired or any(_may_be(person, entrants[pk], unclaimed=pk not in taken) for pk in near[at]):
            match = match._replace(certainty=Certainty.OPEN)
        elif sure and sure.pk not in taken:
            match = match._replace(certainty=Certainty.SURE, player=sure)
        matches.append(match)
    taken |= {match.player.pk for match in matches if match.player}
    return match_by_name(_with_other_lines(matches, entered), taken, user)


def _add_misspelt(people: Sequence[PersonDetails], entered: Mapping[int, PersonDetails], near: list[list[int]]) -> None:
    """Between the lines and the entrants that are left over, a name may have been corrected."""
    named = {pk for pks in near for pk in pks}
    unnamed = {pk: entrant for pk, entrant in entered.items() if pk not in named}
    strangers = [at for at, pks in enumerate(near) if not pks]
    if strangers and 0 < min(len(unnamed), len(strangers)) <= _MOST_MISSPELT:
        index = Misspelt(unnamed)
        for at in strangers:
            near[at] = [pk for pk in index.like(people[at]) if resembles(people[at].name, unnamed[pk].name)]


def _may_be(person: PersonDetails, entrant: PersonDetails, unclaimed: bool) -> bool:
    """Another ID or birth under the name of an entrant whom no other line means is a correction or a namesake."""
    return _share_a_real_id(person, entrant) or (unclaimed and same_name(person.name, entrant.name))


def _share_a_real_id(one: PersonDetails, other: PersonDetails) -> bool:
    return share_an_id(one, other) and not is_filler(one.fide_id)


def _with_other_lines(matches: Sequence[Match], entered: Collection[int]) -> list[Match]:
    """Of two lines that may be one person, the later is asked about, unless only that one has a record."""
    found, seen = list(matches), People({})
    for at in sorted(range(len(matches)), key=lambda at: matches[at].player is None):
        match, person = matches[at], matches[at].person
        others = [matches[other].person for other in seen.like(person)]
        if same := next((other for other in others if surely_same(person, other)), None):
            if not (match.player and match.player.pk in entered):
                found[at] = match._replace(certainty=Certainty.SURE, player=None, other_line=same)
                continue
        elif others and not match.player:
            rivals = [other for other in others if _share_a_real_id(person, other) or are_namesakes(person, other)]
            alike = [other for other in others if share_an_id(person, other) or not differ(person, other)]
            certainty = Certainty.OPEN if rivals else match.certainty
            found[at] = match._replace(certainty=certainty, other_line=[*rivals, *alike, None][0])
        seen.add(at, person)
    return found


class Choice(NamedTuple):
    """One person's options, by the value that a form posts for each, and the one that holds."""

    match: Match
    options: dict[str, Player | PersonDetails | None]  # a record, another line of the list, or a different person
    answer: str  # "" while the user has yet to say

    @property
    def field(self) -> str:
        return _field(self.match)

    @property
    def player(self) -> Player | None:
        return option if isinstance(option := self.options.get(self.answer), Player) else None

    @property
    def repeats_a_line(self) -> bool:
        return isinstance(self.options.get(self.answer), PersonDetails)


class Choices:
    """An answer is posted under the person's `line`, so those must differ."""

    def __init__(
        self,
        matches: Sequence[Match],
        posted: Mapping[str, object],
        entered: Collection[int] = (),
        asking: bool = False,
    ) -> None:
        """A match by name alone counts only if it was posted. A page that is `asking` nothing else proposes it."""
        self.entered = entered
        self.all = [self._choice(match, posted, asking) for match in matches]
        self.arriving = [
            choice for choice in self.all if choice.answer and not choice.repeats_a_line and not self.is_entered(choice)
        ]

    def __iter__(self) -> Iterator[Choice]:
        return iter(self.all)

    def _choice(self, match: Match, posted: Mapping[str, object], asking: bool) -> Choice:
        options: dict[str, Player | PersonDetails | None] = {str(player.pk): player for player in match.candidates}
        rivals = [value for value in options if int(value) in self.entered or options[value] == match.sure_player]
        if match.other_line:
            options[f"line{match.other_line.line}"] = match.other_line
            rivals += [f"line{match.other_line.line}"] * (match.certainty in (Certainty.SURE, Certainty.OPEN))
        # "A different person" names whom it denies, so the same form sent twice cannot enter anyone twice.
        different = "-".join(["new", *rivals])
        options[different] = None

        proposed = different
        if match.certainty is Certainty.SURE:
            proposed = str(match.player.pk) if match.player else rivals[-1]
        elif match.certainty is Certainty.OPEN or (asking and match.certainty is Certainty.NAMESAKES):
            proposed = ""
        answer = str(posted.get(_field(match)))
        if match.certainty is Certainty.BY_NAME and match.player:
            unanswered = asking and answer not in options
            if unanswered or ("match_names" in posted and options.get(answer) is None):
                answer = str(match.player.pk)
        return Choice(match, options, answer if answer in options else proposed)

    def is_entered(self, choice: Choice) -> bool:
        return bool(choice.player and choice.player.pk in self.entered)

    def is_doubtful(self, choice: Choice) -> bool:
        """Whether the user should see the choice before anything is stored."""
        if choice.match.certainty is Certainty.SURE:
            return self.is_entered(choice) or choice.repeats_a_line
        return choice.match.certainty is not Certainty.NEW

    def checked(self) -> list[Player | None]:
        """The record of each who is `arriving`, or None for a new one, once every question has a possible answer."""
        for choice in self.unanswered:
            person = choice.match.person
            raise BadFile(Message("Say who %(name)s is.", name=person.name), person.line)
        players = [choice.player for choice in self.arriving]
        for player, count in Counter(filter(None, players)).items():
            if count > 1:
                raise BadFile(
                    Message(
                        "Two lines are matched with the same record, %(name)s. Change one of them.", name=player.name
                    )
                )
        return players

    @property
    def unanswered(self) -> list[Choice]:
        return [choice for choice in self.all if not choice.answer]

    @property
    def new(self) -> int:
        return sum(not choice.player for choice in self.arriving)

    @property
    def known(self) -> int:
        return sum(bool(choice.player) for choice in self.all)

    @property
    def already_entered(self) -> int:
        return sum(map(self.is_entered, self.all))

    @property
    def repeated(self) -> int:
        return sum(choice.repeats_a_line for choice in self.all)

    @property
    def by_name_alone(self) -> int:
        return sum(bool(choice.player) and choice.player != choice.match.sure_player for choice in self.arriving)

    @property
    def unmatched_names(self) -> int:
        """Those who are taken as new, although one record has their name."""
        return sum(not choice.player and choice.match.certainty is Certainty.BY_NAME for choice in self.arriving)

    @property
    def perhaps_known(self) -> list[PersonDetails]:
        """Those who are taken as new, and whom only the user can match with a record."""
        doubtful = (Certainty.NAMESAKES, Certainty.SIMILAR)
        return [one.match.person for one in self.arriving if not one.player and one.match.certainty in doubtful]


def _field(match: Match) -> str:
    return f"who-{match.person.line}"
