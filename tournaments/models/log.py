"""The record of every change. It holds values and no finished sentences, so each reader gets their own language."""

import json
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import translation
from django.utils.functional import Promise

from players.models import Player
from players.shared.messages import Counted, Figure, Message, worded
from tournaments.models.entry import Entry
from tournaments.models.game import Game
from tournaments.models.prize import Money
from tournaments.models.tournament import Tournament


def as_message(label: Promise) -> Message:
    """The label of a field or of a choice, in no one's language."""
    with translation.override(None):
        return Message(str(label))


class MessageEncoder(json.JSONEncoder):
    def encode(self, value: Any) -> str:
        return super().encode(_encoded(value))


def _encoded(value: Any) -> Any:
    match as_message(value) if isinstance(value, Promise) else value:
        case Message(template=template, plural=plural, values=values):
            return {"template": template, "plural": plural, "values": {name: _encoded(values[name]) for name in values}}
        case Money(cents, currency):
            return {"cents": cents, "currency": currency}
        case Figure() if "." in value:
            return {"figure": value}
        case date():
            return {"day": value.isoformat()}
        case tuple() | list():
            return list(map(_encoded, value))
    return value


class MessageDecoder(json.JSONDecoder):
    def decode(self, text: str, *options: Any) -> Any:
        return _decoded(super().decode(text))


def _decoded(stored: Any) -> Any:
    match stored:
        case {"template": template, "plural": plural, "values": parts}:
            values = {name: _decoded(part) for name, part in parts.items()}
            return Counted(template, plural, **values) if plural else Message(template, **values)
        case {"cents": cents, "currency": currency}:
            return Money(cents, currency)
        case {"figure": figure}:
            return Figure(figure)
        case {"day": day}:
            return date.fromisoformat(day)
        case list():
            return tuple(map(_decoded, stored))
    return stored


class LogLine(models.Model):
    """`before` and `after` each hold an amount of money, or anything that can be the value of a message."""

    class Source(models.TextChoices):
        CODE = "code"
        KIOSK = "kiosk"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    at = models.DateTimeField(auto_now_add=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    captain_of = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")  # acted in place of a user
    reported_by = models.CharField(max_length=5, choices=Source, blank=True)  # if the game's players acted
    action = models.CharField(max_length=120)  # the template of a message without values, such as "Withdrew a player"
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="log")
    round_number = models.PositiveSmallIntegerField(null=True)
    board = models.PositiveSmallIntegerField(null=True)
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    opponent = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")  # outlasts a removed entry
    removed_name = models.CharField(max_length=100, blank=True)  # stands in where there is no record to refer to
    before = models.JSONField(default=str, encoder=MessageEncoder, decoder=MessageDecoder)
    after = models.JSONField(default=str, encoder=MessageEncoder, decoder=MessageDecoder)
    result_before = models.CharField(max_length=8, blank=True)  # a result's codes, by which it can be undone
    result_after = models.CharField(max_length=8, blank=True)
    public = models.BooleanField(default=False)  # listed among the corrections, without the user
    departure = models.CharField(max_length=20, blank=True)  # the code of the FideRule that was departed from

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return str(Message(self.action))

    @property
    def player_name(self) -> str:
        person = self.entry or self.player
        return person.name if person else self.removed_name

    @property
    def public_name(self) -> str:
        """Someone who was removed or left out is no longer named in public."""
        return self.entry.name if self.entry and not self.entry.no_show else ""

    @property
    def before_text(self) -> str:
        return str(worded(self.before, "; "))

    @property
    def after_text(self) -> str:
        return str(worded(self.after, "; "))


def details(values: Mapping[str, Any], fields: Iterable[str]) -> tuple[Message, ...]:
    """Some fields of an entry, for `before` or `after`. Anonymising recognises them, and finds earlier names there."""
    labels = {field: getattr(Entry, field).field.verbose_name for field in fields}
    return tuple(
        Message("%(field)s %(value)s", field=label, value=in_words(field, values[field]))
        for field, label in labels.items()
    )


def in_words(field: str, value: Any) -> Any:
    """The value of an entry's field as a reader should see it."""
    sexes = {"w": Message("Woman"), "m": Message("Man")}
    return (sexes.get(value) if field == "sex" else value) or "–"


def is_details(logged: Any) -> bool:
    return isinstance(logged, tuple) and any(getattr(part, "template", "") == "%(field)s %(value)s" for part in logged)


def name_in(logged: Any) -> str:
    """The name among stored `details`, or ""."""
    parts = logged if is_details(logged) else ()
    return next((part.values["value"] for part in parts if part.values["field"] == Message("name")), "")
