"""Erasing an anonymised player's name from tournaments, and finding the free text that only a person can judge."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.urls import reverse

from players.actions.records import FreeText
from players.models import Player
from players.rules.mentions import Mentions
from players.rules.names import name_key
from players.rules.people import differ
from players.shared.messages import Counted, Message
from players.signals import free_text_asked, player_anonymised
from tournaments.actions.change import changing
from tournaments.actions.registry import entries_of, update_entry
from tournaments.models import Adjustment, LogLine, Match, Role, SignUp, Team, Tournament
from tournaments.models.info import Info
from tournaments.models.log import is_details, name_in
from tournaments.models.prize import PrizeCategory
from tournaments.models.revisions import raise_revisions
from tournaments.models.site import Site
from tournaments.models.staff import tournaments_of

_SETTINGS_IN_WORDS = ("name", "section", "place", "chief_arbiter", "deputies")


@receiver(player_anonymised)
def forget_player(player: Player, before: Mapping[str, Any], user: User, **_others: Any) -> None:
    spellings, own_lines = _spellings(player, before["name"])
    mentions, theirs = Mentions(spellings), _tournaments_around(player)
    for line in own_lines:
        if is_details(line.after):
            line.before = line.after = ""
        line.player, line.removed_name = player, ""
        line.save()
    _erase_from_logs(player, user, mentions, theirs)
    Adjustment.objects.filter(entry__player=player).update(reason="")
    Match.objects.filter(seats__entry__player=player).exclude(ruling="").update(ruling="–")
    _delete_sign_ups(player, Player(**before), spellings)
    for sign_up in SignUp.objects.filter(tournament__in=theirs).exclude(comment=""):
        # Staff cannot edit what someone else wrote, so even a part of the name is blanked.
        comment = mentions.replace_parts(mentions.replace_whole(sign_up.comment, "…"), "…")
        SignUp.objects.filter(pk=sign_up.pk).update(comment=comment)
    for tournament in theirs.exclude(announcement="").order_by("pk"):
        with changing(tournament):
            tournament.announcement = mentions.replace_whole(tournament.announcement, player.name)
            tournament.save(update_fields=["announcement"])
    for entry in entries_of(player):
        erased = {**player.person_fields(), "birth_date": None, "national_id": ""}
        update_entry(entry, user, Message("Anonymised a player"), erased)


@receiver(free_text_asked)
def find_free_text(player: Player, user: User, **_others: Any) -> list[FreeText]:
    """Near the player's own tournaments a part of the name is enough. Elsewhere it must stand whole."""
    mentions = Mentions(_spellings(player, player.name)[0])
    theirs = set(_tournaments_around(player).values_list("pk", flat=True))
    found = []
    for tournament, page, kind, text in _free_text(player, user):
        near = tournament.pk in theirs
        if near and page[0] == "manage-hall":
            text = mentions.replace_whole(text, "…")  # as `forget_player` will do
        if mentions.whole_in(text) or (near and mentions.part_in(text)):
            address = "" if tournament.deleted_at else reverse(page[0], args=[tournament.slug, *page[1:]])
            found.append(FreeText(str(tournament), kind, text, address))
    site = Site.current()
    if mentions.whole_in(site.welcome):
        address = reverse("manage-site") if user.is_superuser else ""
        found.append(FreeText(str(site), Message("home page"), site.welcome, address))
    return found


def _free_text(player: Player, user: User) -> Iterator[tuple[Tournament, tuple[Any, ...], Any, str]]:
    """Each text's tournament, the page on which it is edited, its label, and the text itself."""
    editable = tournaments_of(user, Role.ARBITER)
    tournaments = {tournament.pk: tournament for tournament in editable}
    for tournament in tournaments.values():
        yield tournament, ("manage-hall",), Message("announcement"), tournament.announcement
        for field in _SETTINGS_IN_WORDS:
            label = getattr(Tournament, field).field.verbose_name
            yield tournament, ("settings",), label, getattr(tournament, field)
    for info in Info.objects.filter(tournament__in=editable):
        for field in ("venue", "contact", "how_to_pay", "regulations"):
            for line in getattr(info, field).splitlines():
                yield tournaments[info.pk], ("manage-info",), getattr(Info, field).field.verbose_name, line
    for category in PrizeCategory.objects.filter(tournament__in=editable):
        for prize in category.prizes:
            yield tournaments[category.tournament_id], ("edit-prizes", category.pk), Message("prize"), prize.item
    teams = Team.objects.filter(entry__tournament__in=editable).exclude(captain="")
    for pk, team, captain in teams.values_list("entry__tournament", "pk", "captain"):
        yield tournaments[pk], ("manage-team", team), Message("captain"), captain
    adjustments = Adjustment.objects.filter(entry__tournament__in=editable).exclude(entry__player=player)
    for pk, entry, reason in adjustments.values_list("entry__tournament", "entry", "reason"):
        yield tournaments[pk], ("entry", entry), Message("reason for a bonus or penalty"), reason


