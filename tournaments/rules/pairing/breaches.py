"""Which of FIDE's absolute rules a pair or a bye made by hand would break (C.04.1, C.04.3 art. 2.1)."""

from collections.abc import Iterable

from tournaments.rules.crosstable import Colour, Crosstable
from tournaments.rules.pairing.dutch.criteria import exceeds_colour_difference, repeats_colour_again
from tournaments.rules.pairing.dutch.participants import Participants
from tournaments.rules.pairing.result import Breach, Rule


def breaches(table: Crosstable, boards: Iterable[tuple[int, int]], bye: int = 0) -> list[Breach]:
    """What is wrong with these boards (White, Black) and this bye as the next round of the tournament."""
    present = {number: player._replace(byes_ahead=()) for number, player in table.players.items()}
    participants = Participants(table._replace(players=present))
    structure, found = table.structure, []
    colours_even_out = structure.all_play_all or table.match_rules.several_games
    for pair in boards:
        white, black = map(participants.entrant, pair)
        if black.number in white.met and structure.meetings == 1:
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
    if bye and not structure.all_play_all and not participants.entrant(bye).may_have_bye:
        found.append(Breach(Rule.SECOND_BYE, (bye,)))
    return found
