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
# Words that nobody is called. Junior, Senior, Major and Open are left out, since people are.
_HEADING_WORDS = """juniors seniors adults boys girls ladies women veterans beginners guests visitors members players
entries entry reserves withdrawn waiting section group division category class year team school primary academy club
note notes payable paid unpaid fee fees updated tbc tba vacant tournament championship jugend jugendliche junioren
senioren erwachsene kinder madchen gaste nachmeldungen nachmelder warteliste abgemeldet gruppe klasse mannschaft schule
grundschule gymnasium verein hinweis startgeld teilnehmer turnier jeunes adultes poussins pupilles benjamins minimes
cadets inscriptions inscrits attente groupe classe categorie equipe ecole tournoi infantiles juveniles adultos alevines
inscripciones inscritos espera grupo categoria colegio torneo jeugd groep klas wachtlijst reservelijst juniorer seniorer
efteranmalda efteranmalningar reserver grupp klass arskurs skola juniorzy seniorzy rezerwowi grupa klasa szkola
iscritti riserve scuola gruppa yuniory"""
_NO_NAMES = frozenset(_HEADING_WORDS.split())
_SECTION = re.compile(r"(u|under|unter|sub|ak)[ -]?\d{1,4}\b|(open|major|minor|junior|senior|intermediate)( [a-e])?$")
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
_PERHAPS = Message("There is only a name on this line. Leave it out if it is a heading or a remark.")


def is_unfilled(row: Row, places: Places) -> bool:
    """A numbered row that nobody has filled in."""
    if row.cell(places[NAME.key]).strip(".0123456789") or row.cell(places.get(GIVEN_NAME.key)):
        return False
    filled = [cell for cell in row.cells if cell]
    return not filled or (
        filled[0].rstrip(".").isdigit() and len(filled[0]) < 5 and all(map(facts.is_blank, filled[1:]))
    )


def sort_out(sheet: Sheet, rows: Sequence[Row], places: Places) -> tuple[dict[int, Message], dict[int, Message]]:
    """By line: why a row is no player, and why one that is taken for a player may be none."""
    names = [f"{row.cell(places[NAME.key])} {row.cell(places.get(GIVEN_NAME.key))}".strip() for row in rows]
    facts_in = [_count_facts(row, sheet) for row in rows]
    usual_facts, usual_words = median_high(facts_in or [0]), median_high([len(name.split()) for name in names] or [0])
    gaps = [at == 0 or row.line > rows[at - 1].line + 1 for at, row in enumerate(rows)]
    spaced = 2 * sum(gaps[1:]) > len(gaps) > 2  # with an empty row after each, a gap means nothing
    start = 0
    if not sheet.headings:
        start = next((at + 1 for at, row in enumerate(rows[:5]) if _is_unknown_header(row, sheet, places)), 0)

    others, uncertain = {}, {}
    for at, (row, name) in enumerate(zip(rows, names, strict=True)):
        alone, label = facts_in[at] == 1, name or next(filter(None, row.cells))
        if row.hidden:
            others[row.line] = _HIDDEN
        elif places[NAME.key] in row.struck and name:
            others[row.line] = _STRUCK
        elif at < start or (alone and not name) or _is_label(label, alone):
            others[row.line] = _NO_PLAYER
        elif alone:
            one_word = len(name.split()) == 1 < usual_words
            heads_a_part = gaps[at] and not spaced and facts_in[at + 1 : at + 2] > [1] and usual_facts > 1
            if row.banner or (usual_facts > 2 and (one_word or heads_a_part)) or (one_word and heads_a_part):
                others[row.line] = _NO_PLAYER
            elif usual_facts > 2 or one_word or (at and gaps[at] and not spaced and usual_facts > 1):
                uncertain[row.line] = _PERHAPS
    return others, uncertain


def _count_facts(row: Row, sheet: Sheet) -> int:
    if sheet.width == 1:
        return 2 if re.search(r"\d{3}|(?i:unrated)", row.cells[0]) and not _is_label(row.cells[0], False) else 1
    return len(row.cells) - row.cells.count("")


def _is_label(text: str, alone: bool) -> bool:
    """Whether the words show that this is no name. Beside a player's other facts, it takes all of them."""
    folded = fold(text)
    words = re.findall("[a-z]+", folded)
    if _TOTAL.match(folded) or (_SECTION.match(folded) and (alone or len(words) < 2)):
        return True
    if not alone:
        return bool(words) and _NO_NAMES.issuperset({*words} - {"late", "of", "number"} or words)
    lower_case = [word for word in text.split() if word.islower() and word.isalpha() and word not in _PARTICLES]
    return bool(
        _NO_NAMES.intersection(words)
        or re.search(r"^[(\[=]|^\*\S|^(nb|ps|obs)\b|[:!]|@|www\.|[£€$]", folded if text.isascii() else text.lower())
        or (len(lower_case) > 1 and not text.islower())
        or len(text.split()) > 7
    )


def _is_unknown_header(row: Row, sheet: Sheet, places: Places) -> bool:
    if sheet.width == 1:
        return heading_score(row.cells[0].split()) > 1
    return not facts.is_blank(row.cell(places.get("rating"))) and not any(map(str.isdigit, "".join(row.cells)))
