"""The points column: a cross-check, and in old files the only sign of the scoring or of a bye's value."""

from players.shared.messages import Message
from tournaments.formats.trf.player_lines import BLANK, PlayerLine
from tournaments.formats.warnings import FileWarning
from tournaments.rules.crosstable import Crosstable, Outcome, Player, Points, Scoring, Turn, points_text

USUAL_SCORINGS = [
    Scoring(win, draw, loss, bye)
    for win, draw, loss in ((10, 5, 0), (30, 10, 0), (20, 10, 0), (30, 20, 10), (30, 15, 0))
    for bye in dict.fromkeys((win, draw, 10, 0))
]


def shortfalls(table: Crosstable, lines: dict[int, PlayerLine], numbers: list[int]) -> dict[int, Points]:
    """For those whose results do not give their stated points: how many are missing."""
    worth = table.scoring.by_outcome()
    in_progress = table.rounds_complete < table.rounds_paired
    found = {}
    for number in numbers:
        player, stated = table.players[number], lines[number].points or 0
        missing = stated - sum([worth[turn[0]] for turn in player.turns])
        adjusted = sum([points for _, points in player.adjustments])
        if missing != adjusted and not excused(player, worth, in_progress) & {missing, missing - adjusted}:
            found[number] = missing - adjusted
    return found


def excused(player: Player, worth: dict[Outcome, Points], in_progress: bool) -> set[Points]:
    """Programs differ on counting byes entered ahead, a round in progress, and an unknown result as a draw."""
    ahead = [worth[bye] for _, bye in player.byes_ahead]
    differences = {0, sum(ahead), sum(ahead[:1])}
    differences.add(worth[Outcome.DRAW] * sum(turn.outcome is Outcome.PENDING for turn in player.turns))
    if in_progress:
        differences.add(-worth[player.turns[-1].outcome])
    return differences


def reconcile(
    table: Crosstable, lines: dict[int, PlayerLine], scoring_stated: bool, warnings: list[FileWarning]
) -> Crosstable:
    if not any(entry.points for entry in lines.values()):
        return table
    numbers = [number for number, entry in lines.items() if entry.points is not None]
    missing = shortfalls(table, lines, numbers)
    if missing and not scoring_stated and (scoring := likeliest_scoring(table, lines, numbers)) != table.scoring:
        table = table._replace(scoring=scoring)
        missing = shortfalls(table, lines, numbers)
        win, draw, loss, bye = map(points_text, scoring[:4])
        message = Message(
            "The points column implies %(scoring)s scoring, with %(bye)s for the bye.",
            scoring=f"{win}–{draw}–{loss}",
            bye=bye,
        )
        warnings.append(FileWarning(message))
    if not missing:
        return table

    players = dict(table.players)
    bye_is_a_win = table.scoring.pairing_bye == table.scoring.win
    bye_taken = {i for p in players.values() for i, turn in enumerate(p.turns) if turn.outcome is Outcome.PAIRING_BYE}
    for number, points in missing.items():
        player, entry = players[number], lines[number]
        stated = points_text(entry.points or 0)
        if byes := byes_worth(points, player, table.scoring):
            turns = list(player.turns)
            for index, bye in byes.items():
                allocated = bye is Outcome.FULL_BYE and index not in bye_taken and bye_is_a_win
                turns[index] = Turn(Outcome.PAIRING_BYE if allocated else bye)
                bye_taken |= {index} if allocated else set()
            players[number] = player._replace(turns=tuple(turns))
            worth = table.scoring.by_outcome()
            given = tuple(
                Message("%(points)s in round %(round)s", points=points_text(worth[bye]), round=index + 1)
                for index, bye in byes.items()
            )
            message = Message(
                "%(name)s has %(stated)s in the points column, so rounds without a result are taken as byes: %(byes)s.",
                name=player.name,
                stated=stated,
                byes=given,
            )
        else:
            message = wrong_total(player.name, entry.points or 0, points)
        warnings.append(FileWarning(message, entry.line))
    return table._replace(players=players)


def wrong_total(name: str, stated: Points, missing: Points) -> Message:
    return Message(
        "%(name)s has %(stated)s in the points column, but the results give %(total)s. The results are used.",
        name=name,
        stated=points_text(stated),
        total=points_text(stated - missing),
    )


def likeliest_scoring(table: Crosstable, lines: dict[int, PlayerLine], numbers: list[int]) -> Scoring:
    """The usual scoring that explains most of the points column, if it explains nearly all."""
    with_bye = [n for n in numbers if any(turn.outcome is Outcome.PAIRING_BYE for turn in table.players[n].turns)]
    sample = list({*numbers[:100], *with_bye[:100]})

    def unexplained(scoring: Scoring) -> int:
        missing = shortfalls(table._replace(scoring=scoring), lines, sample)
        return sum(not byes_worth(points, table.players[number], scoring) for number, points in missing.items())

    best = min(USUAL_SCORINGS, key=unexplained)
    return best if unexplained(best) <= len(sample) // 10 else table.scoring


def byes_worth(points: Points, player: Player, scoring: Scoring) -> dict[int, Outcome]:
    """Byes for blank rounds that make up `points`, by index: as many halves as possible, the earliest first."""
    blanks = [index for index, turn in enumerate(player.turns) if turn is BLANK]
    half, full = scoring.draw - scoring.zero_bye, scoring.win - scoring.zero_bye
    for fulls in range(len(blanks) + 1):
        rest = points - fulls * full
        halves = rest // half if half > 0 else 0
        if rest == halves * half and 0 <= halves <= len(blanks) - fulls:
            return dict(zip(blanks, [Outcome.HALF_BYE] * halves + [Outcome.FULL_BYE] * fulls, strict=False))
    return {}
