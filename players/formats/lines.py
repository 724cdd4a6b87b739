"""Players typed one to a line: `Anna Berg 1850`, or in full `3. WFM Berg, Anna 1850 SWE 1712345 2009 Lund SK`."""

import re
from typing import Any

from players.formats import facts
from players.rules.names import TITLES, tidy
from players.rules.people import PersonDetails, with_sex_of_title
from players.shared.messages import Message
from players.shared.refusals import BadFile

TITLED_RATING = 2000  # below it, CM and FM are more often initials than titles
_LIST_MARK = re.compile(r"^(?:\d{1,4}[.)]\s*|\d{1,4}[\s,;]+|[-*•–]\s+)")
_RATING_FIRST = re.compile(r"^(\d{4})[\s,;]+(\D+)$")
_LABEL = re.compile(r"\b(?:elo|rating|dwz):? ?(?=\d)", re.IGNORECASE)
_BORN = re.compile(r"(?:\b(?:b\.|born) ?|(?<!\S)\*)(\d{4})\b", re.IGNORECASE)
# The name ends at the first number that stands by itself, or at a federation in brackets.
_AFTER_NAME = re.compile(r"(?<=[\s,;:(\[])[-−]?\d|[(\[][A-Z]{3}[)\]]|(?<=[^\W\d])[12]\d{3}$|\b(?i:unrated)\b")
_TOKEN = re.compile(r"\d[,.]\d{3}\b|[^\s,;()\[\]]+")
_PUNCTUATION = " ,;:([-–—"


def read_line(text: str, line: int = 0) -> PersonDetails:
    text = _LIST_MARK.sub("", _RATING_FIRST.sub(r"\2 \1", _LABEL.sub("", tidy(text)[:500])))
    found: dict[str, Any] = {}
    if born := _BORN.search(text):
        text = text.replace(born[0], "")
    end = _AFTER_NAME.search(text)
    written = tidy(text[: end.start() if end else None].replace(";", " ").strip(_PUNCTUATION))
    try:
        facts.read_name(written)
    except facts.BadValue as error:
        advice = Message("%(mistake)s Write each player like Anna Berg 1850.", mistake=error.message)
        raise BadFile(advice, line) from None
    try:
        if born:
            found["birth_year"] = facts.check_birth_year(int(born[1]))
        if end:
            _read_rest(_TOKEN.findall(text, end.start()), found)
    except facts.BadValue as error:
        raise BadFile(error.about(written), line) from None
    title, name = split_title(written, found.get("rating", 0))
    found.setdefault("title", title)
    return with_sex_of_title(PersonDetails(name, line=line, **found))


def split_title(written: str, rating: int) -> tuple[str, str]:
    """A title before or after a name, and the name. It counts in capitals only: Im is a Korean surname."""
    parts = written.split()
    for position in (0, -1) if len(parts) > 1 else ():
        if (title := parts[position].strip("(),")) in TITLES:
            rest = parts[1:] if position == 0 else parts[:-1]
            if parts[position].startswith("(") or not _are_initials(title, " ".join(rest), rating):
                return title, " ".join(rest).strip(_PUNCTUATION)
    return "", written


def _are_initials(letters: str, rest: str, rating: int) -> bool:
    """In "Harris, CM" and "CM van Dam 1500" the letters are all that there is of a given name."""
    names = [word for word in rest.replace(",", " ").split() if rest.islower() or not word.islower()]
    if rest.endswith(",") and rest.count(",") == 1 and rating < TITLED_RATING:
        return True
    return len(names) < 2 and not letters.startswith("W") and rating < TITLED_RATING


def _read_rest(tokens: list[str], found: dict[str, Any]) -> None:
    """The rating comes before the year of birth. Whatever is left over is the club, which may hold numbers too."""
    for position, token in enumerate(tokens):
        if token.isdecimal() and len(token) > 5 and "fide_id" not in found:
            found["fide_id"] = facts.read_fide_id(token)
        elif "rating" not in found and (token.lstrip("-−")[:1].isdigit() or token.lower() == "unrated"):
            found["rating"] = facts.read_rating(token.rstrip("."))
        elif token.isdecimal() and "birth_year" not in found and len(token) < 6:
            found["birth_year"] = facts.check_birth_year(int(token))
        elif token in TITLES:
            found["title"] = token
        elif re.fullmatch("[A-Z]{3}", token) and "federation" not in found and _stands_alone(tokens, position):
            found["federation"] = token
        elif token.strip(_PUNCTUATION):
            found["club"] = facts.read_text(" ".join(tokens[position:]))
            return


def _stands_alone(tokens: list[str], position: int) -> bool:
    """In "TSV Mainz" the capitals begin a club's name."""
    return position + 1 == len(tokens) or tokens[position + 1][0].isdigit()
