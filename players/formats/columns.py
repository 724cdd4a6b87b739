"""What each column of an entry list holds, told from its heading or else from its cells."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import lru_cache

from players.formats.facts import is_blank, whole_number
from players.rules.names import TITLES, fold
from players.rules.people import FIDE_IDS


class Column(StrEnum):
    NAME = "name"  # the whole name, or the surname beside GIVEN_NAME
    GIVEN_NAME = "given_name"
    RATING = "rating"
    SECOND_RATING = "second_rating"  # counts where RATING is empty
    TITLE = "title"
    SEX = "sex"
    FEDERATION = "federation"
    CLUB = "club"
    FIDE_ID = "fide_id"
    BIRTH = "birth"


Columns = dict[Column, int]

# English, German, French, Spanish, Portuguese, Italian, Dutch, the Nordic languages, Polish, Czech, Hungarian and
# Russian, folded and without spaces. Within a kind, the earlier heading wins.
# A bare "ID" is left out: it is as often a national number or the row's.
_HEADINGS = {
    "surname": "surname lastname familyname last nachname familienname zuname nomdefamille apellido apellidos apelido "
    "sobrenome cognome achternaam efternamn etternavn efternavn sukunimi nazwisko prijmeni vezeteknev familiya",
    "given": "firstname givenname givennames forename first vorname prenom voornaam fornamn fornavn etunimi imie "
    "keresztnev",
    "name": "name fullname playername playersname names nom nombre nome naam namn navn nimi jmeno nev imya fio "
    "nomprenom nometprenom namevorname nombrecompleto nombreyapellidos apellidosnombre apellidosynombre cognomenome "
    "cognomeenome nominativo nazwiskoimie imieinazwisko familiyaimya surnamename lastnamefirstname player players "
    "participant participants spieler spielername teilnehmer joueur jugador jogador giocatore speler deelnemer "
    "spelare spiller zawodnik hrac igrok uchastnik",
    "title": "title fidetitle tit titel titre titulo titolo tittel tytul titul zvanie",
    "sex": "sex gender geschlecht sexe genre sexo genero sesso geslacht kon kjonn plec pohlavi pol mw mf",
    "federation": "federation fed fede foderation federacion federacao federazione federatie federacja federatsiya "
    "country nation nat nationality land pays pais paese kraj strana",
    "club": "club clubname clubcity klub verein vereinsname vereinort clube circolo societa vereniging klubb seura "
    "oddil team school schule",
    "fide_id": "fideid idfide fideident fideno fidenr fidenumber fidenummer fidecode codefide codigofide nofide "
    "numerofide fideidnumber fin idnumber",
    "birth": "dateofbirth birthdate dob birthday bday birth geburtsdatum geburt geburtstag datedenaissance naissance "
    "nele neele fechadenacimiento fechanacimiento nacimiento datadenascimento nascimento datadinascita nascita "
    "geboortedatum fodelsedatum fodselsdato dataurodzenia datumnarozeni datarozhdeniya born geboren birthyear "
    "yearofbirth yob byear year geburtsjahr jahrgang anneedenaissance annee anodenacimiento annodinascita "
    "geboortejaar fodelsear fodd fodt rokurodzenia godrozhdeniya gebdatum gebdat geb gebjahr fechanac fnac "
    "datanasc datanascita datenaissance datenaiss",
}
_KINDS = {word: (kind, rank) for kind, known in _HEADINGS.items() for rank, word in enumerate(known.split())}
_RATING = re.compile(
    r"^elo|elo$|rating|rtg|rtng|reyting|^(dwz|twz|wertung|wertungszahl|classement|ranking|punteggio)$"
    r"|^(standard|std|classical|rapid|rapide|blitz)$"
)
_NO_RATING = re.compile(r"change|diff|perf|avg|average|new|games|date|[+±]|^k\b|\bk$")
_RATING_KINDS = {
    "rapid": "rapid|rpd|schnell|^rrtng",
    "blitz": "blitz|blz|^brtng",
    "national": "nat|naz|nac|dwz|rtgn|nrtg|local|club|ecf|uscf",
    "fide": "fide|int|rtgi|irtg",
}
# Online forms head their columns with questions.
_ASKING = re.compile(r"\b(what is|please|enter|your|current|chess|if any|if known|optional|dein|ihr|votre|tu|su)\b")
_SEX_MARKS = {"m", "w", "f", "male", "female"}


@lru_cache(maxsize=1024)
def _kind(heading: str) -> tuple[str, int] | None:
    """A heading's kind, and its rank among the headings of that kind."""
    folded = _ASKING.sub("", fold(heading[:80]))
    key, bare = (re.sub("[^a-z]", "", text) for text in (folded, re.sub(r"\(.*", "", folded)))
    if known := _KINDS.get(key) or _KINDS.get(bare):
        return known
    if len(key) < 25 and (_RATING.search(key) or _RATING.search(bare)) and not _NO_RATING.search(folded):
        return next((kind for kind, marks in _RATING_KINDS.items() if re.search(marks, key)), "rating"), 0
    return None


