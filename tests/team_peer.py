"""gacrux as a second opinion on team events."""

import random

from tests.peer import gacrux_check
from tests.team_generator import generate_teams, varied_teams
from tournaments.formats.trf import write_trf
from tournaments.rules.structures.round_robin import cycle_length
from tournaments.rules.teams.rules import Score, TeamRules
from tournaments.rules.tiebreaks.codes import every_tiebreak

COLOUR_TYPES = {"a": "typea", "b": "typeb", "none": "nocolor"}


def method(table):
    """gacrux does not take all its options from record 192."""
    rules = table.format.team_rules
    scores = f"{rules.primary}+{rules.primary.other}" if rules.secondary_for_colours else rules.primary
    return ["-m", f"fideteam-{COLOUR_TYPES[rules.colour_type]}-{scores}"]


def gacrux_confirms_pairings(table):
    """Whether it pairs every round of this team Swiss as the table has it."""
    answer = gacrux_check("pairingchecker", write_trf(table), *method(table))
    return answer.endswith("Check: True") and "Check: False" not in answer


def tiebreak_case(seed, largest=16):
    """A finished team event, and the lists of tie-breaks to rank it by."""
    chance = random.Random(seed)
    if seed % 4 == 3:
        teams, rules = chance.randint(4, 8), TeamRules(primary=chance.choice(list(Score)))
        table = generate_teams(
            seed, teams, cycle_length(teams), code="team-round-robin", rules=rules, forfeited_matches=0.08
        )
    else:
        table = varied_teams(seed, largest, forfeited_matches=0.06, byes=0.06)
    if table.rounds_paired < 3:  # gacrux then divides by zero in SSSC.
        return tiebreak_case(seed + 10**6, largest)
    table = table._replace(rounds=table.rounds_paired, teams=table.teams.after(table.rounds_paired))
    return table, tiebreak_lists(table, chance)


def tiebreak_lists(table, chance):
    """Every sum in one list, then short lists of those that order the tied."""
    # gacrux has no ratings for teams and no Olympiad tie-break, and applies BC even where game points differ.
    every = [each for each in every_tiebreak(for_teams=True) if each.allowed_in(table.structure)]
    every = [each for each in every if not each.definition.needs_ratings and each.code not in ("OSB", "BC")]
    if table.rounds_paired < table.rounds:  # It works out the divisor of SSSC from the rounds so far.
        every = [each for each in every if each.definition.code != "SSSC"]
    on_boards = [["MPvGP", "BC"]]
    if table.structure.all_play_all and len(table.teams.by_number) % 2:  # It takes a free round for one that was won.
        every, on_boards = [each for each in every if each.definition.code not in ("WIN", "REP", "STD")], []
    # In gacrux Fore Buchholz can change the values listed after it, so it comes last.
    sums = sorted((each for each in every if not each.orders_ties), key=lambda each: "F" in each.code)
    places = chance.sample([each.code for each in every if each.orders_ties], 3)
    return [[each.code for each in sums], *on_boards, *([code] for code in places)]
