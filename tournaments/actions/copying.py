"""A new tournament that is set up like an earlier one."""

from datetime import date

from django.contrib.auth.models import User
from django.db import transaction

from players.shared.messages import Message
from tournaments.actions.change import changing, log
from tournaments.actions.creating import create_tournament
from tournaments.actions.entries import add_entries
from tournaments.actions.fide_mode import passes_on_its_leaving
from tournaments.actions.info import copy_info
from tournaments.actions.sections import INHERITED
from tournaments.actions.teams.rosters import TeamDetails, add_teams, set_rosters
from tournaments.models import Team, Tournament
from tournaments.models.prize import PrizeCategory, PrizeRules

_OF_ONE_EVENT = {"name", "owner", "event", "start_date", "end_date"}


@transaction.atomic
def copy_tournament(source: Tournament, user: User, name: str, first_day: date, *, players: bool = False) -> Tournament:
    """It has the settings, Info and prizes, stands alone and is this user's. Its players start from today's ratings."""
    settings = {field: getattr(source, field) for field in INHERITED if field not in _OF_ONE_EVENT}
    if source.numbering == "given":
        del settings["numbering"]
    if source.numbering == "lot" or source.progress.round:
        settings["initial_colour"] = ""  # It may have been drawn by lot, and the new tournament draws its own.
    settings["format_options"] = {key: value for key, value in source.format_options.items() if key != "by_hand"}
    settings |= {"limit_conditions": source.limit_conditions, "first_table": source.first_table}
    settings["left_fide_mode"] = passes_on_its_leaving(source)
    length = (source.end_date - source.start_date) * (not source.open_ended)
    copy = create_tournament(user, name=name, start_date=first_day, end_date=first_day + length, **settings)
    with changing(copy):
        copy_info(source, copy, deadline=None)
        for rules in PrizeRules.objects.filter(tournament=source):
            PrizeRules.objects.create(tournament=copy, sharing=rules.sharing, currency=rules.currency)
        PrizeCategory.objects.bulk_create(
            PrizeCategory(tournament=copy, conditions=category.conditions, places=category.places)
            for category in source.prize_categories.all()
        )
        if players:
            _enter_teams(source, copy, user, _enter_players(source, copy, user))
        log(copy, user, Message("Copied another tournament"), after=str(source))
    return copy


def _enter_players(source: Tournament, copy: Tournament, user: User) -> dict[int, int]:
    """Returns the new entries' ids by the old ones'. A typed rating counts only if the list has none for the player."""
    entries = list(source.entries.filter(no_show=False, player__anonymised=False).select_related("player"))
    if not entries:
        return {}
    people = [entry.described()._replace(rating=entry.rating if entry.rating_typed else 0, k=0) for entry in entries]
    added = add_entries(copy, user, people, [entry.player for entry in entries], confirmed=True)
    new_id = {entry.record_id: entry.pk for entry in added}
    return {entry.pk: new_id[entry.record_id] for entry in entries}


def _enter_teams(source: Tournament, copy: Tournament, user: User, new_ids: dict[int, int]) -> None:
    teams = list(Team.objects.filter(entry__tournament=source, entry__no_show=False).select_related("entry"))
    if not teams:
        return
    added = add_teams(copy, user, [TeamDetails(team.entry.name, team.entry.club, team.captain) for team in teams])
    rosters = {
        new.pk: [new_ids[place.entry_id] for place in old.roster.all() if place.entry_id in new_ids]
        for old, new in zip(teams, added, strict=True)
    }
    set_rosters(copy, user, rosters, confirmed=True)
