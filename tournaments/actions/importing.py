"""Storing a tournament that was read from a file."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from players.actions.matching import store_players
from players.actions.publicity import review_publicity
from players.models import Player, person_fields
from players.rules.people import PersonDetails
from players.shared.bulk import create_all
from players.shared.messages import Message
from ratings.rules.time_control import Speed, suggest_speed
from tournaments.actions.addresses import save_new
from tournaments.actions.change import log
from tournaments.actions.rating import recalculate_ratings, set_start_ratings
from tournaments.actions.teams.importing import store_teams
from tournaments.models import Adjustment, ByeRequest, Entry, KeepApart, Round, RoundTime, Seat, Tournament
from tournaments.models.games import NewGame, NewMatch, store_byes, store_matches
from tournaments.models.round import RULING_LENGTH
from tournaments.rules import crosstable
from tournaments.rules.boards import boards_by_round
from tournaments.rules.crosstable import Colour, Crosstable, Outcome, Scoring, Turn
from tournaments.rules.pairing.acceleration import allows_baku, virtual_points
from tournaments.rules.pairing.initial_colour import initial_colour
from tournaments.rules.recorded_result import RecordedResult
from tournaments.rules.seeding import TRF_METHODS, Seeding
from tournaments.rules.teams.projection import competitors_of
from tournaments.rules.tiebreaks.codes import usable


def describe(table: Crosstable) -> list[PersonDetails]:
    """The players for the registry to match, each with the pairing number as `line`."""
    shared = [field for field in PersonDetails._fields if field != "line"]
    return [PersonDetails(**{field: getattr(p, field) for field in shared}, line=n) for n, p in table.players.items()]


class Prepared(NamedTuple):
    """What can be worked out before the database is locked. Rounds and players are given by number, not yet by id."""

    table: Crosstable
    settings: dict[str, Any]
    people: list[PersonDetails]
    entries: list[Entry]
    matches: list[NewMatch]
    byes: list[tuple[int, int, Outcome]]


def prepare(table: Crosstable) -> Prepared:
    matches, byes = [], []
    for index, boards in enumerate(() if table.teams else boards_by_round(table)):
        for number, player in table.players.items():
            turn = player.turns[index]
            if not turn.opponent:
                byes.append((index + 1, number, turn.outcome))
            elif turn.colour is Colour.WHITE:
                sides = turn.each_game, table.players[turn.opponent].turns[index].each_game
                match = NewMatch(index + 1, boards[number], number, turn.opponent, list(map(_new_game, *sides)))
                if ruling := sides[0][0].ruling or sides[1][0].ruling:
                    winner = Seat.Side.FIRST if sides[0][0].ruling else Seat.Side.SECOND
                    match = match._replace(named_winner=winner.value, ruling=ruling[:RULING_LENGTH])
                matches.append(match)
    people = describe(table)
    entries = [_new_entry(table, person, number) for number, person in enumerate(people, 1)]
    return Prepared(table, settings_from(table), people, entries, sorted(matches), byes)


@transaction.atomic
def store_prepared(
    prepared: Prepared, user: User | None, chosen: Sequence[Player | None] | None, **settings: Any
) -> Tournament:
    """Stores players, rounds and ratings, all or nothing. `settings` are fields of Tournament, and overrule the table.

    `chosen` has each player's record in the registry, or None for a new one. Without it, only sure matches count.
    """
    tournament = Tournament(**{"owner": user, **prepared.settings, **settings})
    tournament.end_date = max(tournament.end_date, tournament.start_date)
    if tournament.slug:
        tournament.save()
    else:
        save_new(tournament)
    ids = _store_entries(tournament, prepared, user, chosen)
    competitors = competitors_of(prepared.table)
    if competitors.of_teams:
        left = {number: _withdrawal(team, competitors) for number, team in competitors.players.items()}
        ids = store_teams(tournament, prepared.table, ids, left)
    else:
        _store_rounds(tournament, prepared, ids)
        _store_adjustments(competitors, ids)
    _store_arrangements(tournament, competitors, ids)
    log(tournament, user, Message("Imported the tournament"))
    recalculate_ratings(tournament)
    review_publicity(tournament.entries.values_list("player", flat=True))
    return tournament


def settings_from(table: Crosstable) -> dict[str, Any]:
    details, scoring, table = table.details, table.scoring, competitors_of(table)
    start = details.start or details.end or date.today()
    seeding = TRF_METHODS.get(details.seeding_method)
    swiss_begun = table.engine.by_scoregroups and table.rounds_paired
    accelerations = {player.virtual_points for player in table.players.values()} - {()}
    return {
        "name": details.name[:120] or "Imported tournament",
        "place": details.place[:120],
        "federation": details.federation,
        "start_date": start,
        "end_date": details.end or max([start, *filter(None, details.round_dates)]),
        "chief_arbiter": details.chief_arbiter[:120],
        "deputies": "\n".join(details.deputies),
        "system": table.format.code,
        "format_options": dict(table.format.options),
        "rounds_planned": table.rounds,
        "initial_colour": initial_colour(table).value if table.initial_colour or swiss_begun else "",
        "numbering": "given",
        "accelerated": allows_baku(table.round_scoring)
        and accelerations == {virtual_points(table.rounds, table.round_scoring)},
        "scoring_points": {
            name: value for name, value in scoring._asdict().items() if value != getattr(Scoring(), name)
        },
        "speed": (suggest_speed(details.time_control) or Speed.STANDARD).value,
        "time_control": details.time_control[:120],
        "rated_on": "fide",
        "tiebreaks": list(usable(table.tiebreaks, table.structure)),
        "unrated_rating": table.unrated_rating,
        "unrated_left_out": table.unrated_left_out,
        "chess960": details.start_positions is not None,
        "start_positions": list(details.start_positions or ()),
        "fide_rules_off": list(details.fide_rules_off),
        "national_list": details.national_list,
        "seed_lists": list(seeding.lists) if seeding else [],
        "seed_by": (seeding or Seeding()).by.value,
    }


def _store_entries(
    tournament: Tournament, prepared: Prepared, user: User | None, chosen: Sequence[Player | None] | None
) -> dict[int, int]:
    """Returns the entries' ids by pairing number."""
    table, entries = prepared.table, prepared.entries
    records = store_players(prepared.people, user, chosen)
    players = list(table.players.values())
    for entry, record in zip(entries, records, strict=True):
        entry.tournament_id, entry.player_id = tournament.pk, record.pk
        # What never changes, and decides K or a prize, may come from the registry if the file lacks it.
        for field in ("sex", "birth_year", "fide_id"):
            setattr(entry, field, getattr(entry, field) or getattr(record, field))
    typed = {record.pk: player.rating for player, record in zip(players, records, strict=True)}
    undated = not (table.details.start or table.details.end) and tournament.start_date == date.today()
    set_start_ratings(tournament, entries, typed, imported=True, undated=undated)
    for player, entry in zip(players, entries, strict=True):
        if entry.k and player.k not in (0, entry.k):
            entry.k, entry.k_typed = player.k, True
    create_all(entries)
    return {player.number: entry.pk for player, entry in zip(players, entries, strict=True)}


