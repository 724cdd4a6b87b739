"""Correcting what an entry says, and what the arbiter decides about one player."""

from collections.abc import Collection, Iterable, Mapping
from copy import copy
from typing import Any

from django.contrib.auth.models import User

from players.actions.records import edit_player
from players.formats import facts
from players.models import person_fields
from players.models.player import PERSON_FIELDS
from players.rules.names import tidy
from players.rules.people import PersonDetails, with_sex_of_title
from players.shared.messages import Message, some_names
from players.shared.refusals import BadFile, Refused
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.drafts import Draft
from tournaments.actions.fide_mode import check_changeable
from tournaments.actions.numbering import move_to_number, renumber
from tournaments.actions.rating import recalculate_ratings, review_k, set_start_ratings
from tournaments.actions.side_effects import ratings_changed, still_playing
from tournaments.models import Adjustment, Entry, Tournament
from tournaments.models.log import details
from tournaments.rules.crosstable import MAX_PLAYERS, POINT, Points

MAX_ADJUSTMENT: Points = 99 * POINT


def current(tournament: Tournament, entry: Entry) -> Entry:
    """The entry as it is now that the tournament is locked."""
    found = Entry.with_teams.filter(tournament=tournament, pk=entry.pk).first()
    if found is None:
        raise Refused(Message("%(name)s is no longer in this tournament.", name=entry.name))
    return found


def current_competitor(tournament: Tournament, entry: Entry) -> Entry:
    """As `current`, for what concerns only those who are paired."""
    if tournament.for_teams and not entry.is_team:
        raise Refused(
            Message(
                "In a team event this applies to teams. For %(name)s, change the roster or a line-up.", name=entry.name
            )
        )
    return current(tournament, entry)


def check_person(person: PersonDetails) -> PersonDetails:
    """The description tidied, if it can be true."""
    name = tidy(person.name)
    try:
        person = person._replace(
            name=facts.read_name(name),
            club=facts.read_text(tidy(person.club)),
            rating=facts.read_rating(str(person.rating)),
            k=facts.read_k(str(person.k)),
            title=facts.read_title(person.title),
            federation=facts.read_federation(person.federation),
            birth_year=facts.check_birth_year(person.birth_year),
        )
    except facts.BadValue as error:
        raise BadFile(error.about(name) if name else error.message, person.line) from None
    return with_sex_of_title(person)


def correct_entry(
    tournament: Tournament, user: User | None, entry: Entry, confirmed: Confirmed = False, **changes: Any
) -> None:
    """Takes a Person's fields, `rating` and `k`. A rating of None goes back to the list's, as does a K of None."""
    with changing(tournament):
        correct_entries(tournament, user, {current(tournament, entry): changes}, confirmed)


def correct_entries(
    tournament: Tournament, user: User | None, changes: Mapping[Entry, Mapping[str, Any]], confirmed: Confirmed
) -> None:
    """Inside `changing`, for entries that were read there. Numbers and ratings are worked out once for all."""
    old = {entry.pk: copy(entry) for entry in changes}
    _store_corrections(tournament, user, changes)
    # Until round 1 is paired, numbers, ratings and K follow the details and the rating list as a matter of course.
    if not changes or not tournament.rounds.exists():
        return
    new = Entry.with_teams.in_bulk(old)
    reasons = [each for entry, named in changes.items() for each in _also_changed(old[entry.pk], new[entry.pk], named)]
    if reasons:
        question = Message("Correct the details of %(name)s?", name=some_names(entry.name for entry in old.values()))
        ask_first(confirmed, question, *reasons, button=Message("Save the details"))


def _also_changed(old: Entry, new: Entry, named: Collection[str]) -> list[Message]:
    reasons = [] if "rating" in named else ratings_changed({old.pk: old.rating}, [new])
    if new.k != old.k and "k" not in named:
        other_k = Message(
            "The K of %(name)s changes from %(before)d to %(after)d.", name=new.name, before=old.k, after=new.k
        )
        reasons.append(other_k)
    if new.number != old.number:
        moved = Message(
            "The pairing number of %(name)s changes from %(before)d to %(after)d, and the players between move by one.",
            name=new.name,
            before=old.number,
            after=new.number,
        )
        reasons.append(moved)
    return reasons


def _store_corrections(tournament: Tournament, user: User | None, changes: Mapping[Entry, Mapping[str, Any]]) -> None:
    watched = (*PERSON_FIELDS, "rating", "k")
    before = {entry: {field: getattr(entry, field) for field in watched} for entry in changes}
    _apply(tournament, changes)
    changed = {
        entry: [field for field in watched if getattr(entry, field) != before[entry][field]] for entry in changes
    }
    for entry, fields in changed.items():
        entry.save()
        if fields:
            old, new = details(before[entry], fields), details(vars(entry), fields)
            log(tournament, user, Message("Corrected a player's details"), entry=entry, before=old, after=new)
    for entry in (entry for entry, fields in changed.items() if "fide_id" in fields and entry.fide_id):
        if holder := tournament.entries.filter(fide_id=entry.fide_id).exclude(pk=entry.pk).first():
            raise Refused(Message("%(name)s is entered with the FIDE ID %(id)s.", name=holder.name, id=entry.fide_id))
    if moved := [entry.pk for entry, fields in changed.items() if {"name", "title", "rating"}.intersection(fields)]:
        renumber(tournament, corrected=moved)
    if any({"rating", "k", "birth_year"}.intersection(fields) for fields in changed.values()):
        recalculate_ratings(tournament)


