"""Entering players, early or late, and removing them."""

from collections.abc import Iterable, Sequence

from django.contrib.auth.models import User
from django.db.models import Q

from players.actions.matching import match_players, store_players
from players.actions.publicity import review_publicity
from players.models import Player, person_fields
from players.rules.people import People, PersonDetails, are_namesakes, share_an_id
from players.shared.messages import Counted, Message
from players.shared.refusals import BadFile, Refused
from ratings.models import current_ratings, list_code
from ratings.models.member import PublicMember
from ratings.rules.rows import Kind
from tournaments.actions.byes import check_not_barred, unseat
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.entry_details import check_person, current
from tournaments.actions.fees import payment_forgotten
from tournaments.actions.fide_mode import warn
from tournaments.actions.limits import ask_about_limits
from tournaments.actions.numbering import renumber
from tournaments.actions.rating import recalculate_ratings, set_start_ratings
from tournaments.actions.side_effects import also_in_other_sections, byes_cancelled, games_dissolved
from tournaments.models import Entry, Game, Seat, SignUp, Tournament
from tournaments.rules.crosstable import MAX_PLAYERS, REQUESTED_BYES, Outcome
from tournaments.rules.fide_mode import SECOND_HALF_BYE


def add_entries(
    tournament: Tournament,
    user: User | None,
    people: Sequence[PersonDetails],
    chosen: Sequence[Player | None] | None = None,
    missed: Outcome = Outcome.ZERO_BYE,
    confirmed: Confirmed = False,
    *,
    at_the_desk: bool = False,
) -> list[Entry]:
    """Enters everyone or no one.

    `chosen` holds each person's registry record, or None for a new one; without it only sure matches count. `missed` is
    what a late entry gets for each round already published. Someone added `at_the_desk` during the check-in is present.
    """
    if not people:
        raise Refused(Message("There is nobody to add."))
    people = [check_person(person) for person in people]
    with changing(tournament):
        check_room(tournament, len(people))
        if chosen is None:
            chosen = [match.sure_player for match in match_players(people, user)]
        people = _without_doubles(tournament, people, chosen, confirmed)
        players = store_players(people, user, chosen)
        pairs = list(zip(people, players, strict=True))
        entries = [Entry(tournament=tournament, player=player, **_details(person, player)) for person, player in pairs]
        kept = kept_ratings(tournament, chosen)
        typed = {player.pk: person.rating for person, player in pairs if person.rating and player.pk not in kept}
        set_start_ratings(tournament, entries, typed)
        present = at_the_desk and _check_in_is_under_way(tournament)
        for entry, person in zip(entries, people, strict=True):
            entry.checked_in = present
            if person.k and entry.rating_typed:
                entry.k, entry.k_typed = person.k, True
        ask_about_other_sections(tournament, entries, confirmed)
        ask_about_limits(tournament, entries, confirmed)
        ask_about_missed_rounds(tournament, missed, confirmed)
        Entry.objects.bulk_create(entries)
        take_in(tournament, entries, missed)
        if len(entries) == 1:
            log(tournament, user, Message("Added a player"), entry=entries[0])
        else:
            log(tournament, user, Message("Added players"), after=len(entries))
    return entries


def _check_in_is_under_way(tournament: Tournament) -> bool:
    return not tournament.progress.round and tournament.entries.filter(checked_in=True).exists()


def ask_about_other_sections(tournament: Tournament, entries: Sequence[Entry], confirmed: Confirmed) -> None:
    if reasons := also_in_other_sections(tournament, entries):
        question = Counted(
            "Enter this player in two sections?", "Enter these players in two sections?", count=len(reasons)
        )
        ask_first(confirmed, question, *reasons, button=Message("Enter in both sections"))


def kept_ratings(tournament: Tournament, players: Iterable[Player | None]) -> dict[int, int]:
    """By player id, the ratings on the site's own list. An entry list's figure is older, and does not replace them."""
    if tournament.rated_on != "own":
        return {}
    return current_ratings([player.pk for player in players if player], list_code("own", tournament.speed))


def remove_entry(tournament: Tournament, user: User | None, entry: Entry, confirmed: Confirmed = False) -> None:
    with changing(tournament):
        entry = current(tournament, entry)
        if has_been_paired(entry):
            raise Refused(Message("%(name)s has been paired, and can only be withdrawn.", name=entry.name))
        if not entry.no_show and not tournament.for_teams:
            check_field_open(tournament)
        forgotten = _is_unused_otherwise(entry)
        reasons = games_dissolved(tournament, [entry.pk]) + byes_cancelled(entry.bye_requests.all())
        reasons += payment_forgotten(tournament, entry)
        if SignUp.objects.filter(entry=entry).exists():
            reasons.append(Message("Their sign-up is deleted, with its contact details."))
        if forgotten:
            reasons.append(Message("Their record in the registry is deleted, since nothing else uses it."))
        button = Message("Remove the player")
        ask_first(confirmed, Message("Remove %(name)s from this tournament?", name=entry.name), *reasons, button=button)
        unseat(tournament, [entry.pk])
        entry.seats.all().delete()
        log(tournament, user, Message("Removed a player"), entry=entry)
        entry.delete()
        renumber(tournament)
        recalculate_ratings(tournament)
        review_publicity([entry.record_id])
        if forgotten:
            entry.player.delete()


def _is_unused_otherwise(entry: Entry) -> bool:
    """A name entered by mistake must not stay in the registry. A record that someone has worked on stays."""
    player = entry.player
    by_hand = player.ledger_rows.filter(Q(by__isnull=False) | Q(kind=Kind.CASUAL), event=None)
    uses = player.entries.exclude(pk=entry.pk), player.former_ids, by_hand, PublicMember.objects.filter(player=player)
    return not any(use.exists() for use in uses)


