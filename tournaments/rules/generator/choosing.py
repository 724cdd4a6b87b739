"""Settings from what the user asks for. Chance chooses the rest, so that it suits what was asked."""

from random import Random
from typing import Any

from players.rules.people import MAX_RATING
from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.rules.crosstable import MAX_PLAYERS, MAX_ROUNDS
from tournaments.rules.generator.settings import Settings
from tournaments.rules.pairing.acceleration import allows_baku
from tournaments.rules.structures.round_robin import cycle_length
from tournaments.rules.tiebreaks.codes import choose, parse, usable

MAX_TEAMS = 999  # TRF has three columns for a team's number.
ABSENCES = ("half_byes", "zero_byes", "full_byes", "withdrawals", "late")
ONLY_FOR_TEAMS = ("reserves", "forfeited_matches", "empty_boards", "out_of_order")
HIGHEST_PER_CENT = {
    "unrated": 15,
    "forfeits": 8,
    "odd_results": 2,
    "half_byes": 6,
    "zero_byes": 4,
    "full_byes": 1,
    "withdrawals": 2,
    "late": 8,
    "forfeited_matches": 4,
    "empty_boards": 4,
    "out_of_order": 10,
}
# Whoever asks for no zero-point byes does not expect withdrawals either, and so on.
RULED_OUT_BY = {
    "zero_byes": ("withdrawals", "late"),
    "forfeits": ("forfeited_matches", "empty_boards"),
    "ratings": ("unrated",),
    "rating_range": ("unrated",),
}
# The chances in each group rule each other out, so they add up to at most 1.
ALTERNATIVES = (("half_byes", "zero_byes", "full_byes"), ("forfeits", "odd_results"))
FOR_PLAYERS = "DE WIN WON BPG BWG PS REP BH BH/C1 BH/C2 BH/M1 AOB SB SB/C1 KS ARO ARO/C1 TPR PTP APRO APPO"
FOR_TEAMS = "MPvGP EDE EMMSB EMGSB EGMSB EGGSB EMMSB/C1 EMGSB/C1 BH BH/C1 BH:GP PS"


