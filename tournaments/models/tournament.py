"""A tournament and its settings."""

import secrets
import time
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from players.shared.messages import Message
from ratings.rules import norms
from tournaments.models.progress import Progress, progress_of
from tournaments.models.visibility import Visibility
from tournaments.rules.crosstable import Colour, Outcome, Scoring
from tournaments.rules.crowding import Crowding, crowding
from tournaments.rules.format import RECIPES, SWISS, Format
from tournaments.rules.groups import Group
from tournaments.rules.matches import MatchRules
from tournaments.rules.pairing.engine import Engine
from tournaments.rules.seeding import START, SeedBy, Seeding
from tournaments.rules.structures.structure import Structure

if TYPE_CHECKING:
    from tournaments.models.entry import Entry


def revision_now() -> int:
    """Revisions follow the clock, so that a restored backup never reuses one that a cache or a phone still holds."""
    return time.time_ns() // 1000


def new_key() -> str:
    return secrets.token_hex(16)


def format_choices() -> list[tuple[str, Any]]:
    return [(code, recipe.label) for code, recipe in RECIPES.items()]


class Event(models.Model):
    """Several tournaments, its sections, under one public page."""

    name = models.CharField(pgettext_lazy("not of a person", "name"), max_length=120)
    slug = models.SlugField(unique=True, max_length=80)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.slug])


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def visible(self) -> "TournamentQuerySet":
        return self.filter(deleted_at=None)

    def listed(self) -> "TournamentQuerySet":
        """The only ones that a public list, search or profile may mention."""
        return self.visible().filter(visibility=Visibility.LISTED)


