"""The formats in which a tournament can be played. Each joins a structure, a pairing engine and a kind of match."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from players.shared.messages import Counted, Message
from tournaments.rules.knockout.options import LEVEL_MATCH, MATCH_GAMES, THIRD_PLACE
from tournaments.rules.options import CYCLES, GAMES, KEIZER_OPTIONS, SWAP_ROUNDS, Option
from tournaments.rules.teams.options import FOR_ALL_TEAMS, FOR_TEAM_KNOCKOUT, FOR_TEAM_SWISS

if TYPE_CHECKING:
    from tournaments.rules.matches import MatchRules
    from tournaments.rules.pairing.engine import Engine
    from tournaments.rules.structures.structure import Structure
    from tournaments.rules.teams.rules import TeamRules

Options = Mapping[str, Any]
"""A format's settings, as JSON holds them. Each of its three parts reads those that it knows."""


class Recipe(NamedTuple):
    """Classes are given by name, so that a command imports only the engine that its file needs."""

    label: Message
    structure: str  # a class under rules/structures
    engine: str  # a class under rules/pairing
    options: Options = {}
    match_rules: str = "matches.MatchRules"  # a class under rules
    teams: bool = False  # the competitors are teams, and the options hold their TeamRules
    offers: tuple[Option, ...] = ()  # what the organiser may choose


_TEAM_MATCH = "teams.match_rules.TeamMatchRules"
RECIPES = {
    "swiss": Recipe(Message("Swiss"), "swiss.Swiss", "dutch.engine.Dutch"),
    "round-robin": Recipe(Message("Round robin"), "round_robin.RoundRobin", "berger.Berger", offers=(CYCLES, GAMES)),
    "double-round-robin": Recipe(
        Message("Double round robin"), "round_robin.RoundRobin", "berger.Berger", {"cycles": 2}, offers=(SWAP_ROUNDS,)
    ),
    "double-swiss": Recipe(Message("Double Swiss"), "swiss.Swiss", "upfloat.double.DoubleSwiss", {"games": 2}),
    "keizer": Recipe(Message("Keizer"), "keizer.Keizer", "keizer.Keizer", offers=KEIZER_OPTIONS),
    "knockout": Recipe(
        Message("Knockout"),
        "knockout.Knockout",
        "knockout.ByBracket",
        match_rules="knockout.match_rules.KnockoutMatchRules",
        offers=(MATCH_GAMES, LEVEL_MATCH, THIRD_PLACE),
    ),
    "by-hand": Recipe(Message("Paired by hand"), "swiss.Swiss", "manual.Manual", offers=(GAMES,)),
    "team-round-robin": Recipe(
        Message("Team round robin"),
        "teams.TeamRoundRobin",
        "berger.Berger",
        match_rules=_TEAM_MATCH,
        teams=True,
        offers=(CYCLES, *FOR_ALL_TEAMS),
    ),
    "team-swiss": Recipe(
        Message("Team Swiss"),
        "teams.TeamSwiss",
        "upfloat.teams.TeamSwiss",
        match_rules=_TEAM_MATCH,
        teams=True,
        offers=FOR_TEAM_SWISS,
    ),
    "team-knockout": Recipe(
        Message("Team knockout"),
        "team_knockout.TeamKnockout",
        "knockout.ByBracket",
        match_rules="teams.knockout.TeamKnockoutMatchRules",
        teams=True,
        offers=(*FOR_TEAM_KNOCKOUT, THIRD_PLACE),
    ),
}
INDIVIDUAL_FORMATS = tuple(code for code, recipe in RECIPES.items() if not recipe.teams)


class Format(NamedTuple):
    """A tournament's format. Ask its three parts what they do, never which ones they are."""

    code: str  # a key of RECIPES; the API calls it `system`
    options: Options = {}  # those that differ from the recipe's

    @property
    def label(self) -> Message:
        return RECIPES[self.code].label

    @property
    def description(self) -> tuple[Message, ...]:
        """The label, with the cycles and the games of a match where the organiser has chosen more than one."""
        words, chosen = [self.label], {option.key: self.all_options[option.key] for option in self.offers}
        if (cycles := chosen.get("cycles", 1)) > 1:
            words.append(Counted("%(count)d cycle", "%(count)d cycles", count=cycles))
        if (games := chosen.get("games", 1)) > 1:
            words.append(Counted("%(count)d game a match", "%(count)d games a match", count=games))
        return tuple(words)

    @property
    def offers(self) -> tuple[Option, ...]:
        return RECIPES[self.code].offers

    @property
    def all_options(self) -> Options:
        """With the defaults filled in."""
        recipe = RECIPES[self.code]
        return {**{option.key: option.default for option in recipe.offers}, **recipe.options, **self.options}

    @property
    def structure(self) -> "Structure":
        structure: Structure = self._build(f"structures.{RECIPES[self.code].structure}")
        return structure

    @property
    def engine(self) -> "Engine":
        name = "manual.Manual" if self.options.get("by_hand") else RECIPES[self.code].engine
        engine: Engine = self._build(f"pairing.{name}")
        return engine

    @property
    def match_rules(self) -> "MatchRules":
        match_rules: MatchRules = self._build(RECIPES[self.code].match_rules)
        return match_rules

    @property
    def for_teams(self) -> bool:
        return RECIPES[self.code].teams

    @property
    def team_rules(self) -> "TeamRules":
        from tournaments.rules.teams.rules import TeamRules  # which imports this module

        return TeamRules.from_options(self.all_options)

    def with_options(self, **changes: Any) -> "Format":
        """Those that have their default are left out, so that two formats which mean the same are equal."""
        defaults, options = Format(self.code).all_options, {**self.options, **changes}
        return self._replace(options={key: value for key, value in options.items() if value != defaults.get(key)})

    def paired_by_hand(self) -> "Format":
        """The same structure, with the arbiter as its engine."""
        return self._replace(options={**self.options, "by_hand": True})

    def _build(self, path: str) -> Any:
        module, name = path.rsplit(".", 1)
        return getattr(import_module(f"tournaments.rules.{module}"), name)(self.all_options)


SWISS, DOUBLE_SWISS, BY_HAND = Format("swiss"), Format("double-swiss"), Format("by-hand")
KEIZER, KNOCKOUT = Format("keizer"), Format("knockout")
ROUND_ROBIN, DOUBLE_ROUND_ROBIN = Format("round-robin"), Format("double-round-robin")
