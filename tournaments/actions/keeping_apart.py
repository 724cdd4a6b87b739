"""Players who must not meet. A rule holds from the next pairing on."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.change import changing, log
from tournaments.actions.fide_mode import forbid
from tournaments.models import Entry, KeepApart, Tournament
from tournaments.rules.crosstable import MAX_ROUNDS
from tournaments.rules.fide_mode import KEPT_APART_LATE


def keep_apart(
    tournament: Tournament,
    user: User | None,
    kind: str,
    entries: Sequence[Entry] = (),
    first_round: int = 1,
    last_round: int = MAX_ROUNDS,
) -> KeepApart:
    with changing(tournament):
        if not tournament.structure.takes_requests:
            raise Refused(Message("In this format the draw settles who meets whom."))
        if tournament.progress.round:
            forbid(tournament, KEPT_APART_LATE)
        # Rounds already played were paired without the rule, and a check of them must not apply it.
        at_once = first_round <= tournament.progress.round + 1
        first_round = max(first_round, tournament.progress.round + 1)
        if not first_round <= min(last_round, tournament.rounds_planned) or last_round > MAX_ROUNDS:
            raise Refused(Message("None of those rounds is still to be paired."))
        chosen = list(tournament.competitors.filter(pk__in=[entry.pk for entry in entries]))
        if kind not in KeepApart.Kind.values or (kind == KeepApart.Kind.PLAYERS and len(chosen) < 2):
            raise Refused(
                Message("Tick at least two teams.") if tournament.for_teams else Message("Tick at least two players.")
            )
        rule = tournament.kept_apart.create(
            kind=kind, first_round=first_round, last_round=last_round, began_at_once=at_once
        )
        if kind == KeepApart.Kind.PLAYERS:
            rule.entries.set(chosen)
        log(
            tournament,
            user,
            Message("Kept teams apart") if tournament.for_teams else Message("Kept players apart"),
            round_number=first_round,
            after=KeepApart.Kind(rule.kind).label,
        )
    return rule


def lift_rule(tournament: Tournament, user: User | None, rule_id: int) -> None:
    """A rule that has already shaped a round stays on record for that round."""
    with changing(tournament):
        played = tournament.progress.round
        for rule in tournament.kept_apart.filter(pk=rule_id, last_round__gt=played):
            if played:
                forbid(tournament, KEPT_APART_LATE)
            log(
                tournament,
                user,
                Message("Let teams meet again") if tournament.for_teams else Message("Let players meet again"),
                round_number=played + 1,
                before=KeepApart.Kind(rule.kind).label,
            )
            if rule.first_round > played:
                rule.delete()
            else:
                rule.last_round, rule.lifted = played, True
                rule.save(update_fields=["last_round", "lifted"])


def rewind_rules(tournament: Tournament, number: int) -> None:
    """This round was taken back, so the rules that were made or lifted since it was paired now apply to it."""
    tournament.kept_apart.filter(began_at_once=True, first_round__gt=number).update(first_round=number)
    lifted = tournament.kept_apart.filter(lifted=True, last_round__gte=number)
    lifted.filter(first_round__gte=number).delete()
    lifted.update(last_round=number - 1)
