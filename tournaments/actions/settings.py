"""A tournament's settings: which are possible, which may still change, and what follows from a change."""

from datetime import date, timedelta
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils.text import capfirst

from players.actions.publicity import review_publicity
from players.formats.facts import BadValue, read_federation
from players.rules.names import tidy
from players.shared.messages import Figure, Message, some_names
from players.shared.refusals import Refused
from ratings.rules.elo import Rules
from ratings.rules.special import SpecialRule
from ratings.rules.time_control import Speed, minutes_for_60_moves, suggest_speed
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.fide_mode import forbidden
from tournaments.actions.fide_settings import hold_settings_to_fide_mode
from tournaments.actions.numbering import renumber
from tournaments.actions.rating import recalculate_ratings, refresh_start_ratings, relist
from tournaments.actions.rechecks import rechecking
from tournaments.actions.side_effects import byes_cancelled, ratings_changed, start_ratings
from tournaments.actions.visibility import consequences, spread_visibility
from tournaments.models import ByeRequest, Event, Tournament
from tournaments.models.fide_terms import applies
from tournaments.models.loading import load_crosstable
from tournaments.models.revisions import raise_revisions
from tournaments.models.standings import tiebreaks_of
from tournaments.rules.crosstable import MAX_ROUNDS, POINT, points_figure
from tournaments.rules.fide_mode import scoring_fault
from tournaments.rules.pairing.acceleration import allows_baku
from tournaments.rules.teams.rules import Score
from tournaments.rules.tiebreaks.codes import usable

FIXED_BY_ROUND_1 = ("system", "numbering", "initial_colour", "accelerated", "chess960")
EVENT_WIDE = (
    *("place", "federation", "chief_arbiter", "deputies"),
    *("club_table_by", "club_table_best", "club_table_full_only"),
)
_DAYS = ("start_date", "end_date")
FIRST_YEAR = 1800
_RATING_LIST = {"rated_on", "speed"}


class BadSetting(Refused):
    def __init__(self, field: str, cause: Message | str) -> None:
        super().__init__(cause)
        self.field = field


def speed_of(time_control: str) -> str:
    return (suggest_speed(time_control) or Speed.STANDARD).value


def speed_is_chosen(tournament: Tournament) -> bool:
    """Whether the organiser has overruled the time control."""
    return tournament.speed != speed_of(tournament.time_control)


def check_settings(tournament: Tournament) -> None:
    """Tidies the text, derives an empty speed from the time control, and refuses what cannot be."""
    for field in ("name", "section", "place", "chief_arbiter", "time_control"):
        setattr(tournament, field, tidy(getattr(tournament, field)))
    tournament.speed = tournament.speed or speed_of(tournament.time_control)
    tournament.deputies = "\n".join(filter(None, map(tidy, tournament.deputies.splitlines())))
    try:
        tournament.federation = read_federation(tournament.federation)
        tournament.clean_fields(exclude={"slug", "owner", "event", "scoring_points", "tiebreaks"})
    except BadValue as error:
        raise BadSetting("federation", error.message) from None
    except ValidationError as error:
        field, causes = next(iter(error.message_dict.items()))
        raise BadSetting(
            field, Message("%(setting)s: %(cause)s", setting=capfirst(_label(field)), cause=causes[0])
        ) from None
    for field in ("start_date", "end_date"):
        day = getattr(tournament, field)
        if day.year < FIRST_YEAR or day > date.today() + timedelta(days=3653):
            raise BadSetting(field, Message("The year %(year)d cannot be right.", year=day.year))
    if tournament.end_date < tournament.start_date:
        raise BadSetting("end_date", Message("The last day is before the first."))
    for option in tournament.format.offers:
        if not option.allows(value := tournament.format.all_options[option.key]):
            cause = Message("%(setting)s: %(value)s is not possible.", setting=option.label, value=str(value))
            raise BadSetting("format_options", cause)
    tournament.format_options = tournament.format.with_options().options
    most = MAX_ROUNDS if tournament.structure.fixed_field else tournament.match_rules.most_rounds
    if not 1 <= tournament.rounds_planned <= most:
        raise BadSetting("rounds_planned", Message("A tournament has 1 to %(most)d rounds.", most=most))
    scoring = tournament.scoring
    in_order = scoring.loss <= scoring.draw <= scoring.win and scoring.loss < scoring.win < 100 * POINT
    if not in_order or min(scoring) < 0 or max(scoring) > scoring.win:
        raise BadSetting("scoring_points", Message("A win must be worth most, and a draw no less than a loss."))
    if tournament.open_ended and tournament.structure.fixed_field:
        raise BadSetting("open_ended", Message("In this format the number of rounds follows from the field."))
    if tournament.open_ended and tournament.accelerated:
        raise BadSetting("open_ended", Message("Baku acceleration needs a set number of rounds."))
    if tournament.accelerated and not tournament.engine.by_scoregroups:
        raise BadSetting("accelerated", Message("Only a Swiss can be accelerated."))
    if tournament.accelerated and not allows_baku(tournament.match_rules.competitor_scoring(scoring)):
        cause = Message("Baku acceleration needs a win worth two draws, and a loss worth nothing.")
        raise BadSetting("accelerated", cause)
    _check_thinking_time(tournament)
    if tournament.for_teams:
        _check_team_rules(tournament)
    if tournament.event_id:
        if not tournament.section:
            raise BadSetting("section", Message("A section needs a name."))
        if tournament.section.casefold() in {other.section.casefold() for other in tournament.siblings()}:
            cause = Message("There is already a section called %(name)s.", name=tournament.section)
            raise BadSetting("section", cause)


