"""What FIDE mode has to say about an import, and the history that the stored tournament takes over."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.utils import translation

from players.models.player import stored_key
from players.shared.bulk import update_rows
from players.shared.messages import Counted, Message
from tournaments.actions.change import Confirmed
from tournaments.actions.fide_mode import is_closed, warn
from tournaments.actions.fide_settings import scoring_text
from tournaments.actions.pairing_checks import imported_faults
from tournaments.actions.replacing import may_replace
from tournaments.actions.stored_versions import StoredVersion, games_by_name
from tournaments.models import LogLine, Round, Tournament
from tournaments.models.history import as_stored, rests_on_results, with_history
from tournaments.models.loading import load_crosstable
from tournaments.rules import fide_mode as rules
from tournaments.rules.crosstable import Crosstable, Departure, Outcome
from tournaments.rules.pairing.paired_on import as_it_was, snapshots
from tournaments.rules.tiebreaks.codes import choose

ABOUT_PAIRINGS = {rules.IMPORTED.code, rules.BY_HAND.code, rules.PAIRINGS_CHANGED.code}


class Finding(NamedTuple):
    rule: rules.FideRule
    reasons: Sequence[Message]
    departures: Sequence[Departure]


class History(NamedTuple):
    known: list[Departure]  # from the file, and from the stored version
    found: list[Finding]

    @property
    def departures(self) -> list[Departure]:
        return [*self.known, *(each for finding in self.found for each in finding.departures)]


class Predecessor(NamedTuple):
    tournament: Tournament
    paired_here: bool  # it, or an earlier version that it replaced


def predecessor(versions: Sequence[StoredVersion], user: User | None, replace: bool) -> Predecessor | None:
    """The one that is replaced, or else the latest deleted one with a record, which deleting must not clear."""
    own = [version.tournament for version in versions if may_replace(user, version.tournament)]
    paired_here = any(map(_was_paired_here, own))
    live = [each for each in own if replace and not each.deleted_at]
    found = live or [each for each in own if each.deleted_at and (paired_here or _was_changed_here(each))]
    return Predecessor(found[0], paired_here) if found else None


def check_import(
    table: Crosstable, settings: Mapping[str, Any], former: Predecessor | None, confirmed: Confirmed
) -> History:
    """Asks about what it finds. This pairs every round again, so it comes before the lock is taken."""
    new, known = Tournament(**settings), list(table.departures)
    found: list[Finding] = []
    old = former.tournament if former else None
    held = old is not None and old.in_fide_mode and old.progress.round > 0
    if old and (held or old.left_fide_mode):
        stored = with_history(old, load_crosstable(old))
        earlier = _renumbered_departures(stored, table)
        known = earlier + list((Counter(known) - Counter(earlier)).elements())
    if any(each.rule == rules.LEFT.code for each in known):
        return History(known, [])
    if not (held or new.in_fide_mode):
        return History([], [])
    if former and held:
        found += _changes(former, stored, new, table)
    if new.in_fide_mode and (fault := rules.scoring_fault(table.scoring, table.format)):
        found.append(_leaving(table, fault))
    if leaving := [finding for finding in found if finding.rule is rules.LEFT]:
        found = leaving[:1]
    elif faults := imported_faults(table.competitors):
        noted = {each.round for each in known if each.rule in ABOUT_PAIRINGS}
        departures = [Departure(rules.IMPORTED.code, number) for number in faults if number not in noted]
        found.append(Finding(rules.IMPORTED, [fault for each in faults.values() for fault in each], departures))
    for finding in found:
        warn(old if old and held else new, confirmed, finding.rule, *finding.reasons)
    return History(known, found)


def store_history(tournament: Tournament, user: User | None, table: Crosstable, history: History) -> None:
    table = table.competitors
    ids = dict(zip(table.players, tournament.competitors.order_by("number").values_list("id", flat=True), strict=True))
    _store_snapshots(tournament, table, ids)
    LogLine.objects.bulk_create(
        LogLine(
            tournament=tournament,
            user=user,
            action=rules.RULES[rule].heading.template,
            departure=rule,
            round_number=number or None,
            board=board or None,
            before=before,
            after=after,
            public=rule != rules.IMPORTED.code,
            **dict(zip(("entry_id", "opponent_id"), (ids[each] for each in numbers), strict=False)),
        )
        for rule, number, board, numbers, before, after in history.departures
    )
    if any(each.rule == rules.LEFT.code for each in history.departures):
        tournament.left_fide_mode = True
        tournament.save(update_fields=["left_fide_mode"])
    for rule, reasons, _departures in history.found:
        tournament.notices.append(Message("%(heading)s.", heading=rule.heading))
        tournament.notices.extend(reasons)


def _store_snapshots(tournament: Tournament, table: Crosstable, ids: Mapping[int, int]) -> None:
    """A result that is corrected here must not make an imported round look wrong."""
    if not rests_on_results(table):
        return
    rounds = dict(tournament.rounds.values_list("number", "id"))
    taken = dict(zip(rounds, snapshots(table, list(rounds), ids), strict=True))
    for number, then in table.paired_on.items():
        earlier = as_it_was(table.after(number - 1), then)
        order = sorted(earlier.players, key=lambda each: then.numbers.get(each, each))
        (taken[number],) = snapshots(earlier._replace(players={n: earlier.players[n] for n in order}), [number], ids)
    rows = [(as_stored(snapshot, taken.get(number - 1)), rounds[number]) for number, snapshot in taken.items()]
    update_rows(Round, ["paired_on"], rows)


def _renumbered_departures(stored: Crosstable, table: Crosstable) -> list[Departure]:
    """With the file's numbers. What the check of an earlier file found is found anew, if it still holds."""
    number_of = {stored_key(each.name): number for number, each in table.competitors.players.items()}
    new = {number: number_of.get(stored_key(each.name), 0) for number, each in stored.competitors.players.items()}
    return [
        each._replace(numbers=tuple(new[number] for number in each.numbers if new[number]))
        for each in stored.departures
        if each.rule != rules.IMPORTED.code
    ]


