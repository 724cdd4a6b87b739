"""Names as people write them: in any case, order and alphabet, with or without accents."""

import re

TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
"""In the order that ranks players of equal rating (C.04.2 art. 2.2)."""

# Control characters, and the invisible marks that would turn the rest of a line around or hide in a name.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
_WORD = re.compile("[a-z0-9]+")
_SPELT_OUT = re.compile("(?<=[aou])e+|(?<=a)a+e*")


def tidy(text: str) -> str:
    """Text on one line, with single spaces."""
    return " ".join((text if text.isprintable() else re.sub(_UNPRINTABLE, " ", text)).split())


def fold(text: str) -> str:
    """Lower-case ASCII, for sorting and comparing: "Sørensen" is "sorensen"."""
    if text.isascii():
        return text.lower()
    from anyascii import anyascii  # slow to import, and most files never need it

    return anyascii(text).lower()


def words(name: str) -> list[str]:
    """The words by which a name is found. Müller, Mueller and Muller are one word, as are O'Neil and ONeil."""
    folded = fold(name).replace("'", "")
    # Looking first is quicker than the pattern, and FIDE's list has two million names.
    if "ae" in folded or "oe" in folded or "ue" in folded or "aa" in folded:
        folded = _SPELT_OUT.sub("", folded)
    return _WORD.findall(folded)


def name_key(name: str) -> str:
    """The same for "Berg, Anna" and "anna BERG"."""
    return " ".join(sorted(words(name)))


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
