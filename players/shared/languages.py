"""The languages that Arpad speaks, and that of the present reader, for code that does not import Django."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class Language(NamedTuple):
    name: str  # in the language itself
    decimal_mark: str = ","
    thousands_mark: str = "\N{NO-BREAK SPACE}"
    # Letters with a place of their own in the alphabet, as Unicode's CLDR has them. "z~1" is the first after z.
    letters: Mapping[int, str] = {}


def _letters(**sorted_as: str) -> dict[int, str]:
    return {ord(letter): key for letter, key in sorted_as.items()}


_SPANISH = _letters(ñ="n~")
_LATVIAN = _letters(
    ā="a~", č="c~", ē="e~", ģ="g~", y="i~1", ī="i~2", ķ="k~", ļ="l~", ņ="n~", ō="o~", ŗ="r~", š="s~", ū="u~", ž="z~"
)
_SWEDISH = _letters(ü="y", ű="y", å="z~1", ä="z~2", æ="z~2", ę="z~2", ö="z~3", ø="z~3", ő="z~3", œ="z~3", ô="z~3")


ENGLISH = "en-gb"
LANGUAGES = {
    ENGLISH: Language("English", ".", ","),
    "de": Language("Deutsch", ",", "."),
    "es": Language("Español", letters=_SPANISH),
    "fr": Language("Français"),
    "lv": Language("Latviešu", letters=_LATVIAN),
    "sv": Language("Svenska", letters=_SWEDISH),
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
