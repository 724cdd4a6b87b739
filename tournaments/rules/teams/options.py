"""What the organiser of a team event chooses. `TeamRules` reads the answers."""

from players.shared.messages import Message
from tournaments.rules.options import Option

MAX_BOARDS = 40
_HALVES = tuple((5 * n, f"{n // 2 or ''}½" if n % 2 else str(n // 2)) for n in range(21))  # in tenths

BOARDS = Option("boards", Message("Boards in a match"), 4, limits=(1, MAX_BOARDS))
COLOUR_PATTERN = Option(
    "colour_pattern",
    Message("A team’s colours by board"),
    "wb",
    choices=(
        ("wb", Message("Alternating")),
        ("wbbw", Message("White, Black, Black, White")),
        ("w", Message("The same on all boards")),
    ),
)
HOME = Option(
    "home_has_white",
    Message("On board 1 the home team has"),
    True,
    choices=((True, Message("White")), (False, Message("Black"))),
)
PRIMARY = Option(
    "primary",
    Message("Teams are ranked first by"),
    "mp",
    choices=(("mp", Message("Match points")), ("gp", Message("Game points"))),
)
MATCH_POINTS = (
    Option("match_win", Message("Match points for a win"), 20, choices=_HALVES[1:]),
    Option("match_draw", Message("Match points for a draw"), 10, choices=_HALVES),
    Option("match_loss", Message("Match points for a loss"), 0, choices=_HALVES),
)
BYE = Option(
    "bye_as",
    Message("The pairing-allocated bye counts as"),
    "draw",
    choices=(("draw", Message("A drawn match")), ("win", Message("A win on every board"))),
)
COLOUR_TYPE = Option(
    "colour_type",
    Message("Colour preferences"),
    "a",
    choices=(
        ("a", Message("Type A")),
        ("b", Message("Type B")),
        ("none", Message("None")),
    ),
    help=Message("Type B also grants mild preferences (C.04.6 art. 1.7)."),
)
SECONDARY = Option(
    "secondary_for_colours",
    Message("The other score helps to decide colours"),
    True,
    choices=((True, Message("Yes")), (False, Message("No"))),
)
LEVEL_TEAMS = Option(
    "level_teams",
    Message("A level match is decided by"),
    "BC BBE",
    choices=(
        ("BC BBE", Message("Board count, then bottom board elimination")),
        ("BC TBR", Message("Board count, then top board results")),
        ("TBR", Message("Top board results")),
        ("BBE", Message("Bottom board elimination")),
    ),
    help=Message("Then Black on board 1 goes through. After a play-off you can name the winner instead."),
)

FOR_TEAM_KNOCKOUT = (BOARDS, COLOUR_PATTERN, HOME, LEVEL_TEAMS)
FOR_ALL_TEAMS = (BOARDS, COLOUR_PATTERN, HOME, PRIMARY, *MATCH_POINTS)
FOR_TEAM_SWISS = (*FOR_ALL_TEAMS, BYE, COLOUR_TYPE, SECONDARY)
