"""Sentences as values, so that code without a reader at hand can still say something, in any language."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import Any

from players.shared.languages import localised

Translate = Callable[[str, str, int], str]
"""Takes a template, its plural or "", and a count. Gives the template in the reader's language."""


def _english(template: str, plural: str, count: int) -> str:
    return plural if plural and count != 1 else template


_translate: Translate = _english
_write_day: Callable[[date], str] = date.isoformat


def translate_with(translate: Translate, write_day: Callable[[date], str]) -> None:
    """The site plugs in Django's catalogues and dates. Commands that run without Django speak English."""
    global _translate, _write_day
    _translate, _write_day = translate, write_day


class Message:
    """An English template with `%(name)s` placeholders, and their values. `str()` words it for the present reader.

    A value is text, a number, a date, a `Figure`, another message, or a tuple of these, which is worded as a list. The
    template must be written out in the call, or the catalogues will not have it.
    """

    plural = ""

    def __init__(self, template: str, /, **values: Any) -> None:
        self.template, self.values = template, values

    def __str__(self) -> str:
        template = _translate(self.template, self.plural, self.values["count"] if self.plural else 1)
        return template % {name: worded(value) for name, value in self.values.items()} if self.values else template

    def __repr__(self) -> str:
        return f"Message({self.template!r}, **{self.values!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        return hash(self.template)


class Counted(Message):
    """A message whose wording depends on `count`."""

    def __init__(self, template: str, plural: str, /, *, count: int, **values: Any) -> None:
        super().__init__(template, count=count, **values)
        self.plural = plural


class Large(int):
    """A number that is easier to read with its thousands marked, as a limit is, and a year or a rating is not."""

    def __str__(self) -> str:
        return localised(f"{int(self):,}")


class Figure(str):
    """A figure such as 1,250.5, kept in the English way. `str()` gives it the present reader's marks."""

    def __str__(self) -> str:
        return localised(super().__str__())


def ordinal(number: int) -> Message:
    """The endings that English tells apart are enough for the other languages too. French has a word for 1 alone."""
    if number == 1:
        return Message("1st")
    endings = {
        1: Message("%(number)dst", number=number),
        2: Message("%(number)dnd", number=number),
        3: Message("%(number)drd", number=number),
    }
    usual = Message("%(number)dth", number=number)
    return usual if number % 100 in (11, 12, 13) else endings.get(number % 10, usual)


def some_names(everyone: Iterable[str], most: int = 20) -> Message | str:
    """A list of names, cut short. Semicolons part them, since a name may hold a comma."""
    names = list(everyone)
    first = "; ".join(names[:most])
    return Message("%(names)s; and %(more)d more", names=first, more=len(names) - most) if names[most:] else first


def worded(value: Any, separator: str = ", ") -> Any:
    """A message's value, ready for its placeholder."""
    if type(value) is tuple:
        return separator.join([str(worded(part)) for part in value])
    return _write_day(value) if type(value) is date else value