class Tournament(models.Model):
    SPEEDS = [("standard", _("Standard (long games)")), ("rapid", _("Rapid")), ("blitz", _("Blitz"))]
    LISTS = [("own", _("Local rating (not FIDE)")), ("fide", _("FIDE rating")), ("", _("Not rated"))]
    NUMBERINGS = [("rating", _("By rating")), ("lot", _("By lot")), ("given", _("As they stand"))]
    COLOURS = [(Colour.WHITE.value, _("White")), (Colour.BLACK.value, _("Black"))]
    CLUB_TABLES = [("", _("None")), ("club", _("By school or club")), ("federation", _("By federation"))]
    ROUNDS_AHEAD = 5

    class Reports(models.TextChoices):
        OFF = "", _("No")
        WAIT = "wait", _("Yes, and a report waits until staff accept it")
        AT_ONCE = "at-once", _("Yes, and a report counts at once")

    name = models.CharField(pgettext_lazy("not of a person", "name"), max_length=120)
    slug = models.SlugField(unique=True, max_length=80)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="tournaments")
    event = models.ForeignKey(Event, models.SET_NULL, null=True, blank=True, related_name="sections")
    section = models.CharField(_("section"), max_length=40, blank=True)
    visibility = models.CharField(_("visibility"), max_length=6, choices=Visibility, default=Visibility.LISTED)

    place = models.CharField(_("place"), max_length=120, blank=True)
    federation = models.CharField(_("federation"), max_length=3, blank=True)
    start_date = models.DateField(_("first day"), default=date.today)
    end_date = models.DateField(_("last day"), default=date.today)
    chief_arbiter = models.CharField(_("chief arbiter"), max_length=120, blank=True)
    deputies = models.TextField(_("deputy arbiters"), blank=True, help_text=_("One on each line."))

    system = models.CharField(_("system"), max_length=20, choices=format_choices, default=SWISS.code)
    format_options = models.JSONField(default=dict, blank=True)
    rounds_planned = models.PositiveSmallIntegerField(_("rounds"), default=5)
    # While it is open, `rounds_planned` stays ROUNDS_AHEAD ahead of play.
    open_ended = models.BooleanField(_("leave the number of rounds open"), default=False)
    initial_colour = models.CharField(_("initial colour"), max_length=1, choices=COLOURS, blank=True)
    numbering = models.CharField(_("pairing numbers"), max_length=6, choices=NUMBERINGS, default="rating")
    accelerated = models.BooleanField(_("Baku acceleration"), default=False)
    chess960 = models.BooleanField(_("Chess960"), default=False)
    # Their numbers, round by round. They outlast a round that is taken back, so that it is no way to draw again.
    start_positions = models.JSONField(default=list, blank=True)
    bye_limit = models.PositiveSmallIntegerField(_("requested byes per player"), null=True, blank=True)
    scoring_points = models.JSONField(_("scoring"), default=dict)  # the fields of Scoring that differ from 1-½-0

    speed = models.CharField(_("speed"), max_length=10, choices=SPEEDS, default="standard")
    time_control = models.CharField(_("time control"), max_length=120, blank=True)
    rated_on = models.CharField(_("rating list"), max_length=4, choices=LISTS, default="own", blank=True)
    national_list = models.CharField(_("national list"), max_length=3, blank=True)  # a federation's code
    seed_lists = models.JSONField(default=list, blank=True)  # see Seeding; none means the start rating
    seed_by = models.CharField(max_length=7, default=SeedBy.FIRST.value)
    fide_rules_off = models.JSONField(default=list, blank=True)  # values of SpecialRule
    left_fide_mode = models.BooleanField(default=False)  # for good, whatever becomes of `rated_on`

    tiebreaks = models.JSONField(default=list)  # codes; none means the structure's default list
    unrated_rating = models.PositiveSmallIntegerField(default=0)  # what the unrated count as in tie-breaks
    unrated_left_out = models.BooleanField(default=False)  # games against them do not count in those tie-breaks
    show_games = models.BooleanField(_("show games played and percentage"), default=False)

    limit_conditions = models.JSONField(default=dict, blank=True)  # who may play: the fields of Group that are set
    first_table = models.PositiveSmallIntegerField(
        _("first table number"), default=1, validators=[MinValueValidator(1), MaxValueValidator(9999)]
    )
    club_table_by = models.CharField(_("team standings"), max_length=10, choices=CLUB_TABLES, blank=True)
    club_table_best = models.PositiveSmallIntegerField(
        _("players who count"), default=4, validators=[MinValueValidator(1), MaxValueValidator(99)]
    )
    club_table_full_only = models.BooleanField(_("leave out teams with fewer players"), default=False)

    player_reports = models.CharField(_("players report results"), max_length=7, choices=Reports, blank=True)
    report_key = models.CharField(max_length=32, default=new_key)  # a secret, which signs the codes on the slips
    kiosk_key = models.CharField(
        max_length=32, blank=True, db_index=True
    )  # the secret in a kiosk's link, if it has one

    announcement = models.TextField(_("announcement"), max_length=500, blank=True)
    source_digest = models.CharField(max_length=64, blank=True, db_index=True)  # of an imported event's games
    source_settings = models.JSONField(default=dict, blank=True)  # as the imported file gave them
    revision = models.BigIntegerField(default=revision_now)
    urgent_revision = models.BigIntegerField(default=0)  # the last one that no public page may lag behind
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = TournamentQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.name} · {self.section}" if self.section else self.name

    def get_absolute_url(self) -> str:
        return reverse("standings", args=[self.slug])

    @property
    def is_listed(self) -> bool:
        return self.visibility == Visibility.LISTED and not self.deleted_at

    @property
    def in_fide_mode(self) -> bool:
        return self.rated_on == "fide" and not self.left_fide_mode

    @cached_property
    def notices(self) -> list[Message]:
        """What an action has to tell the arbiter without asking. A staff page shows it afterwards."""
        return []

    @property
    def scoring(self) -> Scoring:
        return Scoring(**self.scoring_points)

    @property
    def seeding(self) -> Seeding:
        return Seeding(tuple(self.seed_lists) or (START,), SeedBy(self.seed_by))

    @property
    def format(self) -> Format:
        return Format(self.system, self.format_options)

    @property
    def structure(self) -> Structure:
        return self.format.structure

    @property
    def engine(self) -> Engine:
        return self.format.engine

    @property
    def match_rules(self) -> MatchRules:
        return self.format.match_rules

    @property
    def for_teams(self) -> bool:
        return self.format.for_teams

    @property
    def competitors(self) -> "models.QuerySet[Entry]":
        """The entries that are numbered and paired: the teams' in a team event, else the players'."""
        return self.entries(manager="with_teams").filter(player__isnull=self.for_teams)

    @property
    def field_size(self) -> int:
        """How many competitors there are."""
        return self.progress.teams if self.for_teams else self.progress.players

    @property
    def round_being_played(self) -> int:
        """The round that every page shows unless it is asked for another; 0 before the start."""
        return self.progress.round_being_played(self.structure)

    @property
    def round_to_enter(self) -> int:
        """The round being played or, once that is complete, the earliest one that still lacks a result."""
        playing, missing = self.round_being_played, self.progress.missing
        return playing if playing in missing else min(missing, default=playing)

    @property
    def round_to_check_in(self) -> int:
        """The next round to be published, or 0 if nobody can check in for it."""
        coming = self.progress.round + 1
        come_and_go = self.structure.takes_requests and coming <= self.rounds_planned
        return coming if (coming == 1 or come_and_go) and not self.for_teams else 0

    @property
    def limits(self) -> Group:
        return Group(**self.limit_conditions)

    @property
    def has_club_table(self) -> bool:
        return bool(self.club_table_by) and not self.for_teams

    @property
    def takes_reports(self) -> bool:
        """From the players. In a team event the captains report instead."""
        return bool(self.player_reports) and not self.for_teams

    @property
    def has_half_point_byes(self) -> bool:
        """In a Keizer the same outcome stands for club duty."""
        return self.structure.takes_requests and Outcome.HALF_BYE not in self.structure.bye_names

    @property
    def gives_norms(self) -> bool:
        games = self.rounds_planned * self.match_rules.games
        return self.rated_on == "fide" and self.speed == "standard" and games >= norms.GAMES

    @property
    def crowding(self) -> Crowding | None:
        """Whether a Swiss that is still to be paired has too many rounds for its field."""
        if not self.engine.by_scoregroups or self.open_ended or self.progress.round >= self.rounds_planned:
            return None
        return crowding(self.field_size, self.rounds_planned)

    def siblings(self) -> TournamentQuerySet:
        """The other sections of its event."""
        if not self.event_id:
            return Tournament.objects.none()
        return Tournament.objects.visible().filter(event=self.event_id).exclude(pk=self.pk).order_by("pk")

    @cached_property
    def progress(self) -> Progress:
        return progress_of({self.pk: self.rounds_planned})[self.pk]


def with_progress(tournaments: Iterable[Tournament]) -> list[Tournament]:
    """Reads the progress of them all at once."""
    listed = list(tournaments)
    progress = progress_of({each.pk: each.rounds_planned for each in listed})
    for tournament in listed:
        tournament.progress = progress[tournament.pk]
    return listed