def heading_score(cells: Sequence[str]) -> int:
    """How many kinds of heading a row has, or 0 if it is no header."""
    kinds = {known[0] for cell in cells if (known := _kind(cell))}
    if any((whole_number(cell) or 0) >= 100 for cell in cells):
        return 0
    return len(kinds) if len(kinds) > 1 or kinds & {"name", "surname"} or {"elo", "rating"} & {*map(fold, cells)} else 0


def from_headings(headings: Sequence[str], speed: str, fide: bool) -> Columns:
    """Of several ratings, those that suit a tournament of this speed, rated by FIDE or not."""
    known = sorted((found[1], place, found[0]) for place, heading in enumerate(headings) if (found := _kind(heading)))
    places = {kind: place for _rank, place, kind in reversed(known)}
    ratings = [speed, "fide", "rating"] if fide else [speed, "rating", "fide", "national"]
    if not places.keys() & set(ratings) and not fide:
        ratings = list(_RATING_KINDS)
    # Beside a surname, "Name", "Nome" and "Nombre" are the given name.
    names = ["surname", "given" if "given" in places else "name"] if "surname" in places else ["name", "given"]
    columns = {column: places[column] for column in Column if column in places and column not in ("name", "rating")}
    for pair, kinds in (((Column.NAME, Column.GIVEN_NAME), names), ((Column.RATING, Column.SECOND_RATING), ratings)):
        columns.update(zip(pair, [places[kind] for kind in dict.fromkeys(kinds) if kind in places], strict=False))
    return columns


def from_cells(rows: Sequence[Sequence[str]], places: Sequence[int]) -> Columns:
    """A guess at the columns in `places`, for a list without a header."""
    columns: Columns = {}
    texts: list[tuple[int, list[str]]] = []
    numbers: list[tuple[int, list[int]]] = []
    for place in places:
        cells = [row[place] for row in rows if place < len(row) and not is_blank(row[place])]
        if not cells:
            continue
        if column := next((column for column, fits in _LOOKS.items() if _most(cells, fits)), None):
            columns.setdefault(column, place)
        elif _most(cells, lambda cell: (whole_number(cell) or 0) >= 100):
            values = [value for cell in cells if (value := whole_number(cell))]
            if len(values) < 3 or values != list(range(values[0], values[0] + len(values))):
                numbers.append((place, values))
        elif _most(cells, lambda cell: any(map(str.isalpha, cell)) and "@" not in cell):
            texts.append((place, cells))

    # A year of birth looks like a rating, so a column is taken for years only if another can be the ratings.
    years = [place for place, values in numbers if all(1920 <= value <= 2030 for value in values)]
    if years and len(numbers) > 1:
        columns.setdefault(Column.BIRTH, years[-1])
    for place, _values in numbers:
        if place not in columns.values() and not (place in years and len(years) < len(numbers)):
            columns.setdefault(Column.RATING, place)
    split = texts and _most(texts[0][1], lambda cell: " " not in cell and "," not in cell)
    order = [Column.NAME, Column.GIVEN_NAME, Column.CLUB] if split else [Column.NAME, Column.CLUB]
    return columns | {column: place for column, (place, _cells) in zip(order, texts, strict=False)}


_LOOKS: dict[Column, Callable[[str], object]] = {
    Column.TITLE: lambda cell: cell.upper() in TITLES,
    Column.SEX: lambda cell: cell.lower() in _SEX_MARKS,
    Column.FEDERATION: re.compile("[A-Z]{3}").fullmatch,
    Column.FIDE_ID: lambda cell: (whole_number(cell) or 0) in FIDE_IDS,
    Column.BIRTH: re.compile(r"\d{1,4}[./ -]+(\d\d?|[^\W\d]{3,9})[./ -]+\d{2,4}[^:]{0,20}").fullmatch,
}


def _most(cells: Sequence[str], fits: Callable[[str], object]) -> bool:
    return 2 * sum(1 for cell in cells if fits(cell)) > len(cells)
