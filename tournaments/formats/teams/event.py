"""A team event's Crosstable, from the table of its players and what the file says of the teams."""

from collections.abc import Mapping, Sequence

from ratings.rules.tables import half_up
from tournaments.formats.round_robins import recognise_format
from tournaments.formats.teams.source import Source
from tournaments.rules.crosstable import ABSENT, FORFEITS, Colour, Crosstable, Outcome, Player, Turn
from tournaments.rules.format import SWISS, Format
from tournaments.rules.teams.rules import TeamRules
from tournaments.rules.teams.teams import TeamRound

SWISS_CODE, ROUND_ROBIN_CODE = "team-swiss", "team-round-robin"


def team_round_robin(rules: TeamRules, cycles: int, *, swap_rounds: bool) -> Format:
    return Format(ROUND_ROBIN_CODE, rules.as_options()).with_options(cycles=cycles, swap_rounds=swap_rounds or None)


def recognise_team_format(table: Crosstable) -> Format:
    """A round robin where its matches show one. Otherwise the table's own format stands."""
    like = recognise_format(table.competitors._replace(teams=None, format=SWISS))
    if not like.structure.all_play_all:
        return table.format
    swap_rounds = bool(like.all_options.get("swap_rounds"))
    format = team_round_robin(
        table.format.team_rules, like.structure.meetings * like.match_rules.games, swap_rounds=swap_rounds
    )
    return format if like.engine.automatic and not like.match_rules.several_games else format.paired_by_hand()


def mean_rating(ratings: Sequence[int], boards: int) -> int:
    """For a team that the file gives none: that of its best rated players, one for each board."""
    best = sorted(filter(None, ratings), reverse=True)[:boards]
    return half_up(sum(best), len(best)) if best else 0


def players_as_fielded(source: Source, rounds: Sequence[TeamRound], rules: TeamRules) -> Mapping[int, Player]:
    """The players' own rounds agree with the matches: a team's bye is not theirs, and a forfeit has its colour."""
    absent, changed = Outcome.ZERO_BYE, {}
    for number, person in source.players.items():
        if [turn for turn in person.turns if not turn.opponent and turn.outcome is not absent]:
            changed[number] = [turn if turn.opponent else ABSENT for turn in person.turns]
    unplayed = FORFEITS | {Outcome.PENDING}
    for index, round_ in enumerate(rounds):
        for match in round_.matches:
            for at, board in enumerate(match.boards, 1):
                if board.outcomes[0] not in unplayed:
                    continue
                number = match.table and (match.table - 1) * rules.boards + at
                for side, player in enumerate(board.players):
                    if not player:
                        continue
                    turns = changed.setdefault(player, list(source.players[player].turns))
                    colour = rules.colour_on(at, Colour.BLACK if side else Colour.WHITE)
                    if not turns[index].opponent:
                        turns[index] = Turn(
                            board.outcomes[side],
                            board.players[1 - side],
                            colour,
                            board=number,
                            postponed=board.postponed,
                        )
                    elif board.outcomes[side] in FORFEITS:
                        turns[index] = turns[index]._replace(outcome=board.outcomes[side], colour=colour)
    return {**source.players, **{n: source.players[n]._replace(turns=tuple(turns)) for n, turns in changed.items()}}
