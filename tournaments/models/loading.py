"""Turns a stored tournament into the Crosstable that the rules take."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet

from players.shared.plain_sql import fetch
from tournaments.models.entry import Adjustment, ByeRequest, Entry, KeepApart
from tournaments.models.games import last_round_begun
from tournaments.models.revisions import despite_results, per_revision
from tournaments.models.team_loading import load_teams
from tournaments.models.team_rounds import load_team_rounds
from tournaments.models.tournament import Tournament
from tournaments.models.turns import COLOURS, OUTCOMES, turns_by_round, turns_logged_after
from tournaments.rules.crosstable import Crosstable, Details, Outcome, Player, Separation, Turn
from tournaments.rules.teams.teams import Team, Teams

_LAST_LINE = "SELECT id, at FROM tournaments_logline WHERE tournament_id = %s ORDER BY id DESC LIMIT 1"
_LINES_FROM = "SELECT id, at FROM tournaments_logline WHERE tournament_id = %s AND id >= %s ORDER BY id"


def load_crosstable(tournament: Tournament, *, draft: bool = False) -> Crosstable:
    """The published rounds, and with `draft` an unpublished one too. Full dates of birth are left out."""
    rounds = tournament.rounds.all() if draft else tournament.rounds.filter(published=True)
    round_ids = list(rounds.values_list("id", flat=True))
    players = _load_entries(tournament, tournament.entries.all(), round_ids)
    numbers = _numbers(players.values())
    teams = None
    if tournament.for_teams:
        entered = _load_entries(tournament, tournament.competitors, round_ids)
        team_rounds = load_team_rounds(round_ids, numbers | _numbers(entered.values()))
        teams = Teams(load_teams(tournament, entered, numbers), team_rounds, tuple(_separations(tournament, entered)))
    return Crosstable(
        players=players,
        rounds=tournament.rounds_planned,
        format=tournament.format,
        scoring=tournament.scoring,
        initial_colour=COLOURS.get(tournament.initial_colour),
        separations=() if teams else tuple(_separations(tournament, players)),
        teams=teams,
        tiebreaks=tuple(tournament.tiebreaks),
        details=_details(tournament),
        unrated_rating=tournament.unrated_rating,
        unrated_left_out=tournament.unrated_left_out,
    )


def _load_entries(tournament: Tournament, stored: QuerySet[Entry], round_ids: Sequence[int]) -> dict[int, Player]:
    entries = list(
        stored.filter(no_show=False).values_list(
            *("id", "number", "name", "rating", "title", "sex", "federation", "club", "fide_id", "birth_year", "k"),
            *("virtual_points", "struck_out", "play_off", "play_off_on_points", "withdrawn_from", "absent_in"),
            *("womens_title", "national_rating", "national_id", "expelled", "no_half_point_byes", "typed_tiebreak"),
            named=True,
        )
    )
    numbers = {entry.id: entry.number for entry in entries}
    turns = turns_by_round(round_ids, numbers, tournament.match_rules)

    ahead: dict[int, dict[int, Outcome]] = defaultdict(dict)
    requests = ByeRequest.objects.filter(entry__tournament=tournament, round_number__gt=len(turns))
    for entry_id, round_number, outcome in requests.values_list("entry", "round_number", "outcome"):
        ahead[entry_id][round_number] = OUTCOMES[outcome]
    for entry in entries:
        if entry.absent_in > len(turns):
            ahead[entry.id].setdefault(entry.absent_in, Outcome.ZERO_BYE)
        if entry.withdrawn_from:
            missed = range(max(entry.withdrawn_from, len(turns) + 1), tournament.rounds_planned + 1)
            ahead[entry.id].update(dict.fromkeys(missed, Outcome.ZERO_BYE))

    adjustments: dict[int, list[tuple[int, int]]] = defaultdict(list)
    given = Adjustment.objects.filter(entry__tournament=tournament).order_by("round_number", "id")
    for entry_id, round_number, points in given.values_list("entry", "round_number", "points"):
        adjustments[entry_id].append((round_number, points))

    return {
        entry.number: Player(
            number=entry.number,
            name=entry.name,
            rating=entry.rating,
            turns=own_turns,
            title=entry.title,
            sex=entry.sex,
            federation=entry.federation,
            club=entry.club,
            fide_id=entry.fide_id or 0,
            birth_year=entry.birth_year or 0,
            k=entry.k,
            byes_ahead=tuple(sorted(ahead[entry.id].items())) if entry.id in ahead else (),
            virtual_points=tuple(entry.virtual_points or ()),
            adjustments=tuple(adjustments.get(entry.id, ())),
            struck_out=entry.struck_out,
            play_off=entry.play_off,
            play_off_on_points=entry.play_off_on_points,
            id=entry.id,
            womens_title=entry.womens_title,
            national_rating=entry.national_rating,
            national_id=entry.national_id,
            withdrawn_from=entry.withdrawn_from if 0 < (entry.withdrawn_from or 0) <= len(turns) else 0,
            expelled=entry.expelled,
            no_half_point_byes=entry.no_half_point_byes,
            typed_tiebreak=entry.typed_tiebreak,
        )
        for entry, own_turns in zip(entries, _by_player(turns), strict=False)
    }


@per_revision
def published_crosstable(tournament: Tournament) -> Crosstable:
    """What the public sees. An action loads its own."""
    kept = _kept(tournament)
    loaded = kept.loaded = (kept.loaded and _with_new_results(tournament, kept.loaded)) or _load(tournament)
    return loaded.table


@per_revision
def published_competitors(tournament: Tournament) -> Crosstable:
    """The table of those who are paired and ranked: in a team event the teams."""
    return published_crosstable(tournament).competitors


class _Loaded(NamedTuple):
    table: Crosstable
    numbers: dict[int, int]  # by entry id
    last_line: tuple[int, object]  # of the log, by its id and time


@dataclass
class _Kept:
    loaded: _Loaded | None = None


@despite_results
def _kept(_tournament: Tournament) -> _Kept:
    return _Kept()


def _load(tournament: Tournament) -> _Loaded:
    [last_line] = fetch(_LAST_LINE, [tournament.pk]) or [(0, None)]
    table = load_crosstable(tournament)
    return _Loaded(table, _numbers(table.players.values()), last_line)


def _with_new_results(tournament: Tournament, loaded: _Loaded) -> _Loaded | None:
    """While only results come in, the log says which matches must be read again.

    None if this transaction does not see all that was loaded, as when it began earlier.
    """
    table, numbers, last_line = loaded
    lines = fetch(_LINES_FROM, [tournament.pk, last_line[0]])
    if lines[:1] != [last_line]:
        return None
    players = dict(table.players)
    for round_number, turns in turns_logged_after(last_line[0], tournament.pk, numbers, table.match_rules).items():
        for entry in turns.keys() & numbers.keys():
            player = players[numbers[entry]]
            own = (*player.turns[: round_number - 1], turns[entry], *player.turns[round_number:])
            players[player.number] = player._replace(turns=own)
    if teams := table.teams:
        everyone = numbers | _numbers(teams.by_number.values())
        teams = teams._replace(rounds=load_team_rounds(_published_rounds(tournament), everyone))
    return _Loaded(table._replace(players=players, teams=teams), numbers, lines[-1])


@despite_results
def _published_rounds(tournament: Tournament) -> list[int]:
    return list(tournament.rounds.filter(published=True).values_list("id", flat=True))


def _numbers(entered: Iterable[Player | Team]) -> dict[int, int]:
    return {each.id: each.number for each in entered}


def _by_player(rounds: Sequence[tuple[Turn, ...]]) -> Iterable[tuple[Turn, ...]]:
    return zip(*rounds, strict=True) if rounds else repeat(())


def _separations(tournament: Tournament, players: Mapping[int, Player]) -> Iterator[Separation]:
    members = Prefetch("entries", Entry.with_teams.filter(no_show=False), to_attr="chosen")
    for rule in tournament.kept_apart.order_by("id").prefetch_related(members):
        groups: dict[str, set[int]] = defaultdict(set)
        if rule.kind == KeepApart.Kind.PLAYERS:
            groups[""] = {entry.number for entry in rule.chosen}
        else:
            for player in players.values():
                if shared := player.club if rule.kind == KeepApart.Kind.CLUB else player.federation:
                    groups[shared.casefold()].add(player.number)
        for group in groups.values():
            if len(group) > 1:
                yield Separation(frozenset(group), rule.first_round, rule.last_round)


def _details(tournament: Tournament) -> Details:
    positions = tuple(tournament.start_positions[: last_round_begun(tournament)]) if tournament.chess960 else None
    days = dict(tournament.round_times.values_list("number", "day"))
    return Details(
        name=str(tournament),
        place=tournament.place,
        federation=tournament.federation,
        start=tournament.start_date,
        end=tournament.end_date,
        chief_arbiter=tournament.chief_arbiter,
        deputies=tuple(filter(None, tournament.deputies.splitlines())),
        time_control=tournament.time_control,
        round_dates=tuple(days.get(number) for number in range(1, max(days, default=0) + 1)),
        national_list=tournament.national_list,
        start_positions=positions,
        fide_rules_off=tuple(tournament.fide_rules_off) if tournament.rated_on == "fide" else (),
        seeding_method=tournament.seeding.trf_method(tournament.rated_on == "fide") if tournament.national_list else "",
    )
