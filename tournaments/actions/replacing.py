"""Replacing a stored tournament by a later file of the same event. What was typed on this site stays."""

from datetime import date, time
from typing import Any

from django.contrib.auth.models import User

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.addresses import secret_slug
from tournaments.actions.deleting import delete_tournament
from tournaments.actions.info import copy_info
from tournaments.actions.settings import change_settings
from tournaments.formats.reading import Reading
from tournaments.formats.rosters import team_key
from tournaments.models import Entry, Game, Role, Team, Tournament
from tournaments.models.fees import Payment
from tournaments.models.prize import PrizeRules
from tournaments.models.staff import role_of
from tournaments.models.team import new_captain_key
from tournaments.models.visibility import Visibility
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.recorded_result import FORFEIT_RESULTS

EDITABLE = (
    *("name", "place", "federation", "start_date", "end_date", "chief_arbiter", "deputies"),
    *("time_control", "speed", "tiebreaks", "unrated_rating", "unrated_left_out"),
)
"""Settings that a file may give, and that the organiser may change afterwards."""

NEVER_FROM_THE_FILE = (
    *("rated_on", "visibility", "announcement", "bye_limit", "show_games", "fide_rules_off", "player_reports"),
    *("limit_conditions", "first_table", "club_table_by", "club_table_best", "club_table_full_only"),
)

MARKS = ("fixed_board", "no_half_point_byes", "typed_tiebreak")
"""What the arbiter notes on an entry, and other programs' files do not hold."""


def may_replace(user: User | None, tournament: Tournament) -> bool:
    """Without a user, the request comes from the server's command line."""
    return user is None or role_of(user, tournament) == Role.OWNER


def source_settings(reading: Reading, proposed: dict[str, Any]) -> dict[str, Any]:
    """What a file gave. It is kept, so that a later file can tell which settings have been typed since."""
    days = [str(day or "") for day in reading.table.details.round_dates]
    return {field: str(proposed[field]) for field in EDITABLE} | {"round_dates": days}


def with_what_was_typed(old: Tournament, reading: Reading, proposed: dict[str, Any]) -> dict[str, Any]:
    """The file's settings, but for those that it does not state and those that were typed here."""
    details = reading.table.details
    stated = proposed | {
        "name": details.name,
        "start_date": details.start,
        "end_date": details.end,
        "speed": reading.speed or details.time_control,
    }
    settings = proposed | {field: getattr(old, field) for field in NEVER_FROM_THE_FILE}
    for field in EDITABLE:
        stored = getattr(old, field)
        typed = str(stored) != old.source_settings[field] if field in old.source_settings else bool(stored)
        if typed or not stated[field]:
            settings[field] = stored
    played = filter(None, details.round_dates[: reading.table.rounds_paired])
    return settings | {"end_date": max([settings["start_date"], settings["end_date"], *played])}


def make_way(old: Tournament, user: User | None, visibility: str) -> dict[str, Any]:
    """Deletes it, which can be undone, and returns the place that its successor takes."""
    if not may_replace(user, old):
        raise Refused(Message("Only the owner of the stored tournament can replace it."))
    if visibility != old.visibility:
        change_settings(old, user, confirmed=True, visibility=visibility)
    inherited = {field: getattr(old, field) for field in ("slug", "visibility", "owner", "event", "section")}
    delete_tournament(old, user, confirmed=True)
    old.slug = f"{old.slug[:55]}-replaced-{old.pk}" if visibility == Visibility.LISTED else secret_slug(old)
    old.event = None
    old.save(update_fields=["slug", "event"])
    return inherited


def hand_over(old: Tournament, new: Tournament, table: Crosstable) -> None:
    """The staff move, since they reach the event's other sections through this one. The rest is copied."""
    old.staff.update(tournament=new)
    old.invitations.update(tournament=new)
    for rules in PrizeRules.objects.filter(tournament=old):
        PrizeRules.objects.create(tournament=new, sharing=rules.sharing, currency=rules.currency)
    for category in old.prize_categories.all():
        new.prize_categories.create(conditions=category.conditions, places=category.places)
    for number, (day, hour) in _typed_round_times(old, table).items():
        new.round_times.update_or_create(number=number, defaults={"day": day, "time": hour})
    _hand_over_captains(old, new)
    copy_info(old, new)
    new.series.set(old.series.all())
    if old.chess960:
        new.chess960 = True
        new.start_positions += old.start_positions[len(new.start_positions) :]
        new.save(update_fields=["chess960", "start_positions"])
    _hand_over_entries(old, new)


def _plays_again(entry: Entry, expelled: Entry) -> bool:
    """Whether the file has let them back in. A round robin goes on pairing them, to lose by forfeit."""
    later = Game.objects.of(entry).filter(round__number__gte=expelled.withdrawn_from)
    return later.exclude(result__in=FORFEIT_RESULTS).exists()


def _hand_over_entries(old: Tournament, new: Tournament) -> None:
    """Payments and the arbiter's marks go to the same player, or to the team of the same name."""

    def who(entry: Entry) -> object:
        return entry.record_id or team_key(entry.name)

    earlier = {who(entry): entry for entry in old.competitors}
    payments = {payment.entry_id: payment for payment in Payment.objects.filter(entry__tournament=old)}
    paid, marked = [], []
    for entry in new.competitors:
        if not (former := earlier.pop(who(entry), None)):
            continue
        if payment := payments.get(former.pk):
            paid.append(Payment(entry=entry, fee=payment.fee, paid=payment.paid))
        marks = {field: getattr(former, field) for field in MARKS if not getattr(entry, field)}
        if former.expelled and not _plays_again(entry, former):
            marks |= {"expelled": True, "withdrawn_from": former.withdrawn_from}
        if any(value != getattr(entry, field) for field, value in marks.items()):
            vars(entry).update(marks)
            marked.append(entry)
    Payment.objects.bulk_create(paid)
    Entry.objects.bulk_update(marked, [*MARKS, "expelled", "withdrawn_from"], batch_size=200)


def _hand_over_captains(old: Tournament, new: Tournament) -> None:
    """A team of the same name keeps its captain, and the link that they have."""
    earlier, later = (Team.objects.filter(entry__tournament=each).select_related("entry") for each in (old, new))
    by_name = {team_key(team.entry.name): team for team in earlier}
    for team in later:
        if former := by_name.pop(team_key(team.entry.name), None):
            earlier.filter(pk=former.pk).update(captain_key=new_captain_key())
            later.filter(pk=team.pk).update(captain_key=former.captain_key, captain=team.captain or former.captain)


def _typed_round_times(old: Tournament, table: Crosstable) -> dict[int, tuple[date, time | None]]:
    """Day and hour by round. A round keeps its own, unless that day came from a file and the later one differs."""
    earlier = dict(enumerate(old.source_settings.get("round_dates", ()), 1))
    later = dict(enumerate(table.details.round_dates, 1))
    return {
        start.number: (start.day, start.time)
        for start in old.round_times.filter(number__lte=table.rounds)
        if later.get(start.number) in (None, start.day) or str(start.day) != earlier.get(start.number)
    }
