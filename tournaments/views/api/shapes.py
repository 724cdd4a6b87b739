"""What the API answers. The OpenAPI description is derived from these, docstrings included."""

from typing import NotRequired, TypedDict


class Problem(TypedDict):
    error: str


class TournamentSummary(TypedDict):
    """`rounds` is the number announced, unless it is `open_ended`, and `round` the last one published.

    `fide_mode` is "on", "left", or null for a tournament to which it does not apply.
    """

    slug: str
    name: str
    section: str
    place: str
    start_date: str
    end_date: str
    system: str
    speed: str
    time_control: str
    rating_list: str | None
    fide_mode: str | None
    players: int
    mean_rating: int | None
    category: int | None
    rounds: int
    open_ended: bool
    round: int
    finished: bool
    page: str


class Tournaments(TypedDict):
    results: list[TournamentSummary]
    next: str | None


class Entrant(TypedDict):
    """A player in one tournament, with their start rating. `entry` is lasting; the pairing `number` may change."""

    entry: int
    number: int
    name: str
    title: str
    federation: str
    club: str
    rating: int | None


class Entry(Entrant):
    """An Entrant, with the number of their record under /api/players/."""

    player: int


class Team(Entrant):
    """A team is entered like a player, with its mean `rating`. `roster` has its players' entries in board order."""

    roster: list[int]


class Tournament(TournamentSummary):
    announcement: str
    entries: list[Entry]
    teams: NotRequired[list[Team]]


class Game(TypedDict):
    """`result` is "1-0", "1/2-1/2", "0-1", "1/2-0", "0-1/2" or "0-0"; "+/-", "-/+" or "-/-" by forfeit; or null.

    The games of one match have the same `board`, and are listed in the order of play. `postponed` is there only for
    a game that is.
    """

    board: int
    white: Entrant
    black: Entrant
    result: str | None
    rated: bool
    postponed: NotRequired[bool]


class Bye(TypedDict):
    """A round without an opponent. `kind` is usually "pairing_bye", "full_bye", "half_bye" or "zero_bye"."""

    player: Entrant
    kind: str
    points: float


class TeamBoard(TypedDict):
    """`home` and `away` are entries, or null for an empty board. `result` has the home player's first."""

    board: int
    home: int | None
    away: int | None
    home_has_white: bool
    result: str | None


class TeamMatch(TypedDict):
    """The points are the game points so far, and `winner` is an entry.

    `boards` is empty until the line-ups are `released`.
    """

    round: int
    table: int
    day: str | None
    home: Entrant
    away: Entrant
    home_points: float
    away_points: float
    complete: bool
    winner: int | None
    postponed: bool
    released: bool
    boards: list[TeamBoard]


class KnockoutMatch(TypedDict):
    """`entries` and `winner` are Entrants' `entry`. `ruling` is the reason, if the arbiter named the winner."""

    board: int
    entries: list[int]
    winner: int | None
    ruling: str | None
    third_place: bool


class StartPosition(TypedDict):
    """In Chess960. `number` runs from 0 to 959, and `pieces` is White's first rank from the a-file on."""

    number: int
    pieces: str
    fen: str


class Round(TypedDict):
    """Only a team event has `matches`. There the `byes` are the teams', and `board` counts on through the matches."""

    number: int
    complete: bool
    games: list[Game]
    byes: list[Bye]
    start_position: NotRequired[StartPosition]
    knockout: NotRequired[list[KnockoutMatch]]
    matches: NotRequired[list[TeamMatch]]


class Standing(TypedDict):
    """Tied players share a rank. It is null before round 1, and for one expelled or struck out of a round robin.

    `score` is there where the format ranks by something else than points, and `value` in a Keizer. `games` and
    `percentage` are there where the standings page shows them. In a team event `player` is the team, `points` its
    primary score, and the fields from `match_points` to `lost` are there. `status` is there for one who is "withdrawn"
    or "expelled".
    """

    rank: int | None
    player: Entrant
    points: float
    status: NotRequired[str]
    score: NotRequired[float]
    value: NotRequired[int]
    games: NotRequired[int]
    percentage: NotRequired[int | None]
    match_points: NotRequired[float]
    game_points: NotRequired[float]
    won: NotRequired[int]
    drawn: NotRequired[int]
    lost: NotRequired[int]
    tiebreaks: list[float | None]
    rating_change: float | None
    performance: int | None


class Standings(TypedDict):
    """After `round`. `tiebreaks` has FIDE's codes, in the order of each row's values.

    `provisional` is there only if `live` was asked for and `round` is still being played.
    """

    round: int
    final: bool
    provisional: NotRequired[bool]
    tiebreaks: list[str]
    standings: list[Standing]


class PlayerScore(TypedDict):
    """In a team event. `points` include those won by forfeit; `games` and `percentage` are at the board."""

    player: Entrant
    points: float
    games: int
    percentage: int | None
    rating_change: float | None
    performance: int | None


class BoardPlace(PlayerScore):
    board: int
    rank: int
    team: Entrant


class BestByBoard(TypedDict):
    round: int
    players: list[BoardPlace]


class Working(TypedDict):
    """`terms` has what each round adds, or is empty if the tie-break is no sum. `cut` has the rounds left out."""

    code: str
    value: float | None
    terms: list[float | None]
    cut: list[int]
    conclusion: str


class TeamPage(TypedDict):
    """`rank` and `tiebreaks` are those after `round`. The roster's scores include every result so far."""

    team: Entrant
    round: int
    rank: int | None
    roster: list[PlayerScore]
    matches: list[TeamMatch]
    tiebreaks: list[Working]


class Fact(TypedDict):
    """`values` has one for each competitor. Colours played are letters, such as "WBW"."""

    label: str
    values: list[str]


class RuledOut(TypedDict):
    name: str
    reason: str


class Reasons(TypedDict):
    """`caption` says what the alternatives in `ruled_out` are, and `more` counts those that are not listed."""

    heading: str
    paragraphs: list[str]
    caption: str
    ruled_out: list[RuledOut]
    more: int


class Explanation(TypedDict):
    """`competitors` has White first. If the round `differs` from the one that the rules give now, `notice` says how."""

    round: int
    board: int
    competitors: list[Entrant]
    facts: list[Fact]
    differs: bool
    notice: str
    sections: list[Reasons]
    footnote: str


class Prize(TypedDict):
    name: str
    item: str


class Winner(TypedDict):
    """`player` may be a team. For a board's prize, `rank` is that on the board."""

    rank: int
    player: Entrant
    prizes: list[Prize]
    amount: float


class Prizes(TypedDict):
    round: int
    final: bool
    currency: str
    winners: list[Winner]


class PlayerSummary(TypedDict):
    id: int
    name: str
    title: str
    federation: str
    club: str
    fide_id: int | None
    birth_year: int | None


class Players(TypedDict):
    results: list[PlayerSummary]
    next: str | None


class Rating(TypedDict):
    """`rating` is the last `published` one plus the changes that are not yet in it."""

    rating_list: str
    rating: int | None
    published: int | None
    peak: int | None
    games: int


class Appearance(TypedDict):
    """One tournament of a player's history."""

    tournament: str
    page: str
    date: str
    rating_list: str | None
    start_rating: int | None
    k: int | None
    rating_change: float | None
    performance: int | None
    rating_after: int | None


class Player(PlayerSummary):
    ratings: list[Rating]
    history: list[Appearance]


class Listed(TypedDict):
    rank: int
    player: PlayerSummary
    rating: int
    published: int | None
    change: int
    games: int
    peak: int | None
    last_played: str | None


class RatingList(TypedDict):
    results: list[Listed]
    next: str | None
