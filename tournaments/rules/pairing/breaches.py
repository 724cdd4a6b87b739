"""Which of FIDE's absolute rules a pair or a bye made by hand would break (C.04.1, C.04.3 art. 2.1)."""

from collections.abc import Iterable, Iterator

from tournaments.rules.crosstable import Colour, Crosstable
from tournaments.rules.pairing.breach import Breach, Rule
from tournaments.rules.pairing.dutch.criteria import exceeds_colour_difference, repeats_colour_again
from tournaments.rules.pairing.dutch.participants import Participants
from tournaments.rules.structures.round_robin import cycle_length


def breaches(table: Crosstable, boards: Iterable[tuple[int, int]], bye: int = 0) -> list[Breach]:
    """What is wrong with these boards (White, Black) and this bye as the next round of the tournament."""
    if table.structure.all_play_all:
        return [breach for pair in boards for breach in _in_round_robin(table, pair)]
    present = {number: player._replace(byes_ahead=()) for number, player in table.players.items()}
    participants = Participants(table._replace(players=present))
    found, colours_even_out = [], table.match_rules.several_games
    for pair in boards:
        white, black = map(participants.entrant, pair)
        if black.number in white.met:
            found.append(Breach(Rule.ALREADY_MET, pair, white.met[black.number]))
        if any((group & participants.players(pair)).bit_count() == 2 for group in participants.kept_apart):
            found.append(Breach(Rule.KEPT_APART, pair))
        if colours_even_out or white.topscorer or black.topscorer:
            continue
        for entrant, colour in ((white, Colour.WHITE), (black, Colour.BLACK)):
            if exceeds_colour_difference(entrant, colour):
                found.append(Breach(Rule.COLOUR_DIFFERENCE, (entrant.number,)))
            if repeats_colour_again(entrant, colour):
                found.append(Breach(Rule.THIRD_COLOUR_RUNNING, (entrant.number,)))
    if bye and not participants.entrant(bye).may_have_bye:
        found.append(Breach(Rule.SECOND_BYE, (bye,)))
    return found


def _in_round_robin(table: Crosstable, pair: tuple[int, int]) -> Iterator[Breach]:
    """Two players meet once in each cycle, with the colours reversed. A forfeit uses up its pairing."""
    white, black = (table.players[number] for number in pair)
    met = [number for number, turn in enumerate(white.turns, 1) if turn.opponent == black.number]
    cycle = min(table.rounds_paired // cycle_length(len(table.players)) + 1, table.structure.meetings)
    if len(met) >= cycle:
        yield Breach(Rule.ALREADY_MET, pair, met[-1])
    elif met and white.turns[met[-1] - 1].colour is Colour.WHITE:
        yield Breach(Rule.SAME_COLOURS_AGAIN, pair, met[-1])
    for player, colour in () if table.match_rules.several_games else ((white, Colour.WHITE), (black, Colour.BLACK)):
        if [turn.colour for turn in player.turns if turn.opponent][-2:] == [colour, colour]:
            yield Breach(Rule.THIRD_COLOUR_RUNNING, (player.number,))