def choose_settings(seed: int, **asked: Any) -> Settings:
    """`asked` are fields of Settings. The format and the scoring are not left to chance."""
    dice, base = Random(f"settings {seed}"), Settings(0, 0)._replace(**asked)
    structure = base.format.structure
    competitors = asked.get("competitors", len(base.ratings) or _field_size(base, dice))
    longest = min(max(competitors // 2, 1), 11)
    lowest = dice.randrange(1400, 2201, 50)
    tiebreaks = usable((FOR_TEAMS if structure.for_teams else FOR_PLAYERS).split(), structure)
    # One unrated player puts the tie-breaks by rating out of force (C.07 art. 10), so chance never has both.
    if base.unrated or 0 in base.ratings:
        tiebreaks = tuple(code for code in tiebreaks if not parse(code).definition.needs_ratings)
    chosen: dict[str, Any] = {
        "competitors": competitors,
        "rounds": structure.rounds_for(competitors) or dice.randint(min(longest, 5), longest),
        "rating_range": (lowest, dice.randrange(lowest + 200, 2801, 50)),
        "tiebreaks": tuple(dice.sample(tiebreaks, dice.randint(2, 5))),
        "baku": dice.random() < 0.25 and _can_be_accelerated(base),
        "draws": dice.randint(10, 50) / 100,
        "reserves": dice.randint(0, 2),
    }
    left_out = not_applicable(base).union(*(RULED_OUT_BY.get(name, ()) for name in asked))
    if any(each.definition.needs_ratings for each in choose(asked.get("tiebreaks", chosen["tiebreaks"]), structure)):
        left_out.add("unrated")
    for name, highest in HIGHEST_PER_CENT.items():
        if name not in left_out and dice.random() < 0.7:
            chosen[name] = dice.randint(1, highest) / 100
    settings = base._replace(**chosen | asked)
    for names in ALTERNATIVES:
        if _too_likely(settings, names):
            settings = settings._replace(**{name: asked.get(name, 0) for name in names})
    _check_size(settings)
    _check_choices(settings)
    return settings


def not_applicable(settings: Settings) -> set[str]:
    """The names of the settings that mean nothing in this format, or beside given ratings."""
    structure = settings.format.structure
    return {
        *(() if structure.takes_requests else ABSENCES),
        *(() if structure.for_teams else ONLY_FOR_TEAMS),
        *(("rating_range", "unrated") if settings.ratings else ()),
    }


def _field_size(settings: Settings, dice: Random) -> int:
    structure, rounds = settings.format.structure, settings.rounds
    if structure.fixed_field:
        fitting = [size for size in range(2, MAX_ROUNDS + 2) if structure.rounds_for(size) == rounds]
        return dice.choice(fitting or range(4, 13))
    fewest = max(2 * rounds, 10)
    return dice.randint(fewest, fewest + (20 if structure.for_teams else 70))


def _can_be_accelerated(settings: Settings) -> bool:
    """Teams are accelerated only by match points (C.04.7)."""
    format, scoring = settings.format, settings.scoring
    if format.for_teams:
        if format.team_rules.primary != "mp":
            return False
        scoring = format.team_rules.scoring(format.team_rules.primary, scoring)
    return format.engine.by_scoregroups and allows_baku(scoring)


def _too_likely(settings: Settings, names: tuple[str, ...]) -> bool:
    total: float = sum(getattr(settings, name) for name in names)
    return round(total, 9) > 1


def _check_size(settings: Settings) -> None:
    format, size, rounds = settings.format, settings.competitors, settings.rounds
    if format.for_teams:
        most = min(MAX_TEAMS, MAX_PLAYERS // (format.team_rules.boards + settings.reserves))
        if not 2 <= size <= most:
            raise Refused(Message("With teams of this size, the number of teams is from 2 to %(most)d.", most=most))
    elif not 2 <= size <= MAX_PLAYERS:
        raise Refused(Message("The number of players is from 2 to %(most)d.", most=MAX_PLAYERS))
    most = MAX_ROUNDS if format.for_teams else MAX_ROUNDS // format.match_rules.games
    if not 1 <= rounds <= most:
        raise Refused(Message("The number of rounds is from 1 to %(most)d, not %(rounds)d.", most=most, rounds=rounds))
    if (needed := format.structure.rounds_for(size)) and rounds != needed:
        raise Refused(
            Message(
                "In this system, a field of %(size)d sets the number of rounds at %(needed)d.", size=size, needed=needed
            )
        )
    if format.engine.by_scoregroups and rounds > cycle_length(size):
        raise Refused(
            Message(
                "In a Swiss, a field of %(size)d has run out of opponents after round %(last)d.",
                size=size,
                last=cycle_length(size),
            )
        )


def _check_choices(settings: Settings) -> None:
    if settings.ratings and len(settings.ratings) != settings.competitors:
        raise Refused(
            Message(
                "A field of %(size)d needs as many ratings, not %(given)d.",
                size=settings.competitors,
                given=len(settings.ratings),
            )
        )
    if not all(0 <= rating <= MAX_RATING for rating in (*settings.ratings, *settings.rating_range)):
        raise Refused(Message("A rating is from 1 to %(most)d, or 0 for the unrated.", most=MAX_RATING))
    if settings.baku and not _can_be_accelerated(settings):
        raise Refused(
            Message(
                "Baku acceleration needs a Swiss in which a win is worth two draws and a loss nothing. "
                "Teams must be ranked by match points."
            )
        )
    if any(_too_likely(settings, names) for names in ALTERNATIVES):
        raise Refused(Message("The byes together, and the forfeits with the odd results, cannot exceed 100 per cent."))
