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
from players.shared.messages import Counted, Message
from tournaments.models.entry import Entry
from tournaments.models.game import Game
from tournaments.models.tournament import Tournament


def as_message(label: Promise) -> Message:
    """The label of a field or of a choice, in no one's language."""
    with translation.override(None):
        return Message(str(label))


class MessageEncoder(json.JSONEncoder):
    def default(self, value: Any) -> Any:
        if isinstance(value, Message):
            return {"template": value.template, "plural": value.plural, "values": value.values}
        if isinstance(value, Promise):
            return as_message(value)
        return value.isoformat() if isinstance(value, date) else super().default(value)


class MessageDecoder(json.JSONDecoder):
    def decode(self, text: str, *options: Any) -> Any:
        return _decoded(super().decode(text))


def _decoded(stored: Any) -> Any:
    if isinstance(stored, list):
        return tuple(map(_decoded, stored))
    if not isinstance(stored, dict):
        return stored
    values = {name: _decoded(value) for name, value in stored["values"].items()}
    if stored["plural"]:
        return Counted(stored["template"], stored["plural"], **values)
    return Message(stored["template"], **values)


class LogLine(models.Model):
    """`before` and `after` each hold text, a number, a message, or a tuple of these."""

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
        return _worded(self.before)

    @property
    def after_text(self) -> str:
        return _worded(self.after)


def _worded(value: Any) -> str:
    return "; ".join(map(str, value)) if isinstance(value, tuple) else str(value)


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