def _new_entry(table: Crosstable, person: PersonDetails, number: int) -> Entry:
    """Entries are numbered from 1, whatever gaps the file leaves."""
    player = table.players[person.line]
    return Entry(
        **person_fields(person),
        birth_date=person.birth_date,
        number=number,
        withdrawn_from=_withdrawal(player, table),
        struck_out=player.struck_out,
        expelled=player.expelled,
        no_half_point_byes=player.no_half_point_byes,
        typed_tiebreak=player.typed_tiebreak,
        national_id=player.national_id,
        national_rating=player.national_rating,
        national_typed=bool(player.national_rating),
        virtual_points=list(player.virtual_points) or None,
        play_off=player.play_off,
        play_off_on_points=player.play_off_on_points,
    )


def _withdrawal(player: crosstable.Player, table: Crosstable) -> int | None:
    """As Arpad has noted it, or else the first of the absences that last to the end of a running tournament."""
    if player.withdrawn_from and not any(turn.played for turn in player.turns[player.withdrawn_from - 1 :]):
        return player.withdrawn_from
    ahead, first = dict(player.byes_ahead), table.rounds + 1
    while ahead.get(first - 1) is Outcome.ZERO_BYE:
        first -= 1
    paired = table.of_teams or not table.teams
    return first if player.expelled or (paired and table.rounds_paired and first <= table.rounds) else None


def _store_rounds(tournament: Tournament, prepared: Prepared, ids: dict[int, int]) -> None:
    numbers = range(1, prepared.table.rounds_paired + 1)
    rounds = Round.objects.bulk_create(Round(tournament=tournament, number=n, published=True) for n in numbers)
    round_ids = {round_.number: round_.pk for round_ in rounds}
    store_matches(
        [
            match._replace(round=round_ids[match.round], first=ids[match.first], second=ids[match.second])
            for match in prepared.matches
        ]
    )
    store_byes((round_ids[n], ids[number], bye) for n, number, bye in prepared.byes)


def _new_game(first: Turn, second: Turn) -> NewGame:
    if first.colour is Colour.WHITE:
        return NewGame(Colour.WHITE, RecordedResult.from_turns(first, second), stage=first.stage)
    return NewGame(Colour.BLACK, RecordedResult.from_turns(second, first), stage=first.stage)


def _store_adjustments(table: Crosstable, ids: dict[int, int]) -> None:
    Adjustment.objects.bulk_create(
        Adjustment(entry_id=ids[number], round_number=round_number, points=points)
        for number, player in table.players.items()
        for round_number, points in player.adjustments
    )


def _store_arrangements(tournament: Tournament, table: Crosstable, ids: dict[int, int]) -> None:
    ByeRequest.objects.bulk_create(
        ByeRequest(entry_id=ids[number], round_number=round_number, outcome=bye)
        for number, player in table.players.items()
        for left in [_withdrawal(player, table) or table.rounds + 1]
        for round_number, bye in player.byes_ahead
        if round_number < left
    )
    RoundTime.objects.bulk_create(
        RoundTime(tournament=tournament, number=number, day=day)
        for number, day in enumerate(table.details.round_dates[: table.rounds], 1)
        if day
    )
    rules = KeepApart.objects.bulk_create(
        KeepApart(tournament=tournament, first_round=group.first_round, last_round=group.last_round)
        for group in table.separations
    )
    member: Any = KeepApart.entries.through
    member.objects.bulk_create(
        member(keepapart_id=rule.pk, entry_id=ids[number])
        for rule, group in zip(rules, table.separations, strict=True)
        for number in group.numbers
    )
