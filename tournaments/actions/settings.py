"""A tournament's settings: which are possible, which may still change, and what follows from a change."""

from datetime import date, timedelta
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from players.formats.facts import read_federation
from players.rules.names import tidy
from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.numbering import renumber
from tournaments.actions.rating import recalculate_ratings, refresh_start_ratings, relist
from tournaments.actions.visibility import consequences, spread_visibility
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


def change_settings(tournament: Tournament, user: User | None, confirmed: Confirmed = False, **settings: Any) -> None:
    with changing(tournament):
        old = Tournament.objects.get(pk=tournament.pk)
        new = Tournament.objects.get(pk=tournament.pk)
        for field, value in settings.items():
            setattr(new, field, value)
        check_settings(new)
        changed = [field for field in settings if _shown(new, field) != _shown(old, field)]
        if not changed:
            return
        _check_change(old, new, changed, confirmed)
        if "system" in changed:
            new.format_options = {}
        new.tiebreaks = list(usable(new.tiebreaks, new.structure))
        new.save(update_fields=[*changed, "format_options", "tiebreaks"])
        tournament.refresh_from_db()
        if "visibility" in changed:
            spread_visibility(tournament, old.visibility)
        _follow(tournament, set(changed))
        before, after = (tuple(_logged(version, field) for field in changed) for version in (old, new))
        log(tournament, user, Message("Changed the settings"), before=before, after=after)


def _check_change(old: Tournament, new: Tournament, changed: list[str], confirmed: Confirmed) -> None:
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
        reasons.append(Message("Every round is scored anew, so the standings change. The pairings already made stand."))
    if _RATING_LIST.intersection(changed):
        reasons.append(
            Message("The games leave their rating list. Start ratings that were not typed come from the new one.")
        )
    if reasons and new.progress.round:
        ask_first(confirmed, Message("Change this after the start?"), *reasons)
    if "visibility" in changed and (new.event_id or new.entries.exists()):
        ask_first(confirmed, Message("Change who can see the tournament?"), *consequences(old, new.visibility))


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


def _label(field: str) -> Any:
    return getattr(Tournament._meta.get_field(field), "verbose_name", field)


def _logged(tournament: Tournament, field: str) -> Message:
    return Message("%(setting)s: %(value)s", setting=_label(field), value=_shown(tournament, field))


def _shown(tournament: Tournament, field: str) -> Any:
    if field == "scoring_points":
        return "-".join(map(points_text, tournament.scoring))
    value = getattr(tournament, field)
    if isinstance(value, bool):
        return Message("yes") if value else Message("no")
    labels = dict(getattr(Tournament._meta.get_field(field), "choices", None) or ())
    if labels and value in labels:
        return labels[value]
    return "–" if value in (None, "") else str(value)