def check_fide_scoring(tournament: Tournament) -> None:
    if tournament.in_fide_mode and (fault := scoring_fault(tournament.scoring, tournament.format)):
        raise BadSetting("scoring_points", forbidden(fault))


def _check_thinking_time(tournament: Tournament) -> None:
    """Refuses a time control at which FIDE would rate no game at all."""
    minutes = minutes_for_60_moves(tournament.time_control)
    rules = Rules(True, tournament.start_date, Speed(tournament.speed), minutes=minutes)
    if applies(tournament, SpecialRule.TIME) and rules.too_fast(0):
        cause = Message(
            "FIDE does not rate %(control)s at this speed. For 60 moves, blitz needs over 3 minutes, rapid over 10 "
            "and standard at least 60. Change the time control, the speed or the rating list.",
            control=tournament.time_control,
        )
        raise BadSetting("time_control", cause)


def _check_team_rules(tournament: Tournament) -> None:
    rules = tournament.format.team_rules
    if not rules.match_loss <= rules.match_draw <= rules.match_win or rules.match_loss == rules.match_win:
        raise BadSetting("format_options", Message("A win must be worth most, and a draw no less than a loss."))
    if tournament.accelerated and rules.primary != Score.MATCH_POINTS:
        cause = Message("Teams can be accelerated only if they are ranked by match points (C.04.7 art. 1.4.4).")
        raise BadSetting("accelerated", cause)


@rechecking
def change_settings(
    tournament: Tournament, /, user: User | None, confirmed: Confirmed = False, **settings: Any
) -> None:
    with changing(tournament):
        old = Tournament.objects.get(pk=tournament.pk)
        new = Tournament.objects.get(pk=tournament.pk)
        if suggest_speed(settings.get("time_control", "")) and not speed_is_chosen(old):
            settings.setdefault("speed", "")
        if settings.get("system", old.system) == old.system:  # Another format starts from its own defaults.
            settings["format_options"] = old.format_options | settings.get("format_options", {})
        settings.setdefault("format_options", {})
        if settings.get("open_ended", old.open_ended) and settings.keys() & {"open_ended", "rounds_planned"}:
            ahead = min(old.progress.round + Tournament.ROUNDS_AHEAD, MAX_ROUNDS)
            settings["rounds_planned"] = max(settings.get("rounds_planned", old.rounds_planned), ahead)
        for field, value in settings.items():
            setattr(new, field, value)
        check_settings(new)
        changed = [field for field in settings if _shown(new, field) != _shown(old, field)]
        if not changed:
            return
        _refuse_if_fixed(old, new, changed)
        if old.in_fide_mode:
            check_fide_scoring(new)
        if "visibility" in changed and (new.event_id or new.entries.exists()):
            button = Message("Change who can see it")
            ask_first(
                confirmed,
                Message("Change who can see the tournament?"),
                *consequences(old, new.visibility),
                button=button,
            )
        new.tiebreaks = list(usable(new.tiebreaks, new.structure))
        new.save(update_fields=[*changed, "format_options", "tiebreaks"])
        tournament.refresh_from_db()
        if "visibility" in changed:
            spread_visibility(tournament, old.visibility)
        # A question rolls the change back, so it can name exactly what has happened.
        reasons = [
            *_follow_format(old, tournament, set(changed)),
            *_follow_ratings(tournament, set(changed)),
            *_follow_name(tournament, set(changed)),
        ]
        if not hold_settings_to_fide_mode(old, tournament, user, confirmed, reasons) and reasons:
            button = Message("Save the settings")
            ask_first(confirmed, Message("Save the settings, with these consequences?"), *reasons, button=button)
        before, after = (tuple(line for field in changed for line in _logged(version, field)) for version in (old, new))
        log(tournament, user, Message("Changed the settings"), before=before, after=after)
        _share_with_sections(old, tournament, user, changed, confirmed)


