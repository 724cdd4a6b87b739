"""The rows of a list that are no players: headings, totals, remarks, and rows that were hidden or struck out."""

import re
from collections.abc import Sequence
from statistics import median_high

from players.formats import facts
from players.formats.columns import GIVEN_NAME, NAME, Places
from players.formats.headings import heading_score
from players.formats.sheets import Row, Sheet
from players.rules.names import fold
from players.shared.messages import Message

_TOTAL = re.compile(
    r"# |// |(grand |sub)?(totals?|totale|totaal|totalt|summe|summa|gesamt|razem|celkem|itogo"
    r"|average|avg|(durch)?schnitt|mittelwert|moyenne|promedio|gemiddelde)"
    r"(\W*$|\W*\d|:| (players|entries|rating|elo))"
)
# Words that nobody is called. Junior, Senior, Major, Klas and Kinder are left out, since people are.
_HEADING_WORDS = """juniors seniors adults boys girls ladies women veterans beginners guests visitors members players
entries entry entrants reserves withdrawn waiting section group division category team school primary academy club open
cup congress rapid blitz note notes number payable paid unpaid fees updated vacant tournament championship jugend
jugendliche junioren senioren erwachsene madchen nachmeldungen nachmelder warteliste abgemeldet gruppe mannschaft schule
grundschule gymnasium verein hinweis startgeld teilnehmer turnier jeunes adultes poussins pupilles benjamins minimes
cadets inscriptions inscrits attente groupe categorie equipe ecole tournoi infantiles juveniles adultos alevines
inscripciones inscritos espera grupo categoria colegio torneo jeugd wachtlijst reservelijst juniorer seniorer
efteranmalda efteranmalningar reserver skola juniorzy seniorzy rezerwowi szkola iscritti riserve scuola yuniory"""
_NO_NAMES = frozenset(_HEADING_WORDS.split())
_SECTION = re.compile(
    r"(u|under|unter|sub|ak|year|grade|form|class|classe|clase|curso|klas|klasa|klass|klasse|arskurs|groep|grupp|grupa)"
    r"([ -]?\d{1,4}[a-z]?| [a-e])\b|(major|minor|junior|senior|intermediate|kinder|tbc|tba)( [a-e])?$"
)
_PARTICLES = frozenset(
    [
        "van",
        "von",
        "der",
        "den",
        "de",
        "del",
        "della",
        "di",
        "da",
        "das",
        "do",
        "dos",
        "du",
        "la",
        "le",
        "el",
        "al",
        "bin",
        "ibn",
        "ter",
        "ten",
        "af",
        "av",
        "y",
        "e",
        "zu",
    ]
)

_NO_PLAYER = Message("This looks like a heading, a total or a remark, and is not read as a player.")
_HIDDEN = Message("This row is hidden, and is not read as a player.")
_STRUCK = Message("This name is struck out, and is not read as a player.")
_HEADING_WORD = Message("This is read as a player. Leave it out if it is a heading or a remark.")
_PERHAPS = Message("There is only a name on this line. Leave it out if it is a heading or a remark.")


def is_unfilled(row: Row, places: Places) -> bool:
    """A row that has only its number, and what formulas give where nobody is filled in."""
    if any(map(str.isalpha, _name(row, places))):
        return False
    filled = [(place, cell) for place, cell in enumerate(row.cells) if not _is_empty(cell)]
    if len(filled) != 1:
        return not filled
    [(place, cell)] = filled
    return bool(re.fullmatch(r"\d{1,3}\.?", cell)) and (place == places[NAME.key] or place not in places.values())


def _is_empty(cell: str) -> bool:
    return cell in ("", "0", "-", "#N/A", "False", "FALSE")


def _name(row: Row, places: Places) -> str:
    return f"{row.cell(places[NAME.key])} {row.cell(places.get(GIVEN_NAME.key))}".strip()


