"""Entering teams and their players from one list."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from django.contrib.auth.models import User

from players.rules.people import PersonDetails
from players.shared.messages import Message
from players.shared.refusals import BadFile, Refused
from players.shared.rehearsal import rehearsed
from tournaments.actions.change import Confirmed, changing
from tournaments.actions.entries import ask_about_missed_rounds
from tournaments.actions.entry_lists import Comparison, Entered, enter_list
from tournaments.actions.teams.rosters import TeamDetails, add_teams, set_rosters
from tournaments.formats.rosters import RosterLine, team_key
from tournaments.models import RosterPlace, Tournament
from tournaments.rules.crosstable import Outcome


@rehearsed("people")
def enter_rosters(
    tournament: Tournament,
    user: User,
    people: Sequence[PersonDetails],
    lines: Mapping[int, RosterLine],
    answers: Mapping[str, object],
    updates: Collection[str] = (),
    missed: Outcome = Outcome.ZERO_BYE,
    confirmed: Confirmed = False,
) -> Entered:
    """As `enter_list`, with each person's team by line. A team that is not entered yet is added.

    A list that has all of a team's players sets their order. Otherwise its newcomers join the end of the roster.
    """
    with changing(tournament):
        compared = Comparison(tournament, user, people, answers)
        entries = {
            choice.match.person.line: compared.entries[choice.player.pk]
            for choice in compared.choices
            if choice.player and compared.choices.is_entered(choice)
        }
        _check_one_team_each(compared, lines)
        teams = _teams(tournament, user, people, lines, missed, confirmed)
        done = enter_list(tournament, user, people, answers, updates, confirmed=confirmed)
        entries |= {person.line: entry for person, entry in done.added}

        listed: dict[int, list[int]] = defaultdict(list)
        for line in sorted(entries, key=lambda line: (not lines[line].board, lines[line].board or 0, line)):
            listed[teams[team_key(lines[line].team)]].append(entries[line].pk)
        stored: dict[int, list[int]] = defaultdict(list)
        team_of = {player: team for team, players in listed.items() for player in players}
        for team, player in RosterPlace.objects.filter(team__in=listed).values_list("team", "entry"):
            if team_of.get(player, team) == team:
                stored[team].append(player)
        rosters = {
            team: list(dict.fromkeys(players if {*players} >= {*stored[team]} else stored[team] + players))
            for team, players in listed.items()
        }
        set_rosters(tournament, user, rosters, confirmed)
    return done


def _check_one_team_each(compared: Comparison, lines: Mapping[int, RosterLine]) -> None:
    first_line: dict[int, int] = {}  # by record
    for choice in compared.choices:
        person, meant = choice.match.person, choice.options.get(choice.answer)
        if meant is None:
            continue
        other = meant.line if isinstance(meant, PersonDetails) else first_line.setdefault(meant.pk, person.line)
        team, rival = lines[person.line].team, lines[other].team
        if team_key(team) != team_key(rival):
            cause = Message(
                "%(name)s cannot play for %(team)s, since line %(line)d has them in %(other)s.",
                name=person.name,
                team=team,
                line=other,
                other=rival,
            )
            raise BadFile(cause, person.line)


def _teams(
    tournament: Tournament,
    user: User,
    people: Sequence[PersonDetails],
    lines: Mapping[int, RosterLine],
    missed: Outcome,
    confirmed: Confirmed,
) -> dict[str, int]:
    """The ids of all teams by key, once those that the list brings are added."""
    ids = {team_key(name): pk for name, pk in tournament.competitors.values_list("name", "id")}
    members = defaultdict(list)
    for person in people:
        if (key := team_key(lines[person.line].team)) not in ids:
            members[key].append(person)
    new = []
    for players in members.values():
        clubs, own = {player.club for player in players} - {""}, [lines[player.line] for player in players]
        captain = next((each.captain for each in own if each.captain), "")
        new.append(TeamDetails(own[0].team, clubs.pop() if len(clubs) == 1 else "", captain))
    if new:
        ask_about_missed_rounds(tournament, missed, confirmed)
    try:
        added = add_teams(tournament, user, new, missed) if new else []
    except Refused as refusal:
        line = next(iter(members.values()))[0].line
        raise BadFile(
            Message("%(team)s cannot be added. %(cause)s", team=new[0].name, cause=refusal.message), line
        ) from None
    return ids | {key: entry.pk for key, entry in zip(members, added, strict=True)}