def _share_with_sections(
    old: Tournament, tournament: Tournament, user: User | None, changed: list[str], confirmed: Confirmed
) -> None:
    """What is set once for the event reaches every section. Its days do so where the section had the same ones."""
    for other in tournament.siblings():
        same_days = (other.start_date, other.end_date) == (old.start_date, old.end_date)
        fields = [field for field in changed if field in EVENT_WIDE or (same_days and field in _DAYS)]
        own = [
            field for field in fields if getattr(other, field) not in (getattr(old, field), getattr(tournament, field))
        ]
        if own:
            question = Message("Replace what is set in %(section)s too?", section=other.section)
            button = Message("Replace those settings")
            ask_first(confirmed, question, *(line for field in own for line in _logged(other, field)), button=button)
        if shared := {field: getattr(tournament, field) for field in fields}:
            change_settings(other, user, confirmed, **shared)


def _refuse_if_fixed(old: Tournament, new: Tournament, changed: list[str]) -> None:
    paired = new.rounds.count()
    fixed = [
        (field, _label(field))
        for field in changed
        if field in FIXED_BY_ROUND_1 or (field == "scoring_points" and new.accelerated)
    ] + [
        ("format_options", option.label)
        for option in new.format.offers
        if option.fixed and old.format.all_options.get(option.key) != new.format.all_options[option.key]
    ]
    if paired and fixed:
        field, name = fixed[0]
        cause = Message(
            "The pairings already made rest on this setting: %(name)s. To change it, take them back first.", name=name
        )
        raise BadSetting(field, cause)
    if "rounds_planned" in changed:
        if new.structure.fixed_field and "system" not in changed:
            raise BadSetting("rounds_planned", Message("In this format the number of rounds follows from its field."))
        if new.rounds_planned < paired:
            cause = Message("Round %(number)d has been paired. To end earlier, take it back first.", number=paired)
            raise BadSetting("rounds_planned", cause)


def _follow_format(old: Tournament, tournament: Tournament, changed: set[str]) -> list[Message]:
    """Drops what the format and the rounds no longer allow. Like its two neighbours, it returns what it did."""
    structure = tournament.structure
    last_round = tournament.rounds_planned if structure.takes_requests else 0
    requests = ByeRequest.objects.filter(entry__tournament=tournament, round_number__gt=last_round)
    reasons = byes_cancelled(requests)
    requests.delete()
    tournament.entries.filter(absent_in__gt=last_round).update(absent_in=0)
    if old.for_teams != tournament.for_teams:
        reasons += _drop_arrangements(old)
    if "system" in changed:
        if structure.fixed_schedule:
            leaving = tournament.competitors.filter(withdrawn_from__gt=1)
            reasons += [Message("The withdrawal of %(name)s is cancelled.", name=entry.name) for entry in leaving]
            leaving.update(withdrawn_from=None, gave_notice=False)
        if old.structure.takes_requests and not structure.takes_requests and tournament.kept_apart.exists():
            reasons.append(Message("Players are no longer kept apart."))
        if old.tiebreaks != tournament.tiebreaks:
            names = tuple(tiebreak.name for tiebreak in tiebreaks_of(tournament))
            reasons.append(Message("The tie-breaks become: %(names)s.", names=names))
    if tournament.rounds_planned > old.rounds_planned:
        placed = tournament.competitors.exclude(play_off=0, play_off_on_points=0)
        if placed.update(play_off=0, play_off_on_points=0):
            reasons.append(Message("The play-offs and lots that were recorded are cancelled, since play goes on."))
    if "accelerated" in changed:
        tournament.competitors.update(virtual_points=None)
    if tournament.progress.round and ("scoring_points" in changed or _scores_anew(old, tournament)):
        reasons.append(Message("Every round is scored anew, so the standings change. The pairings already made stand."))
    return reasons


