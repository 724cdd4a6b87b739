"""The languages that Arpad speaks, and that of the present reader, for code that does not import Django."""

from collections.abc import Callable
from typing import NamedTuple


class Language(NamedTuple):
    name: str  # in the language itself
    decimal_mark: str = ","
    thousands_mark: str = "\N{NO-BREAK SPACE}"


ENGLISH = "en-gb"
LANGUAGES = {
    ENGLISH: Language("English", ".", ","),
    "de": Language("Deutsch", ",", "."),
    "es": Language("Español"),
    "fr": Language("Français"),
    "lv": Language("Latviešu"),
    "sv": Language("Svenska"),
}

_ask: Callable[[], str | None] | None = None


def ask_language_with(ask: Callable[[], str | None]) -> None:
    """The site plugs in Django's active language. Commands that run without Django speak English."""
    global _ask
    _ask = ask


def readers_language() -> str:
    code = _ask() if _ask else None
    return code if code in LANGUAGES else ENGLISH


def localised(figure: str) -> str:
    """A figure that is written in the English way, such as 1,250.5, with the reader's marks."""
    if "." not in figure and "," not in figure:
        return figure
    language = LANGUAGES[readers_language()]
    return language.thousands_mark.join([part.replace(".", language.decimal_mark) for part in figure.split(",")])