def has_been_paired(entry: Entry) -> bool:
    if Game.objects.of(entry).filter(round__published=True).exists():
        return True
    seats = entry.seats.filter(round__published=True)
    return seats.filter(Q(match__isnull=False) | Q(bye=Outcome.PAIRING_BYE)).exists()


def ask_about_missed_rounds(tournament: Tournament, missed: Outcome, confirmed: Confirmed) -> None:
    if tournament.in_fide_mode and missed is Outcome.HALF_BYE and tournament.progress.round > 1:
        warn(tournament, confirmed, SECOND_HALF_BYE, Message("Each round that was missed becomes a half-point bye."))


def take_in(tournament: Tournament, entries: Sequence[Entry], missed: Outcome) -> None:
    """Gives saved newcomers their numbers, and a bye for every round that they missed."""
    rounds = list(tournament.rounds.filter(published=True))
    if missed not in REQUESTED_BYES:
        raise Refused(Message("A missed round is worth nothing or half a point."))
    if missed is Outcome.HALF_BYE and tournament.bye_limit is not None and len(rounds) > tournament.bye_limit:
        raise Refused(
            Message(
                "The limit on requested byes is %(limit)d. Enter with zero points, then change single rounds.",
                limit=tournament.bye_limit,
            )
        )
    for entry in entries if rounds else ():
        check_not_barred(tournament, entry, missed)
    ids = [entry.pk for entry in entries]
    Seat.objects.filter(round__in=rounds, entry__in=ids).delete()
    paired = [entry.pk for entry in entries if entry.is_team or not tournament.for_teams]
    Seat.objects.bulk_create(Seat(round=round_, entry_id=pk, bye=missed) for round_ in rounds for pk in paired)
    renumber(tournament, arrived=ids)
    review_publicity(entry.record_id for entry in entries if not entry.is_team)
    numbers = dict(Entry.with_teams.filter(tournament=tournament).values_list("id", "number"))
    for entry in entries:
        entry.number = numbers[entry.pk]
    if rounds:
        recalculate_ratings(tournament)


def check_room(tournament: Tournament, arriving: int) -> None:
    if not tournament.for_teams:  # A roster can grow at any time.
        check_field_open(tournament)
    if tournament.progress.finished:
        raise Refused(Message("The tournament is over. To play on, first raise its number of rounds in the settings."))
    if tournament.progress.players + arriving > MAX_PLAYERS:
        raise Refused(Message("A tournament can hold at most 9,999 players."))


def check_field_open(tournament: Tournament) -> None:
    if tournament.structure.fixed_field and tournament.rounds.exists():
        raise Refused(
            Message("This format’s pairings all follow from its field. To change it, first take back its rounds.")
            if tournament.progress.round
            else Message("This format’s pairings all follow from its field. To change it, first discard the draft.")
        )


def _details(person: PersonDetails, player: Player) -> dict[str, object]:
    """The registry's name, with whatever else was said this time."""
    stated = {field: value for field, value in person_fields(person).items() if value}
    own = {"name": player.name, "fide_id": person.fide_id or None, "birth_date": person.birth_date}
    return player.person_fields() | stated | own


def entrants(tournament: Tournament) -> dict[int, PersonDetails]:
    """What each entry says, by the player's id."""
    fields = ("name", "rating", "title", "sex", "federation", "club", "fide_id", "birth_year", "birth_date")
    return {
        player: PersonDetails(*texts, fide_id or 0, year or 0, day)  # type: ignore[call-arg]
        for player, *texts, fide_id, year, day in tournament.entries.values_list("player", *fields)
    }


def _without_doubles(
    tournament: Tournament, people: Sequence[PersonDetails], chosen: Sequence[Player | None], confirmed: Confirmed
) -> list[PersonDetails]:
    """A record is entered once, and so is a FIDE ID. Someone with another's name or ID needs the user's word."""
    entered = entrants(tournament)
    others = list(entered.values())
    index, records, questions = People(dict(enumerate(others))), set[int](), []
    for person, player in zip(people, chosen, strict=True):
        if player:
            if player.pk in entered:
                raise BadFile(already_entered(tournament.entries.get(player=player)), person.line)
            if player.pk in records:
                raise BadFile(Message("%(name)s is in the list twice.", name=player.name), person.line)
            records.add(player.pk)
            person = person._replace(fide_id=person.fide_id or player.fide_id or 0)
        alike = [others[at] for at in index.like(person)]
        if holder := next((other for other in alike if share_an_id(person, other)), None):
            questions.append(id_is_taken(person, holder))
            person = person._replace(fide_id=0)
        elif any(are_namesakes(person, other) for other in alike):
            questions.append(Message("Another %(name)s is already entered, or is in this list.", name=person.name))
        index.add(len(others), person)
        others.append(person)
    if questions:
        question = Counted("Is this a different person?", "Are these different people?", count=len(questions))
        button = Counted("Add as a new player", "Add as new players", count=len(questions))
        ask_first(confirmed, question, *questions, button=button)
    return others[len(entered) :]


def already_entered(entry: Entry) -> Message:
    if entry.no_show:
        return Message("%(name)s was left out at check-in, and can be admitted there.", name=entry.name)
    return Message("%(name)s is already entered.", name=entry.name)


def id_is_taken(person: PersonDetails, holder: PersonDetails) -> Message:
    return Message(
        "%(holder)s has the FIDE ID %(id)s, so %(name)s is entered without it.",
        holder=holder.name,
        id=person.fide_id,
        name=person.name,
    )
