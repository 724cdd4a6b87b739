"""FIDE mode: the rules from which an arbiter may depart, and what each departure takes."""

from enum import IntEnum
from typing import NamedTuple

from players.shared.messages import Message
from tournaments.rules.crosstable import POINT, Scoring
from tournaments.rules.format import Format

CHANGEABLE_ROUNDS = 2
TOO_OLD = Message("Only the last two rounds can be changed.")
KEPT_APART_LATE = Message("Who is kept apart is settled before round 1.")
OFF_THE_LIST = Message("A tournament that leaves FIDE’s list during play also leaves FIDE mode.")
NOTED = Message("This stays on record: in the log, among the public corrections and in the rating report.")


class Level(IntEnum):
    """The warning levels of FIDE's checklist for tournament programs."""

    INFORMS = 2
    ASKS = 3
    ASKS_TWICE = 4


class FideRule(NamedTuple):
    code: str  # stored, and written in the TRF
    level: Level
    heading: Message  # of the log's line: what was done
    says: Message  # what the rule is
    question: Message = Message("Depart from FIDE’s rules?")
    button: Message = Message("Depart from the rules")
    consequence: Message = NOTED
    public: bool = True  # False where the change has a public line of its own, or is nobody else's business


LEFT = FideRule(
    "left",
    Level.ASKS_TWICE,
    Message("Left FIDE mode"),
    Message("Outside FIDE mode, Arpad no longer holds the tournament to FIDE’s rules."),
    Message("Leave FIDE mode?"),
    Message("Leave FIDE mode"),
    Message(
        "This is for good. The tournament’s pages and its rating report will say that it left FIDE mode, and FIDE may "
        "refuse to rate it."
    ),
)
ROUNDS = FideRule(
    "rounds",
    Level.ASKS_TWICE,
    Message("Changed the number of rounds after the start"),
    Message("The number of rounds is announced before the start (C.04.1 art. 1)."),
    Message("Change the number of rounds during play?"),
    Message("Change the number of rounds"),
)
SCORING = FideRule(
    "scoring",
    Level.ASKS_TWICE,
    Message("Changed the scoring after the start"),
    Message("The rounds so far were played and paired under the old scoring."),
    Message("Change the scoring during play?"),
    Message("Change the scoring"),
)
TIEBREAKS = FideRule(
    "tie-breaks",
    Level.ASKS_TWICE,
    Message("Changed the tie-breaks after the start"),
    Message("FIDE requires them to be published before the start (C.07 article 4.1)."),
    Message("Change the tie-breaks after play has begun?"),
    Message("Change the tie-breaks"),
    public=False,
)
BY_HAND = FideRule(
    "by-hand",
    Level.ASKS,
    Message("Published pairings that depart from the pairing rules"),
    Message("Every arbiter and every program must arrive at the same pairings (C.04.2 art. 1.4)."),
    Message("Publish pairings that depart from the pairing rules?"),
    Message("Publish these pairings"),
)
COLOURS = FideRule(
    "colours",
    Level.INFORMS,
    Message("Gave both players the wrong colour"),
    Message("A player gets the colour had less often, or else the opposite of the last one (C.04.1 art. 8)."),
)
PAIRINGS_CHANGED = FideRule(
    "pairings-changed",
    Level.ASKS,
    Message("Changed published pairings"),
    Message("A published pairing changes only in the few cases that C.04.2 art. 4.4 lists."),
    Message("Change the published pairings?"),
    Message("Make the change"),
    public=False,
)
TAKEN_BACK = PAIRINGS_CHANGED._replace(code="taken-back", heading=Message("Took back published pairings"))
IMPORTED = FideRule(
    "imported",
    Level.ASKS,
    Message("Imported a round that departs from the pairing rules"),
    Message("Each imported round is checked against today’s pairing rules."),
    Message("Import rounds that depart from the pairing rules?"),
    Message("Import them as they are"),
    Message("The rounds stand as the file has them. The log and the rating report note each one."),
    public=False,
)
REPLACED = FideRule(
    "replaced",
    Level.ASKS,
    Message("Imported a file that changes what was published"),
    Message("A later file of the same event should only add to it."),
    Message("Replace published games?"),
    Message("Replace the games"),
)
CORRECTED = FideRule(
    "corrected",
    Level.ASKS,
    Message("Changed a result of an earlier round"),
    Message("Only the last two rounds can be changed, and the rating report notes the change."),
    public=False,
)
RATING_ONLY = FideRule(
    "rating-only",
    Level.ASKS,
    Message("Corrected a result for rating only"),
    Message("A correction for rating only leaves the standings as they are, and the rating report notes it."),
    public=False,
)
LATE_RESULT = FideRule(
    "late-result",
    Level.ASKS,
    Message("Entered a result for a game that later pairings took as a draw"),
    Message("Later rounds were paired with this game as a draw (C.04.2 art. 3.1). The rating report notes its result."),
    Message("Enter the result of this postponed game?"),
    Message("Enter the result"),
)
SECOND_HALF_BYE = FideRule(
    "half-point-bye",
    Level.ASKS,
    Message("Gave a player a further half-point bye"),
    Message("An event may allow one half-point bye for each player (C.05 art. 6.7)."),
    Message("Give a further half-point bye?"),
    Message("Give the bye"),
    Message("The log records it."),
    public=False,
)
FULL_BYE = FideRule(
    "full-point-bye",
    Level.ASKS,
    Message("Gave a full-point bye"),
    Message("FIDE has deprecated the full-point bye."),
    Message("Give a full-point bye?"),
    Message("Give the bye"),
)

RULES = {
    rule.code: rule
    for rule in (
        *(LEFT, ROUNDS, SCORING, TIEBREAKS, BY_HAND, COLOURS, PAIRINGS_CHANGED, TAKEN_BACK, IMPORTED, REPLACED),
        *(CORRECTED, RATING_ONLY, LATE_RESULT, SECOND_HALF_BYE, FULL_BYE),
    )
}


def scoring_fault(scoring: Scoring, format_: Format) -> Message | None:
    """Why FIDE mode does not allow this scoring, if it does not."""
    scales = [(scoring.win, scoring.draw, scoring.loss)]
    if format_.for_teams:
        teams = format_.team_rules
        scales.append((teams.match_win, teams.match_draw, teams.match_loss))
    if any(2 * draw > win + loss for win, draw, loss in scales):
        return Message("Two draws may not be worth more than a win and a loss.")
    if scoring.pairing_bye > scoring.win:
        return Message("The bye may not be worth more than a win.")
    usual = POINT, POINT // 2, 0
    if scales[0] == usual and scoring.pairing_bye not in usual:
        return Message("With 1, ½ and 0 for a game, the bye is worth 1, ½ or 0.")
    return None
