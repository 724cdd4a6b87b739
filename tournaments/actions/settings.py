"""A tournament's settings: which are possible, which may still change, and what follows from a change."""

from datetime import date, timedelta
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from players.formats.facts import read_federation
from players.rules.names import tidy
from players.shared.refusals import Refused
from tournaments.actions.change import NeedsConfirmation, changing, log
from tournaments.actions.numbering import renumber
from tournaments.actions.rating import recalculate_ratings, refresh_start_ratings, relist
from tournaments.models import ByeRequest, Event, Tournament
from tournaments.models.revisions import raise_revisions
from tournaments.rules.crosstable import MAX_ROUNDS, POINT, points_text
from tournaments.rules.pairing.acceleration import allows_baku
from tournaments.rules.tiebreaks.codes import usable

FIXED_BY_ROUND_1 = ("system", "numbering", "initial_colour", "accelerated")
FIRST_YEAR = 1800
_RATING_LIST = {"rated_on", "speed"}


class BadSetting(Refused):
    def __init__(self, field: str, cause: str) -> None:
        super().__init__(cause)
        self.field = field


def check_settings(tournament: Tournament) -> None:
    """Tidies the text, and refuses what cannot be."""
    for field in ("name", "section", "place", "chief_arbiter", "time_control"):
        setattr(tournament, field, tidy(getattr(tournament, field)))
    tournament.deputies = "\n".join(filter(None, map(tidy, tournament.deputies.splitlines())))
    try:
        tournament.federation = read_federation(tournament.federation)
        tournament.clean_fields(exclude={"slug", "owner", "event", "scoring_points", "tiebreaks"})
    except ValueError as error:
        raise BadSetting("federation", f"{error}.") from None
    except ValidationError as error:
        field, (cause, *_more) = next(iter(error.message_dict.items()))
        raise BadSetting(field, f"{capfirst(_label(field))}: {cause}") from None
    for field in ("start_date", "end_date"):
        day = getattr(tournament, field)
        if day.year < FIRST_YEAR or day > date.today() + timedelta(days=3653):
            raise BadSetting(field, _("The year %(year)d cannot be right.") % {"year": day.year})
    if tournament.end_date < tournament.start_date:
        raise BadSetting("end_date", _("The last day is before the first."))
    if not 1 <= tournament.rounds_planned <= MAX_ROUNDS:
        raise BadSetting("rounds_planned", _("A tournament has 1 to %(most)d rounds.") % {"most": MAX_ROUNDS})
    scoring = tournament.scoring
    in_order = scoring.loss <= scoring.draw <= scoring.win and scoring.loss < scoring.win < 100 * POINT
    if not in_order or min(scoring) < 0 or max(scoring) > scoring.win:
        raise BadSetting("scoring_points", _("A win must be worth most, and a draw no less than a loss."))
    if tournament.accelerated and not tournament.engine.by_scoregroups:
        raise BadSetting("accelerated", _("Only a Swiss can be accelerated."))
    if tournament.accelerated and not allows_baku(scoring):
        raise BadSetting("accelerated", _("Baku acceleration needs a win worth two draws, and a loss worth nothing."))
    if tournament.event_id:
        if not tournament.section:
            raise BadSetting("section", _("A section needs a name."))
        if tournament.section.casefold() in {other.section.casefold() for other in tournament.siblings()}:
            raise BadSetting("section", _("There is already a section called %(name)s.") % {"name": tournament.section})


def change_settings(tournament: Tournament, user: User | None, confirmed: bool = False, **settings: Any) -> None:
    with changing(tournament):
        old = Tournament.objects.get(pk=tournament.pk)
        new = Tournament.objects.get(pk=tournament.pk)
        for field, value in settings.items():
            setattr(new, field, value)
        check_settings(new)
        changed = [field for field in settings if _shown(new, field) != _shown(old, field)]
        if not changed:
            return
        _check_change(new, changed, confirmed)
        if "system" in changed:
            new.format_options = {}
        new.tiebreaks = list(usable(new.tiebreaks, new.structure))
        new.save(update_fields=[*changed, "format_options", "tiebreaks"])
        tournament.refresh_from_db()
        _follow(tournament, set(changed))
        log(
            tournament,
            user,
            gettext_noop("Changed the settings"),
            before="; ".join(f"{_label(field)}: {_shown(old, field)}" for field in changed),
            after="; ".join(f"{_label(field)}: {_shown(new, field)}" for field in changed),
        )


def _check_change(new: Tournament, changed: list[str], confirmed: bool) -> None:
    paired = new.rounds.count()
    for field in changed:
        if paired and (field in FIXED_BY_ROUND_1 or (field == "scoring_points" and new.accelerated)):
            cause = _("The pairings already made rest on this setting: %(name)s. To change it, take them back first.")
            raise BadSetting(field, cause % {"name": _label(field)})
    if "rounds_planned" in changed:
        if new.structure.fixed_field and "system" not in changed:
            raise BadSetting("rounds_planned", _("A round robin's number of rounds follows from its field."))
        if new.rounds_planned < paired:
            cause = _("Round %(number)d has been paired. To end earlier, take it back first.")
            raise BadSetting("rounds_planned", cause % {"number": paired})
    reasons = []
    if "scoring_points" in changed:
        reasons.append(_("Every round is scored anew, so the standings change. The pairings already made stand."))
    if _RATING_LIST.intersection(changed):
        reasons.append(_("The games leave their rating list. Start ratings that were not typed come from the new one."))
    if reasons and new.progress.round and not confirmed:
        raise NeedsConfirmation(_("Change this after the start?"), *reasons)


def _follow(tournament: Tournament, changed: set[str]) -> None:
    requests = ByeRequest.objects.filter(entry__tournament=tournament)
    requests.filter(round_number__gt=tournament.rounds_planned if tournament.structure.takes_requests else 0).delete()
    if tournament.structure.fixed_schedule and "system" in changed:
        tournament.entries.filter(withdrawn_from__gt=1).update(withdrawn_from=None)
    if "accelerated" in changed:
        tournament.entries.update(virtual_points=None)
    if not tournament.progress.round:
        refresh_start_ratings(tournament)
        renumber(tournament)
    elif changed & _RATING_LIST:
        relist(tournament, list(tournament.entries.all()))
    recalculate_ratings(tournament)
    if tournament.event_id and changed & {"name", "section"}:
        Event.objects.filter(pk=tournament.event_id).update(name=tournament.name)
        Tournament.objects.filter(event=tournament.event_id).update(name=tournament.name)
        raise_revisions(tournament.siblings())
        for section in tournament.siblings() if "name" in changed else ():
            recalculate_ratings(section)  # the players' histories give the name


def _label(field: str) -> str:
    return str(getattr(Tournament._meta.get_field(field), "verbose_name", field))


def _shown(tournament: Tournament, field: str) -> str:
    if field == "scoring_points":
        return "-".join(map(points_text, tournament.scoring))
    display = getattr(tournament, f"get_{field}_display", None)
    value = display() if display else getattr(tournament, field)
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return "–" if value in (None, "") else str(value)
