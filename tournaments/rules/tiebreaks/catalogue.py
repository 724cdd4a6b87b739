"""Every tie-break. To add one, write its calculation and declare it here: codes, tables and pages follow."""

from players.shared.messages import Message
from tournaments.rules.crosstable import POINT, TYPED_UNIT
from tournaments.rules.tiebreaks import of_teams, on_boards, on_ratings, opposition, own_results
from tournaments.rules.tiebreaks.definition import Definition, Kind
from tournaments.rules.tiebreaks.encounter import direct_encounter

_INDIVIDUAL = (
    Definition(
        "DE",
        "6",
        Message("Direct encounter"),
        Message("The place that the games among the tied players give."),
        direct_encounter,
        Kind.PLACE_AMONG_TIED,
        modifiers=("P",),
        lower_first=True,
        on_either_score=True,
    ),
    Definition(
        "WIN",
        "7.1",
        Message("Wins"),
        Message("Rounds that brought a win's points, played or not."),
        own_results.wins,
        on_either_score=True,
    ),
    Definition(
        "WON",
        "7.2",
        Message("Games won"),
        Message("Games won at the board."),
        own_results.games_won,
        on_either_score=True,
    ),
    Definition(
        "BPG",
        "7.3",
        Message("Games with Black"),
        Message("Games played with Black."),
        own_results.games_with_black,
        on_either_score=True,
    ),
    Definition(
        "BWG",
        "7.4",
        Message("Wins with Black"),
        Message("Games won at the board with Black."),
        own_results.wins_with_black,
        on_either_score=True,
    ),
    Definition(
        "PS",
        "7.5",
        Message("Progressive score"),
        Message("The running totals after each round, added up."),
        own_results.progressive_score,
        unit=POINT,
        modifiers=("C1", "C2"),
        on_either_score=True,
    ),
    Definition(
        "REP",
        "7.6",
        Message("Rounds elected to play"),
        Message("All rounds but requested byes and games lost by forfeit."),
        own_results.rounds_elected,
        on_either_score=True,
    ),
    Definition(
        "STD",
        "7.7",
        Message("Standard points"),
        Message("The score counted as 1, ½ and 0."),
        own_results.standard_points,
        unit=POINT,
        on_either_score=True,
    ),
    Definition(
        "TPN",
        "7.8",
        Message("Pairing number"),
        Message("The number in the start list."),
        own_results.pairing_number,
        modifiers=("R",),
        lower_first=True,
    ),
    Definition(
        "BH",
        "8.1",
        Message("Buchholz"),
        Message("The opponents' scores, added up."),
        opposition.buchholz,
        unit=POINT,
        modifiers=("C1", "C2", "M1", "M2", "P"),
        on_either_score=True,
    ),
    Definition(
        "AOB",
        "8.2",
        Message("Average of opponents' Buchholz"),
        Message("The mean Buchholz of the opponents played."),
        opposition.average_buchholz,
        Kind.EXACT_MEAN,
        unit=POINT,
        modifiers=("F",),
        on_either_score=True,
    ),
    Definition(
        "FB",
        "8.3",
        Message("Fore Buchholz"),
        Message("Buchholz as if every game of the final round had been drawn."),
        opposition.fore_buchholz,
        unit=POINT,
        modifiers=("C1", "C2", "M1", "M2", "P"),
        on_either_score=True,
    ),
    Definition(
        "SB",
        "9.1",
        Message("Sonneborn-Berger"),
        Message("Each opponent's score times the points made against them, added up."),
        opposition.sonneborn_berger,
        Kind.SUM_OF_PRODUCTS,
        unit=POINT * POINT,
        modifiers=("C1", "C2", "P"),
        on_either_score=True,
    ),
    Definition(
        "KS",
        "9.2",
        Message("Koya"),
        Message("Points made against those who scored at least half."),
        opposition.koya,
        unit=POINT,
        takes_limit=True,
        for_round_robins=True,
        on_either_score=True,
    ),
    Definition(
        "ARO",
        "10.1",
        Message("Average rating of opponents"),
        Message("The mean rating of the opponents played."),
        on_ratings.average_rating,
        Kind.ROUNDED_MEAN,
        modifiers=("C1", "C2", "M1", "M2"),
        needs_ratings=True,
    ),
    Definition(
        "TPR",
        "10.2",
        Message("Tournament performance"),
        Message("The opponents' mean rating, moved by the percentage scored."),
        on_ratings.tournament_performance,
        Kind.PERFORMANCE,
        needs_ratings=True,
    ),
    Definition(
        "PTP",
        "10.3",
        Message("Perfect performance"),
        Message("The lowest rating that would be expected to make this score."),
        on_ratings.perfect_performance,
        Kind.PERFECT_PERFORMANCE,
        needs_ratings=True,
    ),
    Definition(
        "APRO",
        "10.4",
        Message("Opponents' performance"),
        Message("The mean tournament performance of the opponents played."),
        on_ratings.average_performance,
        Kind.ROUNDED_MEAN,
        needs_ratings=True,
    ),
    Definition(
        "APPO",
        "10.5",
        Message("Opponents' perfect performance"),
        Message("The mean perfect performance of the opponents played."),
        on_ratings.average_perfect_performance,
        Kind.ROUNDED_MEAN,
        needs_ratings=True,
    ),
    Definition(
        "RTNG",
        "10.6",
        Message("Rating"),
        Message("The player's own rating at the start."),
        on_ratings.own_rating,
        modifiers=("R",),
        needs_ratings=True,
    ),
    Definition(
        "TYPED",
        "4.1",
        Message("Typed value"),
        Message("A value that was worked out elsewhere, and typed in by the arbiter."),
        own_results.typed_value,
        Kind.TYPED,
        unit=TYPED_UNIT,
    ),
)


