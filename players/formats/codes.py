"""Columns with a few short values, whose meanings depend on the language and on each other."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from players.formats import facts
from players.rules.names import TITLES, fold
from players.shared.messages import Message


class Code(NamedTuple):
    options: Mapping[str, Message | str]  # what a value may mean; none where the user types it
    guess: Callable[[str, Collection[str]], dict[str, str]]
    """From a column's heading and values: the likeliest meaning of each value that is not certain, or ""."""


def _unreadable(values: Collection[str], read: Callable[[str], object]) -> dict[str, str]:
    found = {}
    for value in values:
        try:
            read(value)
        except facts.BadValue:
            found[value] = ""
    return found


def _guess_sexes(heading: str, values: Collection[str]) -> dict[str, str]:
    """M is a woman beside hombre, varón, Junge, jongen or Knabe. V is a Dutch woman, and a Latvian man."""
    letters = {value: letter for value in values if len(letter := fold(value).rstrip(".")) == 1}
    men = {"h", "j"} | {"sexo": {"v"}, "genero": {"v"}, "geschlecht": {"k"}}.get(fold(heading), set())
    unknown = _unreadable(values, facts.read_sex)
    seen = {*letters.values()}
    if "v" in seen and seen <= {"v", "s"} and ("s" in seen or fold(heading) == "dzimums"):
        return unknown | {value: "m" if letter == "v" else "w" for value, letter in letters.items()}
    if seen & men and not seen & {"f", "w", "d"}:
        return unknown | {
            value: "m" if letter in men else "w" for value, letter in letters.items() if letter in {*men, "m"}
        }
    # Beside a letter that is not known, a known one may mean something else too.
    if unknown.keys() & letters.keys():
        return {value: "" if value in unknown else facts.read_sex(value) for value in letters} | unknown
    return unknown


def _guess_titles(_heading: str, values: Collection[str]) -> dict[str, str]:
    """FIDE's older lists write m for IM, but "M." is Monsieur, and so is any M beside "Mme"."""
    unknown = _unreadable(values, facts.read_title)
    letters = [value for value in values if len(value.rstrip(".")) == 1 and value not in unknown and value.isascii()]
    return unknown | {
        value: facts.read_title(value) if value.isalpha() and value.islower() and not unknown else ""
        for value in letters
    }


SEX = Code({"w": Message("Woman"), "m": Message("Man")}, _guess_sexes)
TITLE = Code({title: title for title in TITLES}, _guess_titles)
FEDERATION = Code({}, lambda _heading, values: _unreadable(values, facts.read_federation))