def sort_out(sheet: Sheet, rows: Sequence[Row], places: Places) -> tuple[dict[int, Message], dict[int, Message]]:
    """By line: why a row is no player, and why one that is taken for a player may be none."""
    start = 0
    if not sheet.headings:
        start = next((at + 1 for at, row in enumerate(rows[:5]) if _is_unknown_header(row, sheet, places)), 0)
    others, uncertain = {}, {}
    rest: dict[int, tuple[str, int]] = {}
    for at, row in enumerate(rows):
        name, filled = _name_and_cells(row, sheet, places)
        if row.hidden:
            others[row.line] = _HIDDEN
        elif places[NAME.key] in row.struck and name:
            others[row.line] = _STRUCK
        elif (
            at < start
            or all(_is_empty(row.cell(place)) for place in places.values())
            or _is_label(row, name, filled, sheet)
        ):
            others[row.line] = _NO_PLAYER
        else:
            rest[at] = name, filled

    # What is left may still be a heading, if it has only a name where the others have more.
    usual_cells = median_high([filled for _name, filled in rest.values()] or [0])
    usual_words = median_high([len(name.split()) for name, _filled in rest.values()] or [0])
    gaps = {at for at in range(1, len(rows)) if rows[at].line > rows[at - 1].line + 1}
    if 2 * len(gaps) > len(rows) > 2:  # with an empty row after each, a gap means nothing
        gaps.clear()
    for at, (name, filled) in rest.items():
        if not _NO_NAMES.isdisjoint(fold(name).split()):
            uncertain[rows[at].line] = _HEADING_WORD
        elif filled == 1:
            one_word = len(name.split()) == 1 < usual_words
            heads_a_part = (at in gaps or at == 0) and rest.get(at + 1, ("", 0))[1] > 1
            if rows[at].banner or one_word + heads_a_part + (usual_cells > 2) > 1:
                others[rows[at].line] = _NO_PLAYER
            elif one_word or usual_cells > 2 or (at in gaps and usual_cells > 1):
                uncertain[rows[at].line] = _PERHAPS
    return others, uncertain


def _name_and_cells(row: Row, sheet: Sheet, places: Places) -> tuple[str, int]:
    """The name, and how many cells are filled. A typed line counts as two if it has a rating."""
    if sheet.width == 1:
        name, *more = re.split(r"(?<=[\s(,;])(?:\d{3}|\d[,.]\d|(?i:unrated))", row.cells[0], maxsplit=1)
        return name.strip(" (,;:") if more else name, 1 + len(more)
    return _name(row, places), len(row.cells) - sum(map(_is_empty, row.cells))


def _is_label(row: Row, name: str, filled: int, sheet: Sheet) -> bool:
    """Whether the words show that this is no player. Beside other cells, that takes more."""
    text = name or next(filter(None, row.cells))
    folded = fold(text)
    if _TOTAL.match(fold(row.cells[0]) if sheet.width == 1 else folded):
        return True
    if not name:
        return filled == 1 and not facts.whole_number(text)
    words = re.findall("[a-z]+", folded)
    known = [word in _NO_NAMES for word in words]
    lower_case = sum(word.islower() and word.isalpha() and word not in _PARTICLES for word in text.split())
    if _SECTION.match(folded) and (filled == 1 or len(words) < 3) and not (filled > 1 and text.isalpha()):
        return True
    # Daniel Blitz may have a rating, but in "Summer Blitz 2026" the number is the year.
    if filled > 1 and not (sheet.width == 1 and re.search(r"\b20[2-4]\d(/\d+)?$", row.cells[0])):
        return any(known) and (all(known) or (lower_case > 0 and not text.islower()))
    remark = re.search(r"^[(\[]|^\*\S|^(nb|ps|obs)\b|[:!£€$]|www\.", text.lower())
    return any(known) or (filled == 1 and bool(remark or len(words) > 7 or (lower_case > 1 and not text.islower())))


def _is_unknown_header(row: Row, sheet: Sheet, places: Places) -> bool:
    if sheet.width == 1:
        return heading_score(row.cells[0].split()) > 1
    return not facts.is_blank(row.cell(places.get("rating"))) and not any(map(str.isdigit, "".join(row.cells)))
