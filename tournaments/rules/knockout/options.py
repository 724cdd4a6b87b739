"""What an organiser chooses for a knockout."""

from players.shared.messages import Message
from tournaments.rules.options import Option

MATCH_LENGTHS = (1, 2, 4, 6, 8)

MATCH_GAMES = Option(
    "games",
    Message("Games in a match"),
    1,
    choices=tuple((games, str(games)) for games in MATCH_LENGTHS),
    help=Message("Colours alternate, and a match ends once it is decided."),
)
LEVEL_MATCH = Option(
    "level_match",
    Message("A level match goes on with"),
    "pair-armageddon",
    choices=(
        ("pair-armageddon", Message("Two games, then Armageddon")),
        ("two-pairs-armageddon", Message("Two games, two more, then Armageddon")),
        ("armageddon", Message("Armageddon at once")),
        ("pairs", Message("Two games at a time")),
        ("singles", Message("One game at a time")),
    ),
    help=Message("These games are not rated. In Armageddon a draw sends Black through."),
    fixed=False,
)
THIRD_PLACE = Option(
    "third_place",
    Message("Third place"),
    False,
    choices=((False, Message("Is shared")), (True, Message("Has a match of its own"))),
    fixed=False,
)