def _scores_anew(old: Tournament, tournament: Tournament) -> bool:
    """Whether a change of the format's options changes anyone's score."""
    if old.format_options == tournament.format_options:
        return False
    table = load_crosstable(tournament)
    before, after = (
        [tally.figure(score) for score in tally.scores.values()]
        for tally in (old.structure.tally(table), tournament.structure.tally(table))
    )
    return before != after


def _drop_arrangements(old: Tournament) -> list[Message]:
    """Between individual and team play, what was arranged for the former competitors has no meaning any more."""
    requests = ByeRequest.objects.filter(entry__tournament=old)
    reasons = byes_cancelled(requests)
    requests.delete()
    if old.kept_apart.all().delete()[0]:
        reasons.append(Message("Nobody is kept apart any longer."))
    if old.for_teams:
        if names := some_names(old.competitors.values_list("name", flat=True)):
            reasons.append(Message("The teams are deleted, and their players stay: %(names)s.", names=names))
        old.competitors.delete()
    else:
        if names := some_names(old.entries.exclude(no_show=False, withdrawn_from=None).values_list("name", flat=True)):
            reasons.append(Message("Those who have withdrawn are entered again: %(names)s.", names=names))
        old.entries.update(no_show=False, withdrawn_from=None, gave_notice=False, checked_in=False, fixed_board=None)
        review_publicity(old.entries.values_list("player", flat=True))
    return reasons


def _follow_ratings(tournament: Tournament, changed: set[str]) -> list[Message]:
    reasons, before = [], start_ratings(tournament.entries.all())
    if not tournament.progress.round:
        if changed & {*_RATING_LIST, "start_date", "end_date"}:
            refresh_start_ratings(tournament)
        renumber(tournament)
    elif changed & _RATING_LIST:
        relist(tournament, list(tournament.entries.all()))
        reasons.append(
            Message("The games leave their rating list. Start ratings that were not typed come from the new one.")
        )
    recalculate_ratings(tournament)
    reasons += ratings_changed(before, tournament.entries.all())
    if reasons and "speed" in changed:
        reasons.insert(0, Message("The speed becomes: %(speed)s.", speed=_shown(tournament, "speed")))
    return reasons


def _follow_name(tournament: Tournament, changed: set[str]) -> list[Message]:
    """The sections of an event share its name, and show each other's."""
    if changed & {"name", "section"}:
        raise_revisions(tournament.siblings())
    if not tournament.event_id or "name" not in changed:
        return []
    Event.objects.filter(pk=tournament.event_id).update(name=tournament.name)
    Tournament.objects.filter(event=tournament.event_id).update(name=tournament.name)
    others = list(tournament.siblings())
    for other in others:
        recalculate_ratings(other)  # the players' histories give the name
    return [Message("The section %(section)s gets the new name too.", section=other.section) for other in others]


def _label(field: str) -> Any:
    return getattr(Tournament._meta.get_field(field), "verbose_name", field)


def _logged(tournament: Tournament, field: str) -> list[Message]:
    if field == "event":  # The section's name, which comes with it, says enough.
        return []
    named = [(_label(field), _shown(tournament, field))]
    if field == "format_options":
        named = [
            (option.label, option.text(tournament.format.all_options[option.key]))
            for option in tournament.format.offers
        ]
    return [Message("%(setting)s: %(value)s", setting=label, value=value) for label, value in named]


def _shown(tournament: Tournament, field: str) -> Any:
    if field == "scoring_points":
        return Figure("-".join(map(points_figure, tournament.scoring)))
    value = getattr(tournament, field)
    if field == "format_options":
        return value
    if isinstance(value, bool):
        return Message("yes") if value else Message("no")
    labels = dict(getattr(Tournament._meta.get_field(field), "choices", None) or ())
    if labels and value in labels:
        return labels[value]
    return "–" if value in (None, "") else value if isinstance(value, date) else str(value)
