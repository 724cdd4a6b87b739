"""Reads one round's seats as a seating, and as games with their verdicts."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.models.round import Round, Seat
from tournaments.models.tournament import Tournament
from tournaments.rules.crosstable import Colour, Outcome, Result
from tournaments.rules.seating import Pair, Seating
from tournaments.rules.verdict import Verdict


class StoredGame(NamedTuple):
    pair: Pair  # entries' ids
    verdict: Verdict


def games_of(seats: QuerySet[Seat]) -> dict[int, StoredGame]:
    """The games among one round's seats, by board."""
    rows = seats.filter(board__isnull=False).order_by("board", "-colour")
    chairs = list(rows.values_list("board", "entry", "outcome", "rated", "rated_as"))
    return {
        white[0] or 0: StoredGame(
            (white[1], black[1]),
            Verdict(Result(white[2] + black[2]), white[3], Result(white[4] + black[4]) if white[4] else None),
        )
        for white, black in zip(chairs[::2], chairs[1::2], strict=True)
    }


def seating_of(round_: Round) -> Seating:
    boards, byes = {}, {}
    rows = round_.seats.exclude(colour=Colour.BLACK).order_by("board", "entry_id")
    for board, entry, opponent, outcome in rows.values_list("board", "entry", "opponent", "outcome"):
        if board:
            boards[board] = (entry, opponent)
        else:
            byes[entry] = Outcome(outcome)
    return Seating(boards, byes)


def store_seating(round_: Round, old: Seating, new: Seating) -> None:
    """Writes the seats that differ. The games among them start without a result."""
    before, after = set(_places(old)), set(_places(new))
    round_.seats.filter(entry__in=[place[0] for place in before - after]).delete()
    Seat.objects.bulk_create(
        Seat(round=round_, entry_id=entry, opponent_id=opponent, board=board, colour=colour, outcome=outcome)
        for entry, opponent, board, colour, outcome in after - before
    )


def _places(seating: Seating) -> Iterable[tuple[int, int | None, int | None, str, Outcome]]:
    for board, (white, black) in seating.boards.items():
        yield white, black, board, Colour.WHITE, Outcome.PENDING
        yield black, white, board, Colour.BLACK, Outcome.PENDING
    for entry, bye in seating.byes.items():
        yield entry, None, None, "", bye


def verdict_text(verdict: Verdict) -> str:
    text = verdict.result.label or _("no result")
    if verdict.rated_as:
        return _("%(result)s, rated as %(other)s") % {"result": text, "other": verdict.rated_as.label}
    return text if verdict.rated else _("%(result)s, not rated") % {"result": text}


def undecided_forfeits(tournament: Tournament, number: int) -> QuerySet[Seat]:
    """Those who lost the latest round by forfeit, and of whom the arbiter has not yet said whether they stay in."""
    latest = round_to_enter(tournament) - 1 if tournament.structure.fixed_schedule else tournament.progress.round
    if not latest <= number < tournament.rounds_planned:
        return Seat.objects.none()
    lost = Seat.objects.filter(round__tournament=tournament, round__number=number, outcome=Outcome.FORFEIT_LOSS)
    undecided = lost.filter(stays_in=False).exclude(entry__withdrawn_from__lte=number + 1)
    return undecided.select_related("entry").order_by("board", "-colour")


def is_earlier(tournament: Tournament, number: int) -> bool:
    """Whether play has moved on from this round. In a round robin, later rounds may just be published ahead."""
    open_seats = Seat.objects.filter(round__tournament=tournament, round__number=number, outcome=Outcome.PENDING)
    if tournament.structure.fixed_schedule and open_seats.exists():
        return False
    return tournament.rounds.filter(published=True, number__gt=number).exists()


def round_to_enter(tournament: Tournament) -> int:
    """The published round whose results are due. A round robin's rounds may be published well ahead."""
    progress = tournament.progress
    if progress.missing_now and not tournament.structure.fixed_schedule:
        return progress.round
    return min(progress.missing, default=progress.round)