def _changes(former: Predecessor, stored: Crosstable, new: Tournament, table: Crosstable) -> Iterator[Finding]:
    """A file must not be a way to do unnoticed what FIDE mode notes or forbids."""
    old = former.tournament
    if not new.in_fide_mode:
        yield _leaving(table, rules.OFF_THE_LIST)
    if rounds := _rounds_changed(stored, table):
        cause = Counted(
            "The file changes games of round %(rounds)s.",
            "The file changes games of these rounds: %(rounds)s.",
            count=len(rounds),
            rounds=rounds,
        )
        if is_closed(old, rounds[0]):
            yield _leaving(table, cause, rules.TOO_OLD)
        yield Finding(rules.REPLACED, [cause], [Departure(rules.REPLACED.code, number) for number in rounds])
    if not former.paired_here:
        return  # Its settings were what an earlier file gave, or what had to be guessed from it.
    if new.format.label != old.format.label:
        yield _leaving(table, Message("The file has another system."))
    if len(table.competitors.separations) > len(stored.competitors.separations):
        yield _leaving(table, rules.KEPT_APART_LATE)
    for rule, worded in (
        (rules.ROUNDS, _rounds_text),
        (rules.SCORING, scoring_text),
        (rules.TIEBREAKS, _tiebreaks_text),
    ):
        if (before := worded(old)) != (after := worded(new)):
            with translation.override(None):
                departure = Departure(rule.code, stored.rounds_paired, before=str(before), after=str(after))
            yield Finding(rule, [Message("From %(before)s to %(after)s.", before=before, after=after)], [departure])


def _rounds_changed(stored: Crosstable, table: Crosstable) -> tuple[int, ...]:
    """Those with a game that the file lacks or gives another result. A corrected name changes no game."""
    names, games = {stored_key(player.name) for player in table.players.values()}, games_by_name(table)
    paired = {game[:3] for game in games}
    changed = {
        number
        for number, white, black, outcome in games_by_name(stored) - games
        if {white, black} <= names and not (outcome == Outcome.PENDING and (number, white, black) in paired)
    }
    return tuple(sorted(changed))


def _leaving(table: Crosstable, *reasons: Message) -> Finding:
    return Finding(rules.LEFT, reasons, [Departure(rules.LEFT.code, table.rounds_paired)])


def _was_paired_here(tournament: Tournament) -> bool:
    return any(tournament.rounds.values_list("basis", flat=True))


def _was_changed_here(tournament: Tournament) -> bool:
    """IMPORTED and LEFT do not count: a faulty file causes them by itself, and a corrected one starts afresh."""
    return tournament.log.exclude(departure__in=("", rules.IMPORTED.code, rules.LEFT.code)).exists()


def _rounds_text(tournament: Tournament) -> str:
    return str(tournament.rounds_planned)


def _tiebreaks_text(tournament: Tournament) -> str:
    return ", ".join(tiebreak.code for tiebreak in choose(tournament.tiebreaks, tournament.structure))
