"""Entering teams, and who stands on their rosters."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.contrib.auth.models import User

from players.rules.names import tidy
from players.shared.messages import Message, some_names
from players.shared.refusals import Refused
from tournaments.actions.byes import unseat
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.entries import ask_about_missed_rounds, check_field_open, check_room, has_been_paired, take_in
from tournaments.actions.entry_details import current
from tournaments.actions.fees import payment_forgotten
from tournaments.actions.numbering import renumber
from tournaments.actions.side_effects import games_dissolved
from tournaments.formats.rosters import team_key
from tournaments.models import Entry, Game, RosterPlace, Team, Tournament
from tournaments.models.team import new_captain_key
from tournaments.rules.crosstable import Outcome

MAX_TEAMS = 999  # as many as FIDE's report can number
LONGEST_TEXT = 100


class TeamDetails(NamedTuple):
    name: str
    club: str = ""
    captain: str = ""


def add_teams(
    tournament: Tournament,
    user: User | None,
    teams: Sequence[TeamDetails],
    missed: Outcome = Outcome.ZERO_BYE,
    confirmed: Confirmed = True,
) -> list[Entry]:
    """`missed` is what a late team gets for each round that is already published."""
    teams = [_tidied(team) for team in teams]
    with changing(tournament):
        if not tournament.for_teams:
            raise Refused(Message("This is not a team event. Choose a format for teams in the settings."))
        check_field_open(tournament)
        check_room(tournament, 0)
        taken = list(tournament.competitors.values_list("name", flat=True))
        if len(taken) + len(teams) > MAX_TEAMS:
            raise Refused(Message("A tournament can hold at most %(most)d teams.", most=MAX_TEAMS))
        _check_names([*taken, *(team.name for team in teams)], first_new=len(taken))
        entries = Entry.with_teams.bulk_create(
            Entry(tournament=tournament, name=team.name, club=team.club) for team in teams
        )
        Team.objects.bulk_create(
            Team(entry=entry, captain=team.captain) for entry, team in zip(entries, teams, strict=True)
        )
        ask_about_missed_rounds(tournament, missed, confirmed)
        take_in(tournament, entries, missed)
        if len(entries) == 1:
            log(tournament, user, Message("Added a team"), entry=entries[0])
        else:
            log(tournament, user, Message("Added teams"), after=len(entries))
    return entries


def edit_team(tournament: Tournament, user: User | None, team: Entry, details: TeamDetails) -> None:
    details = _tidied(details)
    with changing(tournament):
        team = current(tournament, team)
        others = list(tournament.competitors.exclude(pk=team.pk).values_list("name", flat=True))
        _check_names([*others, details.name], first_new=len(others))
        if details != (team.name, team.club, team.team.captain):
            renamed = {"before": team.name, "after": details.name} if team.name != details.name else {}
            tournament.competitors.filter(pk=team.pk).update(name=details.name, club=details.club)
            Team.objects.filter(pk=team.pk).update(captain=details.captain)
            renumber(tournament)
            log(tournament, user, Message("Corrected a team’s details"), entry=team, **renamed)


def remove_team(tournament: Tournament, user: User | None, team: Entry, confirmed: Confirmed = False) -> None:
    with changing(tournament):
        team = current(tournament, team)
        if has_been_paired(team):
            raise Refused(Message("%(name)s has been paired, and can only be withdrawn.", name=team.name))
        if not team.no_show:
            check_field_open(tournament)
        reasons = games_dissolved(tournament, [team.pk]) + payment_forgotten(tournament, team)
        if names := some_names(team.team.roster.values_list("entry__name", flat=True)):
            reasons.append(Message("Its players stay entered, without a team: %(names)s.", names=names))
        button = Message("Remove the team")
        ask_first(confirmed, Message("Remove %(name)s from this tournament?", name=team.name), *reasons, button=button)
        unseat(tournament, [team.pk])
        team.seats.all().delete()
        log(tournament, user, Message("Removed a team"), removed_name=team.name)
        tournament.log.filter(entry=team).update(removed_name=team.name)
        team.delete()
        renumber(tournament)


def set_rosters(
    tournament: Tournament, user: User | None, rosters: Mapping[int, Sequence[int]], confirmed: Confirmed = False
) -> None:
    """By team, all its players in board order. Both go by their entries' ids. Line-ups already named stay."""
    with changing(tournament):
        teams = dict(tournament.competitors.filter(player=None).values_list("id", "name"))
        players = dict(tournament.entries.values_list("id", "name"))
        team_of: dict[int, int] = {}
        for team, roster in rosters.items():
            if team not in teams or not players.keys() >= set(roster):
                raise Refused(Message("That team or player is no longer in this tournament."))
            for player in roster:
                if player in team_of:
                    names = {"name": players[player], "one": teams[team_of[player]], "other": teams[team]}
                    raise Refused(Message("%(name)s cannot be on the rosters of both %(one)s and %(other)s.", **names))
                team_of[player] = team
        places = RosterPlace.objects.filter(entry__tournament=tournament)
        before = dict(places.values_list("entry", "team"))
        changed = [team for team in rosters if list(rosters[team]) != [pk for pk in before if before[pk] == team]]
        if reasons := [
            Message("%(name)s leaves the roster of %(team)s.", name=players[player], team=teams[team])
            for player, team in before.items()
            if team_of.get(player, team) != team
        ] + [
            Message("%(name)s has played, and those games stay.", name=players[player])
            for player, team in before.items()
            if team in rosters and player not in team_of and Game.objects.of(player).exists()
        ]:
            ask_first(confirmed, Message("Change the roster?"), *reasons, button=Message("Change the roster"))
        places.filter(team__in=changed).delete()
        new = [
            RosterPlace(entry_id=player, team_id=team, place=place)
            for team in changed
            for place, player in enumerate(rosters[team], 1)
        ]
        places.filter(entry__in=[each.entry_id for each in new if each.entry_id in before]).delete()
        RosterPlace.objects.bulk_create(new)
        renumber(tournament)
        for team in changed:
            log(tournament, user, Message("Changed a roster"), entry_id=team)


def renew_captains_link(tournament: Tournament, user: User | None, team: Entry, confirmed: Confirmed = False) -> None:
    with changing(tournament):
        team = current(tournament, team)
        question = Message("Make a new link for the captain of %(name)s?", name=team.name)
        ask_first(confirmed, question, Message("The present link stops working."), button=Message("Make a new link"))
        Team.objects.filter(pk=team.pk).update(captain_key=new_captain_key())
        log(tournament, user, Message("Made a new link for a captain"), entry=team)


def _tidied(team: TeamDetails) -> TeamDetails:
    team = TeamDetails(*map(tidy, team))
    if not team.name:
        raise Refused(Message("A team needs a name."))
    if len(longest := max(team, key=len)) > LONGEST_TEXT:
        raise Refused(Message("“%(text)s…” has over %(most)d characters.", text=longest[:30], most=LONGEST_TEXT))
    return team


def _check_names(names: Sequence[str], first_new: int) -> None:
    seen = set(map(team_key, names[:first_new]))
    for name in names[first_new:]:
        if team_key(name) in seen:
            raise Refused(Message("There is already a team called %(name)s.", name=name))
        seen.add(team_key(name))
