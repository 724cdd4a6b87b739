"""One fact about a player, from the text of a cell or a word of a line.

Each reader returns the empty value for a blank, and raises BadValue for what it cannot read.
"""

import re
from datetime import date

from players.rules.names import TITLES, fold
from players.rules.people import FIDE_IDS, FIRST_BIRTH_YEAR, MAX_NAME, MAX_RATING, MIN_RATING
from players.shared.messages import Message
from players.shared.refusals import Refused

_NOTHING = "0 - -- ? n/a #n/a na nan none null unr unr. unrated ur nr nc ng"
_BLANKS = {"", *_NOTHING.split()}
# As FIDE's older lists, and German, French and Spanish ones, write them.
_TITLES = {title.lower(): title for title in TITLES} | {
    "g": "GM",
    "m": "IM",
    "f": "FM",
    "c": "CM",
    "wg": "WGM",
    "wm": "WIM",
    "wf": "WFM",
    "wc": "WCM",
    "gmi": "GM",
    "mi": "IM",
    "mf": "FM",
    "mc": "CM",
    "gmf": "WGM",
    "mif": "WIM",
    "mff": "WFM",
}
_WOMEN = (
    "w f female woman women girl weiblich frau femme feminin femenino feminino mujer donna v vrouw k zh z "
    "mrs ms miss mme mlle madame sra srta kvinna dam flicka sieviete siev s meitene"
)
_MEN = (
    "m male man men boy mannlich mann h homme masculin masculino hombre uomo mr herr monsieur sr "
    "pojke virietis vir zens"
)
_SEXES = dict.fromkeys(_WOMEN.split(), "w") | dict.fromkeys(_MEN.split(), "m")
# 1850, 1850.0, 1,850, 1.850 and 1 850; French lists add a letter for the kind of rating, and others "?" or "*".
_WHOLE = r"(\d{1,12}|\d{1,3}(?:[ ,.']\d{3}){1,3})(?:[.,]0{1,2})?(?: ?[fnep?*])?"
# German and American lists add how many events or games a rating rests on, 1650-23 and 1850/12; people, "(FIDE)".
_RATING_REMARK = r"(?<=\d{3})( ?[-/] ?\d{1,2}| ?\(\D{1,20}\))$"
_EXPONENT = r"([0-9])[.,]([0-9]{1,15})[eE]\+?(0?[0-9])"
_BEFORE_ID = r"^('|\S*ratings\.fide\.com/profile/)"


class BadValue(Refused, ValueError):
    """One fact cannot be right. The message is a sentence about the value, and does not name the player."""

    def about(self, name: str) -> Message:
        return about(name, self.message)


def about(name: str, message: Message | str) -> Message:
    return Message("%(name)s: %(message)s", name=name[:60], message=message)


def is_blank(text: str) -> bool:
    return fold(text) in _BLANKS


def whole_number(text: str) -> int | None:
    if text.isascii() and text.isdigit() and len(text) < 13:
        return int(text)
    # 1.850E+03 has all its digits. In 2.46E+07 a spreadsheet has rounded them away.
    if (found := re.fullmatch(_EXPONENT, text)) and len(found[2].rstrip("0")) <= int(found[3]) <= len(found[2]):
        return int(found[1] + found[2][: int(found[3])])
    found = re.fullmatch(_WHOLE, fold(text))
    return int(re.sub(r"\D", "", found[1])) if found else None


def read_name(text: str) -> str:
    if not text:
        raise BadValue(Message("The name is missing."))
    if not any(map(str.isalpha, text)):
        raise BadValue(Message("“%(text)s” is no name.", text=text[:30]))
    return read_text(text)


def read_text(text: str) -> str:
    if len(text) > MAX_NAME:
        raise BadValue(Message("“%(text)s…” is longer than %(most)s characters.", text=text[:30], most=MAX_NAME))
    return text


def read_rating(text: str) -> int:
    rating = 0 if is_blank(text) else whole_number(re.sub(_RATING_REMARK, "", text))
    if rating is None or (rating and not MIN_RATING <= rating <= MAX_RATING):
        raise BadValue(
            Message(
                "%(text)s is no rating: ratings are whole numbers from %(least)s to %(most)s.",
                text=text[:30],
                least=MIN_RATING,
                most=MAX_RATING,
            )
        )
    return rating


def read_k(text: str) -> int:
    k = 0 if is_blank(text) else whole_number(text)
    if k is None or k > 100:
        raise BadValue(Message("%(text)s is no K factor.", text=text[:30]))
    return k


def read_fide_id(text: str) -> int:
    fide_id = 0 if is_blank(text) else whole_number(re.sub(_BEFORE_ID, "", text))
    if fide_id is None or (fide_id and fide_id not in FIDE_IDS):
        raise BadValue(Message("%(text)s is no FIDE ID.", text=text[:30]))
    return fide_id


def titles_in(text: str) -> list[str]:
    """The highest first. A woman may hold two, as in "IM/WGM"."""
    held = {_TITLES.get(word) for word in re.split("[ ,/]+", fold(text).replace(".", ""))}
    return [title for title in TITLES if title in held]


def read_title(text: str) -> str:
    if is_blank(text):
        return ""
    if held := titles_in(text):
        return held[0]
    raise BadValue(Message("%(text)s is no FIDE title.", text=text[:30]))


def read_sex(text: str) -> str:
    if is_blank(text):
        return ""
    if sex := _SEXES.get(fold(text).rstrip(".")):
        return sex
    raise BadValue(Message("“%(text)s” is not understood as woman or man.", text=text[:30]))


def read_federation(text: str) -> str:
    if is_blank(text):
        return ""
    if len(text) < 5 and re.fullmatch("[a-z]{3}", code := fold(text).rstrip(".")):
        return code.upper()
    raise BadValue(Message("%(text)s is no three-letter federation code.", text=text[:30]))


def check_birth_year(year: int) -> int:
    if year and not FIRST_BIRTH_YEAR <= year <= date.today().year:
        raise BadValue(Message("%(year)s is no year of birth.", year=year))
    return year
