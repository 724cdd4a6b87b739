"""Our tie-breaks and ranks against those of gacrux, the checker of FIDE's Technical Commission."""

import random
from datetime import date
from fractions import Fraction

from tests.generator import STANDARD, THREE_ONE_ZERO, generate
from tests.peer import gacrux_result
from tournaments.formats.trf import write_trf
from tournaments.rules.format import DOUBLE_ROUND_ROBIN, ROUND_ROBIN, SWISS
from tournaments.rules.standings import rank
from tournaments.rules.tiebreaks.codes import every_tiebreak, parse

EVERY = every_tiebreak()
ON_FORE = [each.code for each in EVERY if each.definition.code == "FB" or each.modifiers.flag == "F"]


def case(seed):
    """A tournament, the round to rank it after, and the lists of tie-breaks to rank it by."""
    chance = random.Random(seed)
    system = chance.choices([SWISS, ROUND_ROBIN, DOUBLE_ROUND_ROBIN], [8, 1, 1])[0]
    players = chance.randint(4, 12) if system.structure.all_play_all else chance.randint(10, 60)
    rounds = system.structure.rounds_for(players) or chance.randint(4, 9)
    table = generate(
        seed,
        players,
        rounds,
        format=system,
        scoring=chance.choices([STANDARD, THREE_ONE_ZERO], [5, 1])[0],
        draws=chance.choice([0.1, 0.3, 0.6]),
        forfeits=chance.choice([0.02, 0.1]),
        byes=chance.choice([0.02, 0.1]),
        withdrawals=0.03,
        late=0.08,
        unrated=chance.choice([0, 0, 0.2]),
    )
    start = chance.choices([date(2026, 6, 1), date(2025, 6, 1)], [3, 1])[0]
    table = table._replace(details=table.details._replace(start=start, end=start), unrated_rating=1400)
    after = table.rounds_paired if chance.random() < 0.75 else chance.randint(1, table.rounds_paired)
    return table, after, tiebreak_lists(table, chance, after)


def tiebreak_lists(table, chance, after):
    """Every tie-break in one list, then two short lists with direct encounter."""
    structure = table.structure
    plain = [tiebreak.code for tiebreak in EVERY if tiebreak.allowed_in(structure) and tiebreak.code not in ON_FORE]
    if structure.all_play_all and after < table.rounds:
        # C.07 does not say what Koya's maximum is before everybody has had their free round.
        plain = [code for code in plain if not code.startswith("KS")]
    if not table.unrated_rating and not all(player.rating for player in table.players.values()):
        plain = [code for code in plain if not parse(code).definition.needs_ratings]
    fore = [] if structure.all_play_all else ON_FORE
    # In gacrux Fore Buchholz can change the values listed after it, so it comes last.
    short = [*chance.sample(plain, chance.randint(1, 3)), "DE", *chance.sample(fore, bool(fore))]
    return [plain + fore, list(dict.fromkeys(short)), ["DE", "WIN", "DE"]]


def gacrux_standings(table, after, codes, text=None):
    """By pairing number: the rank, the points, then each value. `text` is the table's TRF, where there is one."""
    options = ["-n", str(after), "-p" if table.structure.all_play_all else "-s", "-u", str(table.unrated_rating)]
    points = f"PTS:{table.format.team_rules.primary}" if table.teams else "PTS"
    result = gacrux_result("tiebreakchecker", text or write_trf(table), *options, "-t", points, *codes)
    return {
        each["cid"]: [each["rank"], *(None if value is None else Fraction(value) for value in each["tiebreakScore"])]
        for each in result["competitors"]
    }


def differences(table, after, codes, text=None):
    """Each as (code or "rank", pairing number, ours, gacrux's)."""
    theirs, ranking = gacrux_standings(table, after, codes, text), rank(table.competitors, codes, after=after)
    assert set(theirs) == set(ranking.table.players)
    for standing in ranking:
        number = standing.player.number
        ours = [standing.rank, Fraction(standing.points, 10)]
        ours += [
            None if v is None else Fraction(v, c.unit) for c, v in zip(ranking.columns, standing.tiebreaks, strict=True)
        ]
        for code, own, other in zip(["rank", "PTS", *codes], ours, theirs[number], strict=True):
            if (
                code.startswith(("AOB", "SSSC"))
                and own is not None
                and other is not None
                and abs(own - other) <= 0.005001
            ):
                continue
            if own != other:
                yield code, number, own, other
