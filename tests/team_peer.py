"""gacrux as a second opinion on team events."""

from tests.peer import gacrux_check
from tournaments.formats.trf import write_trf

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