def _extended_sonneborn_berger(code: str, article: str, name: Message, meaning: Message) -> Definition:
    """The code's second and third letters name the opponent's score and one's own."""
    calculate = of_teams.extended_sonneborn_berger(f"{code[1]}P", f"{code[2]}P")
    return Definition(code, article, name, meaning, calculate, Kind.SUM_OF_PRODUCTS, POINT * POINT, ("C1", "C2", "P"))


def _extended_encounter(code: str, name: Message, *chain: on_boards.Criteria) -> Definition:
    meaning = Message("The place that the matches among the tied teams give, by one score and then by the other.")
    calculate = of_teams.extended_direct_encounter(*chain)
    return Definition(code, "13.3", name, meaning, calculate, Kind.PLACE_AMONG_TIED, modifiers=("P",), lower_first=True)


_FOR_TEAMS = (
    Definition(
        "MPvGP",
        "13.1",
        Message("Secondary score"),
        Message("Game points where teams are ranked by match points, and the other way round."),
        of_teams.secondary_score,
        unit=POINT,
    ),
    _extended_sonneborn_berger(
        "EMMSB",
        "13.2.1",
        Message("Sonneborn-Berger, match points × match points"),
        Message("Each opponent's match points times the match points made against them, added up."),
    ),
    _extended_sonneborn_berger(
        "EMGSB",
        "13.2.2",
        Message("Sonneborn-Berger, match points × game points"),
        Message("Each opponent's match points times the game points made against them, added up."),
    ),
    _extended_sonneborn_berger(
        "EGMSB",
        "13.2.3",
        Message("Sonneborn-Berger, game points × match points"),
        Message("Each opponent's game points times the match points made against them, added up."),
    ),
    _extended_sonneborn_berger(
        "EGGSB",
        "13.2.4",
        Message("Sonneborn-Berger, game points × game points"),
        Message("Each opponent's game points times the game points made against them, added up."),
    ),
    Definition(
        "OSB",
        "13.2.2",
        Message("Olympiad Sonneborn-Berger"),
        Message(
            "Each opponent's match points times the game points made against them, added up without the bye or else"
            " the weakest opponent."
        ),
        of_teams.olympiad_sonneborn_berger,
        Kind.SUM_OF_PRODUCTS,
        unit=POINT * POINT,
    ),
    _extended_encounter("EDE", Message("Extended direct encounter")),
    _extended_encounter(
        "EDEBT",
        Message("Extended direct encounter, then board count and top boards"),
        on_boards.by_board_count,
        on_boards.by_top_boards,
    ),
    _extended_encounter(
        "EDEBB",
        Message("Extended direct encounter, then board count and bottom board elimination"),
        on_boards.by_board_count,
        on_boards.without_bottom_boards,
    ),
    _extended_encounter("EDET", Message("Extended direct encounter, then top boards"), on_boards.by_top_boards),
    _extended_encounter(
        "EDEB", Message("Extended direct encounter, then bottom board elimination"), on_boards.without_bottom_boards
    ),
    Definition(
        "SSSC",
        "13.4",
        Message("Score and schedule strength"),
        Message("The secondary score, plus Buchholz divided by a number that the size of the event fixes."),
        of_teams.score_and_schedule_strength,
        Kind.SCORE_AND_SCHEDULE,
        unit=POINT,
        modifiers=("F", "P"),
        takes_divisor=True,
    ),
    Definition(
        "BC",
        "12.1",
        Message("Board count"),
        Message("Each board's number times the points made on it, if the tied teams have equal game points."),
        on_boards.board_count,
        unit=POINT,
        lower_first=True,
    ),
    Definition(
        "TBR",
        "12.2",
        Message("Top board results"),
        Message("The place that the points on board 1 give, then those on board 2, and so on."),
        on_boards.top_board_results,
        Kind.PLACE_AMONG_TIED,
        lower_first=True,
    ),
    Definition(
        "BBE",
        "12.3",
        Message("Bottom board elimination"),
        Message("The place that the points without the last board give, then without the last two, and so on."),
        on_boards.bottom_board_elimination,
        Kind.PLACE_AMONG_TIED,
        lower_first=True,
    ),
)
CATALOGUE = {
    definition.code.upper(): definition
    for definition in (*_INDIVIDUAL, *(each._replace(for_teams=True) for each in _FOR_TEAMS))
}