def _tournaments_around(player: Player) -> QuerySet[Tournament]:
    """Those in which the player is or was entered, and the other sections of their events."""
    logged = LogLine.objects.filter(player=player).values("tournament")
    own = Tournament.objects.filter(Q(pk__in=player.entries.values("tournament")) | Q(pk__in=logged))
    return Tournament.objects.filter(Q(pk__in=own) | Q(event__in=own.exclude(event=None).values("event")))


def _spellings(player: Player, name: str) -> tuple[set[str], list[LogLine]]:
    """Every name that the player has had here, and the log's lines about them."""
    lines = list(LogLine.objects.filter(player=player))
    names = {name, *player.entries.values_list("name", flat=True)}
    names |= set(SignUp.objects.filter(entry__player=player).values_list("name", flat=True))
    names |= {name_in(value) for line in lines for value in (line.before, line.after)}
    keys = set(map(name_key, names)) - {""}
    # A line whose record was deleted is known only by a name. Newest first, each correction leads to an earlier name.
    for line in LogLine.objects.filter(player=None).exclude(removed_name="", before="").iterator():
        if keys & {name_key(line.removed_name), name_key(name_in(line.after))}:
            lines.append(line)
            spelled = {line.removed_name, name_in(line.before), name_in(line.after)}
            names |= spelled
            keys |= set(map(name_key, spelled)) - {""}
    return names - {""}, lines


def _erase_from_logs(player: Player, user: User, mentions: Mentions, theirs: QuerySet[Tournament]) -> None:
    """Nobody can edit a line of the log, so near the player's tournaments even a part of the name is blanked."""
    near = set(theirs.values_list("pk", flat=True))

    def erased(text: str, tournament: int) -> str:
        text = mentions.replace_whole(text, player.name)
        return mentions.replace_parts(text, "…") if tournament in near else text

    reached = Q(tournament__in=near) | Q(tournament__in=tournaments_of(user, Role.ARBITER))
    changed = set()
    for line in LogLine.objects.filter(reached, opponent=None).exclude(before="", after=""):
        if is_details(line.after):
            continue  # someone else's, whose name may share a word
        values = _with_text((line.before, line.after), lambda text: erased(text, line.tournament_id))  # noqa: B023
        if values != (line.before, line.after):
            line.before, line.after = values
            line.save(update_fields=["before", "after"])
            changed.add(line.tournament_id)
    raise_revisions(Tournament.objects.filter(pk__in=changed))


def _with_text(value: Any, change: Callable[[str], str]) -> Any:
    """A logged value with each text in it changed, however deep. The templates of messages stay."""
    if isinstance(value, tuple):
        return tuple(_with_text(part, change) for part in value)
    if isinstance(value, Message):
        values = {name: _with_text(part, change) for name, part in value.values.items()}
        return Counted(value.template, value.plural, **values) if value.plural else Message(value.template, **values)
    return change(value) if isinstance(value, str) else value


def _delete_sign_ups(player: Player, former: Player, spellings: set[str]) -> None:
    keys, person = set(map(name_key, spellings)), former.described()
    waiting = SignUp.objects.filter(entry=None)
    own = [one.pk for one in waiting if name_key(one.name) in keys and not differ(one.described(), person)]
    for sign_up in SignUp.objects.filter(Q(entry__player=player) | Q(pk__in=own)).select_related("tournament"):
        with changing(sign_up.tournament):
            sign_up.delete()
