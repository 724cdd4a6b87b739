"""What FIDE mode has to say about a change of the settings."""

from collections.abc import Iterable, Sequence

from django.contrib.auth.models import User

from players.shared.messages import Counted, Message
from tournaments.actions.change import Confirmed
from tournaments.actions.fide_mode import depart, leave
from tournaments.actions.rechecks import recheck
from tournaments.models import Tournament
from tournaments.models.history import rests_on_results, with_history
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import points_figure
from tournaments.rules.fide_mode import OFF_THE_LIST, ROUNDS, SCORING, scoring_fault
from tournaments.rules.pairing.paired_on import closing_rounds


def hold_settings_to_fide_mode(
    old: Tournament, tournament: Tournament, user: User | None, confirmed: Confirmed, reasons: Sequence[Message]
) -> bool:
    """After the settings are saved. Returns whether it has asked, and so has shown the change's other `reasons`."""
    if old.in_fide_mode != tournament.in_fide_mode:
        return _change_list(old, tournament, user, confirmed, reasons)
    if not (tournament.in_fide_mode and (paired := tournament.progress.round)):
        return False
    rounds, scoring = [_rounds(each) for each in (old, tournament)], [scoring_text(each) for each in (old, tournament)]
    finals = closing_rounds(old.rounds_planned, tournament.rounds_planned)
    changes = (ROUNDS, rounds, finals), (SCORING, scoring, range(1, paired + 1))
    for rule, (before, after), affected in changes:
        if before != after:
            checked, differing = _checked_again(tournament, sorted(number for number in affected if number <= paired))
            change = Message("From %(before)s to %(after)s.", before=before, after=after)
            noted = (after, Message("these rounds now differ from the rules: %(rounds)s", rounds=differing))
            details = {"before": before, "after": noted if differing else after}
            depart(tournament, user, confirmed, rule, change, *checked, *reasons, **details)
    return any(before != after for _rule, (before, after), _affected in changes)


def scoring_text(tournament: Tournament) -> Message | str:
    """The points, and the options by which a ladder is scored and paired."""
    scoring, options = tournament.scoring, tournament.format.all_options
    figures = {name: points_figure(value) for name, value in scoring._asdict().items()}
    points = Message(
        "win %(win)s, draw %(draw)s, loss %(loss)s, bye %(pairing_bye)s, forfeit %(forfeit_loss)s, absent %(zero_bye)s",
        **figures,
    )
    offers = [option for option in tournament.format.offers if not option.fixed and rests_on_results(tournament)]
    chosen = [
        Message("%(setting)s: %(value)s", setting=each.label, value=each.text(options[each.key])) for each in offers
    ]
    return Message("%(points)s; %(options)s", points=points, options=tuple(chosen)) if chosen else points


def _rounds(tournament: Tournament) -> Message | int:
    return Message("an open number") if tournament.open_ended else tournament.rounds_planned


def _change_list(
    old: Tournament, tournament: Tournament, user: User | None, confirmed: Confirmed, reasons: Sequence[Message]
) -> bool:
    """Otherwise the rating list would be a switch for FIDE mode."""
    if old.in_fide_mode and old.progress.round:
        cause = OFF_THE_LIST
    elif old.progress.round:
        cause = Message("The rounds so far were not held to FIDE’s rules, so the tournament stays outside FIDE mode.")
    elif tournament.in_fide_mode and (fault := scoring_fault(tournament.scoring, tournament.format)):
        cause = fault
    else:
        return False
    leave(old if old.in_fide_mode else tournament, user, confirmed, cause, *reasons)
    tournament.left_fide_mode = True
    return True


def _checked_again(tournament: Tournament, rounds: Sequence[int]) -> tuple[Iterable[Message], tuple[int, ...]]:
    """What these rounds show when paired under the new settings, and the numbers of those that differ."""
    if not rounds or not rests_on_results(tournament):
        return (), ()
    table = with_history(tournament, load_crosstable(tournament)).competitors
    anew = {number: then._replace(rounds=None, scoring=None, options=None) for number, then in table.paired_on.items()}
    faults = recheck(table._replace(paired_on=anew), rounds)
    if not faults:
        holds = Counted(
            "Checked again, round %(rounds)s is still as the pairing rules give.",
            "Checked again, these rounds are still as the pairing rules give: %(rounds)s.",
            count=len(rounds),
            rounds=tuple(rounds),
        )
        return [holds], ()
    heading = Message("Checked again, these rounds differ from the pairing rules, but they stand.")
    return [heading, *(fault for found in faults.values() for fault in found)], tuple(faults)