def _apply(tournament: Tournament, changes: Mapping[Entry, Mapping[str, Any]]) -> None:
    """Changes the entries, without saving them."""
    blanks = PersonDetails("")._asdict()
    restarting, new_k, typed, typed_k = [], [], {}, {}
    for entry, fields in changes.items():
        person = check_person(entry.described()._replace(**{f: value or blanks[f] for f, value in fields.items()}))
        for field, value in person_fields(person).items():
            setattr(entry, field, value)
        entry.birth_date = fields.get("birth_date", entry.birth_date)
        entry.k_typed &= "k" not in fields
        if "rating" in fields:
            restarting.append(entry)
            if fields["rating"] is not None:
                typed[entry.record_id] = person.rating
        elif not person.k and fields.keys() & {"k", "birth_year"}:
            new_k.append(entry)
        if person.k:
            typed_k[entry] = person.k
    if restarting:
        set_start_ratings(tournament, restarting, typed, corrected=True)
    if new_k:
        review_k(tournament, new_k)
    for entry, k in typed_k.items():
        entry.k, entry.k_typed = k, True


def correct_registry(user: User, entry: Entry, fields: Iterable[str]) -> None:
    """Copies these fields from the entry to the player's record, if the user may change that."""
    entry.refresh_from_db()
    corrected, record = entry.described()._replace(birth_date=entry.birth_date), entry.player.described_for(user)
    if changes := {field: getattr(corrected, field) for field in fields if field in (*PERSON_FIELDS, "birth_date")}:
        if record.birth_date and record.birth_date.year != changes.get("birth_year", record.birth_date.year):
            changes.setdefault("birth_date", None)
        edit_player(user, entry.player, record._replace(**changes))


def set_number(
    tournament: Tournament, user: User | None, entry: Entry, number: int, confirmed: Confirmed = False
) -> None:
    """For lots that were drawn in the hall."""
    with changing(tournament):
        entry = current_competitor(tournament, entry)
        if tournament.rounds.exists():
            raise Refused(Message("Pairing numbers can be set by hand only until round 1 is paired."))
        if entry.no_show or not 1 <= number <= tournament.field_size:
            raise Refused(Message("The pairing numbers run from 1 to %(last)d.", last=tournament.field_size))
        holder = tournament.competitors.get(no_show=False, number=number)
        if holder == entry:
            return
        reasons = [Message("%(name)s gets number %(number)d in exchange.", name=holder.name, number=entry.number)]
        if tournament.numbering != "given":
            reasons.append(Message("From now on the numbers stand as they are, instead of going by rating or by lot."))
        button = Message("Change the number")
        ask_first(
            confirmed,
            Message("Give %(name)s number %(number)d?", name=entry.name, number=number),
            *reasons,
            button=button,
        )
        move_to_number(tournament, entry, number)
        log(tournament, user, Message("Set a pairing number"), entry=entry, before=entry.number, after=number)


def set_fixed_board(tournament: Tournament, user: User | None, entry: Entry, board: int | None) -> None:
    """It holds in the draft, if there is one, and in every later round."""
    with changing(tournament):
        entry = current_competitor(tournament, entry)
        if board is not None:
            if not 1 <= board <= (MAX_PLAYERS + 1) // 2:
                raise Refused(Message("There is no board %(board)d.", board=board))
            if holder := still_playing(tournament).filter(fixed_board=board).exclude(pk=entry.pk).first():
                raise Refused(Message("Board %(board)d is already kept for %(name)s.", board=board, name=holder.name))
        tournament.competitors.filter(pk=entry.pk).update(fixed_board=board)
        for round_ in tournament.rounds.filter(published=False):
            draft = Draft(tournament, round_)
            draft.store(draft.in_order(draft.seating))
        action = Message("Set a fixed board")
        log(tournament, user, action, entry=entry, before=entry.fixed_board or "", after=board or "")


def adjust_points(
    tournament: Tournament,
    user: User | None,
    entry: Entry,
    round_number: int,
    points: Points,
    reason: str = "",
    game_points: Points = 0,
) -> Adjustment:
    """A bonus, or a penalty if negative. It counts in the standings from that round on.

    A team's `points` are match points, and it may get `game_points` too.
    """
    with changing(tournament):
        entry = current_competitor(tournament, entry)
        if not 1 <= round_number <= tournament.progress.round:
            raise Refused(Message("Round %(number)d has not been published.", number=round_number))
        check_changeable(tournament, round_number)
        if not 0 < max(abs(points), abs(game_points)) <= MAX_ADJUSTMENT:
            raise Refused(Message("A bonus or a penalty is between 0.1 and 99 points."))
        given = {
            "round_number": round_number,
            "points": points,
            "game_points": game_points,
            "reason": tidy(reason)[:200],
        }
        if entry.adjustments.filter(**given).exists():
            raise Refused(Message("These points have been given. To give them a second time, state another reason."))
        action = Message("Gave bonus points") if (points or game_points) > 0 else Message("Gave a penalty")
        adjustment = entry.adjustments.create(**given)
        log(tournament, user, action, entry=entry, round_number=round_number, after=adjustment.amount, public=True)
        return adjustment


def cancel_adjustment(tournament: Tournament, user: User | None, adjustment_id: int) -> None:
    with changing(tournament):
        for adjustment in Adjustment.objects.filter(pk=adjustment_id, entry__tournament=tournament):
            check_changeable(tournament, adjustment.round_number)
            adjustment.delete()
            log(
                tournament,
                user,
                Message("Cancelled a bonus or penalty"),
                entry_id=adjustment.entry_id,
                round_number=adjustment.round_number,
                before=adjustment.amount,
                public=True,
            )
