"""Names as people write them: in any case, order and alphabet, with or without accents."""

import re
from collections.abc import Callable
from functools import lru_cache
from unicodedata import normalize

from players.shared.languages import LANGUAGES, readers_language

TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
"""In the order that ranks players of equal rating (C.04.2 art. 2.2)."""
WOMENS_TITLES = ("WGM", "WIM", "WFM", "WCM")

# Control characters, and the invisible marks that would turn the rest of a line around or hide in a name.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
_WORD = re.compile("[a-z0-9]+")
_SORTED_WORD = re.compile("[a-z0-9~]+")
_SPELT_OUT = re.compile("(?<=[aou])e+|(?<=a)a+e*")
_TWO_LETTERS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_LETTERS = r"[^\s,.\-‐–]+"


def tidy(text: str) -> str:
    """Text on one line, with single spaces."""
    return " ".join((text if text.isprintable() else re.sub(_UNPRINTABLE, " ", text)).split())


def fold(text: str) -> str:
    """Lower-case ASCII, the same for every reader: "Sørensen" is "sorensen"."""
    if text.isascii():
        return text.lower()
    from anyascii import anyascii  # slow to import, and most files never need it

    return anyascii(text).lower()


def sort_key(name: str, language: str = "") -> str:
    """A language's alphabetical order, by default the reader's. Pairing numbers have theirs in `initial_order`."""
    if letters := LANGUAGES[language or readers_language()].letters:
        name = normalize("NFC", name).lower().translate(letters)
    # The comma counts as a second space, which keeps all the Bergs before "Berg Olsen".
    return "  ".join([" ".join(_SORTED_WORD.findall(part)) for part in fold(name).replace("'", "").split(",")])


def words(name: str) -> list[str]:
    """The words by which a name is found. Müller, Mueller and Muller are one word, as are O'Neil and ONeil."""
    folded = fold(name).replace("'", "")
    # Looking first is quicker than the pattern, and FIDE's list has two million names.
    if "ae" in folded or "oe" in folded or "ue" in folded or "aa" in folded:
        folded = _SPELT_OUT.sub("", folded)
    return _WORD.findall(folded)


def searcher(query: str) -> Callable[[str], bool]:
    """The test of every search box: whether a text holds each word of the query. static/search.js does the same."""
    wanted = words(query[:100])

    def finds(text: str) -> bool:
        found = " ".join(words(text))
        return all(word in found for word in wanted)

    return finds if wanted else lambda _text: not query.strip()


@lru_cache(maxsize=16384)  # matching a list looks each name up several times
def name_key(name: str) -> str:
    """Shared by all spellings of a name, but also by Michael and Michal: it finds people, and never identifies one."""
    return " ".join(sorted(words(name)))


def same_name(one: str, other: str) -> bool:
    """Whether these are one name. "Li, Wei" is "WEI LI" but not "Wei, Li"; Müller is Muller and Mueller."""
    if one == other:
        return True
    one, other = (normalize("NFC", name).casefold().replace("’", "'") for name in (one, other))
    if one.isascii() == other.isascii():
        return _same_words(one, other)
    plain, accented = (one, other) if one.isascii() else (other, one)
    return _same_words(plain, fold(accented)) or _same_words(plain, fold(accented.translate(_TWO_LETTERS)))


def _same_words(one: str, other: str) -> bool:
    """A name without a comma may have its surname first or last."""
    ours, theirs = (
        ["".join(re.findall(_LETTERS, part.replace("'", ""))) for part in name.split(",", 1)] for name in (one, other)
    )
    if len(ours) == len(theirs):
        return ours == theirs
    [whole], (surname, given) = sorted((ours, theirs), key=len)
    return whole in (surname + given, given + surname)


def names_agree(one: str, other: str) -> bool:
    """Whether one name may be a shorter form of the other, as "Berg, A." is of "Anna Maria Berg"."""
    shorter, longer = sorted((words(one), words(other)), key=len)
    if "".join(shorter) == "".join(longer):
        return True
    if not any(len(word) > 1 and word in longer for word in shorter):
        return False
    for word in sorted(shorter, key=lambda word: word not in longer):
        fits = [other for other in longer if other.startswith(word) or word.startswith(other)]
        if not fits:
            return False
        longer.remove(word if word in fits else fits[0])
    return True
