"""Who takes part, and what is arranged for them."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from players.models import Person, Player
from players.shared.messages import Message
from tournaments.models.tournament import Tournament
from tournaments.rules.crosstable import MAX_ROUNDS, points_figure


class PlayersOnly(models.Manager["Entry"]):
    def get_queryset(self) -> "models.QuerySet[Entry]":
        return super().get_queryset().filter(player__isnull=False)


class Entry(Person):
    """A player in one tournament, with the rating and K that they started it with.

    A team has an entry too, without a player, so that it is numbered, paired and withdrawn as a player is. Only
    `with_teams` and `Tournament.competitors` show such entries.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    # Typed as always there, since the code that asks for it has only players' entries.
    player: "models.ForeignKey[Player, Player]" = models.ForeignKey(  # type: ignore[assignment]
        Player, models.PROTECT, null=True, related_name="entries"
    )
    birth_date = models.DateField(null=True, blank=True)  # only if this tournament's staff supplied it
    number = models.PositiveSmallIntegerField(_("pairing number"), default=0)
    rating = models.PositiveSmallIntegerField(_("rating"), default=0)  # 0 is unrated
    rating_typed = models.BooleanField(default=False)  # rather than taken from the list
    k = models.PositiveSmallIntegerField(_("K"), default=0)
    k_typed = models.BooleanField(default=False)  # rather than given by the list's rules
    rating_source = models.CharField(max_length=13, blank=True)  # the list that gave an untyped rating
    rating_month = models.DateField(null=True, blank=True)  # of that list, if it is one of FIDE's
    seed_rating = models.PositiveSmallIntegerField(null=True, blank=True)  # None if the start rating seeds the player
    seed_source = models.CharField(max_length=13, blank=True)
    national_id = models.CharField(_("national ID"), max_length=11, blank=True)
    national_rating = models.PositiveSmallIntegerField(_("national rating"), default=0)
    national_typed = models.BooleanField(default=False)  # rather than taken from the national list
    # By START or NATIONAL, the list's rating that the arbiter has seen and chosen not to take.
    declined_ratings = models.JSONField(default=dict, blank=True)

    checked_in = models.BooleanField(default=False)  # for round 1
    present_in = models.PositiveSmallIntegerField(default=0)  # the later round for which they have checked in
    absent_in = models.PositiveSmallIntegerField(default=0)  # the later round that is paired without them
    no_show = models.BooleanField(default=False)  # left out at check-in: in no table until admitted as a late entry
    withdrawn_from = models.PositiveSmallIntegerField(null=True, blank=True)  # the first round that they miss
    gave_notice = models.BooleanField(default=False)  # of that withdrawal, and so meant to play until then
    struck_out = models.BooleanField(default=False)
    expelled = models.BooleanField(default=False)  # withdrawn as well, and without a rank
    no_half_point_byes = models.BooleanField(default=False)
    fixed_board = models.PositiveSmallIntegerField(_("fixed board"), null=True, blank=True)
    virtual_points = models.JSONField(null=True, blank=True)  # tenths, round by round
    play_off = models.PositiveSmallIntegerField(default=0)  # the place among those whom no tie-break separates
    play_off_on_points = models.PositiveSmallIntegerField(default=0)  # the place among all who have the same points
    typed_tiebreak = models.IntegerField(null=True, blank=True)  # hundredths
    passed_over = models.BooleanField(default=False)  # wins no prize

    objects = PlayersOnly()
    with_teams = models.Manager()

    class Meta:
        ordering = ["number", "id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_per_player")]

    @property
    def record_id(self) -> int:
        """The player's id in the registry; 0 for a team."""
        return self.player_id or 0

    @property
    def is_team(self) -> bool:
        return not self.player_id

    def misses(self, round_number: int) -> bool:
        """Whether they have withdrawn by that round."""
        return self.withdrawn_from is not None and self.withdrawn_from <= round_number


class ByeRequest(models.Model):
    """A bye arranged for a round that is not paired yet."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="bye_requests")
    round_number = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=1)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "round_number"], name="one_bye_request_per_round")]

    def __str__(self) -> str:
        return f"{self.outcome} in round {self.round_number}"


class Adjustment(models.Model):
    """Bonus points, or a penalty if negative."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="adjustments")
    round_number = models.PositiveSmallIntegerField(_("round"))
    points = models.SmallIntegerField()  # tenths; for a team, of match points
    game_points = models.SmallIntegerField(default=0)  # only for a team
    reason = models.CharField(_("reason"), max_length=200, blank=True)

    def __str__(self) -> str:
        return self.reason

    @property
    def amount(self) -> Message | str:
        if not self.entry.is_team:
            return points_figure(self.points)
        points = {"match": points_figure(self.points), "game": points_figure(self.game_points)}
        return Message("match points %(match)s, game points %(game)s", **points)


class KeepApart(models.Model):
    """Players who must not meet in some rounds."""

    class Kind(models.TextChoices):
        PLAYERS = "players", _("Chosen players")
        CLUB = "club", _("Clubmates")
        FEDERATION = "federation", _("Compatriots")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="kept_apart")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PLAYERS)
    entries = models.ManyToManyField(Entry, blank=True, related_name="+")
    first_round = models.PositiveSmallIntegerField(_("from round"), default=1)
    last_round = models.PositiveSmallIntegerField(_("to round"), default=MAX_ROUNDS)
    # A rule that began or ended "from now on" also does so for a round that is taken back and paired again.
    began_at_once = models.BooleanField(default=True)
    lifted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def members(self) -> "models.QuerySet[Entry]":
        """The chosen players or teams."""
        return self.entries(manager="with_teams").all()
