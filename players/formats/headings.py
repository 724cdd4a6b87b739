"""What the headings of a list mean, in the languages of Europe."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from players.formats.facts import whole_number
from players.rules.names import fold

NAME_KINDS = ("name", "surname", "given")

# Folded and without spaces. Within a kind, the earlier heading wins.
# A bare "ID" is never taken for FIDE's: it is as often a national number or the row's.
_HEADINGS = {
    "surname": "surname surnames lastname lastnames familyname last nachname familienname zuname nomdefamille "
    "apellido apellidos apellido1 1apellido 1erapellido primerapellido apellidopaterno cognoms apelido apelidos "
    "sobrenome cognome achternaam familienaam efternamn etternavn efternavn sukunimi nazwisko prijmeni priezvisko "
    "prezime priimek vezeteknev familiya prizvyshche soyad soyadi uzvards",
    "given": "firstname firstnames givenname givennames forename forenames christianname christiannames first vorname "
    "vornamen prenom prenoms nombres voornaam voornamen roepnaam fornamn tilltalsnamn fornavn etunimi imie imiona "
    "krestnijmeno keresztnev prenume preferredname rufname initials voorletters",
    "prefix": "tussenvoegsel tussenvoegsels tussenv voorvoegsel tv",
    "second_surname": "apellido2 2apellido 2oapellido segundoapellido apellidomaterno",
    "name": "name fullname names nom nombre nome naam namn navn nimi jmeno meno ime nume nev imya fio adi adsoyad "
    "adisoyadi nomprenom nometprenom prenomnom nomcomplet namevorname vorundnachname vollstandigername "
    "nombrecompleto nomecompleto nombreyapellidos apellidosnombre apellidosynombre cognomenome cognomeenome "
    "nomeecognome nominativo volledigenaam forochefternamn nazwiskoimie nazwiskoiimie imieinazwisko jmenoaprijmeni "
    "prijmeniajmeno familiyaimya surnamename lastnamefirstname firstandlastname firstnameandsurname player players "
    "participant participants spieler spielername teilnehmer joueur jugador jogador giocatore speler deelnemer "
    "spelare spiller zawodnik hrac igrok uchastnik vards vardsuzvards uzvardsvards vardsunuzvards uzvardsunvards "
    "speletajs speletaji dalibnieks dalibnieki deltagare joueurs jugadores participante participantes",
    "title": "title fidetitle tit titel titre titulo titolo tittel tytul titul zvanie tituls fidetitel fidetituls "
    "titrefide titulofide",
    "womens_title": "wtitle wtit womenstitle",
    "sex": "sex gender geschlecht sexe genre sexo genero sesso geslacht kon kjonn sukupuoli plec pohlavi pol mw mf "
    "mwd mv hf hm jm bg pf boygirl girlboy boyorgirl malefemale maleorfemale pojkeflicka anrede civilite dzimums",
    "federation": "federation fed fidefederation fede foderation federacion federacao federazione federatie "
    "federacja federatsiya country nation nat nationality land pays pais paese kraj strana federacija valsts "
    "nationalitet nationalitat nationalite nacionalidad",
    "club": "club clubname nameofclub clubcity klub verein vereinsname vereinort clube circolo societa vereniging "
    "klubb forening seura oddil egyesulet kulup klubs sahaklubs schackklubb schachverein",
    "team": "team teamname mannschaft equipe equipo squadra druzyna komanda lag lagnamn",
    "board": "board boardno boardorder bo brett brettnr echiquier tablero tabuleiro scacchiera bord szachownica "
    "galdins galds",
    "school": "school schoolname nameofschool schule ecole etablissement colegio escuela escola scuola skola skole "
    "koulu szkola iskola shkola okul",
    "fide_id": "fideid idfide fideident fideno fidenr fidenumber fidenummer fidecode codefide codigofide nofide "
    "numerofide fideidnumber fin fidekods fidenumurs identifiantfide",
    "national_id": "nationalid natid nationalno nationalnumber idnational ecfcode ecfid ratingcode uscfid memberid "
    "memberno membernumber membershipno membershipnumber mitgliedsnummer mglnr pkz nrffe codeffe licence license "
    "licencia tessera relatienummer medlemsnummer medlemsnr idno id code",
    "games": "standardgames games gamesplayed ratedgames gms partien partier parties partidas partite partijen partie "
    "partijas",
    "rapid_games": "rapidgames gamesrapid rapidgamesplayed schnellschachpartien",
    "blitz_games": "blitzgames gamesblitz blitzgamesplayed blitzpartien",
    "birth": "dateofbirth birthdate dob birthday bday birth geburtsdatum geburt geburtstag datedenaissance naissance "
    "nele neele fechadenacimiento fechanacimiento nacimiento datadenascimento nascimento datadinascita nascita "
    "geboortedatum fodelsedatum fodselsdato syntymaaika dataurodzenia datumnarozeni szuletesidatum datarozhdeniya "
    "born geboren birthyear yearofbirth yob byear geburtsjahr jahrgang anneedenaissance anodenacimiento "
    "annodinascita geboortejaar fodelsear fodselsar fodd fodt syntymavuosi rokurodzenia roknarozeni godrozhdeniya "
    "gebdatum gebdat geb gebjahr fechanac fnac datanasc datanascita datenaissance datenaiss "
    "dzimsanasdatums dzimsanasgads dzimsanasdati dzimsgads dzgads dzdatums dzimis dzimusi dzg",
}
# These have other meanings too: a grade and a year are also a school's classes, and ECF heads membership numbers.
_VAGUE = {
    "rating": "grade grading ranking classement wertung wertungszahl punteggio standard std classical",
    "rapid": "rapid rapide rapidplay rapids rapido rapidas snabb snabbschack schnellschach atraissahs",
    "blitz": "blitz blixt blics atrspele relampago",
    "national": "ecf ecfgrade uscf cfc icu acf knsb ffe feda fsi nwz lask national",
    "fide_rating": "fide",
    "fide_id": "fide idnumber",
    "birth": "year annee jahr jg ano anno jaar ar rocznik rocnik gads",
    "name": "child children pupil pupils student students entrant competitor member kind schuler schulerin "
    "eleve enfant alumno alumna aluno alunno leerling elev barn dziecko uczen zak berns skolens",
}
_RATING = re.compile(r"^elo|elo$|rating|rtg|rtng|reyting|reiting|^(dwz|twz)")
_NO_RATING = re.compile(r"change|diff|perf|avg|average|new|games|[+±]|\b(k|date|id|code|no|number|type|limit)\b")
_RATING_KINDS = {
    "rapid": "rapid|rpd|schnell|snabb|^rrtng",
    "blitz": "blitz|blz|blixt|blic|^brtng",
    "national": "nat|naz|nac|dwz|rtgn|nrtg|local|club|ecf|uscf",
    "fide_rating": "fide|int|rtgi|irtg",
}
# Online forms head their columns with questions.
_ASKING = re.compile(
    r"\b(what is|please|enter|your|current|chess|if any|if known|optional|dein|ihr|votre|tu|su|ditt|je|uw)\b"
)
_THE_PLAYER = re.compile(
    r"(?:\b(?:of|the|de|l|la|del|dell|du|des|der|van|het|do|da|pa) +)*\b(?:child|children|pupil|student|player|"
    r"participant|entrant|junior|member|son|daughter|kind|kinde|schuler|schulerin|spieler|teilnehmer|eleve|enfant|"
    r"joueur|alumn[oa]|nin[oa]|jugador|alun[oa]|alunn[oa]|bambino|leerling|speler|deelnemer|elev|eleven|barn|barnet|"
    r"spelaren|deltagaren|lapsen|oppilaan|dziecka|ucznia|zawodnika|ditete|zaka|rebenka|uchenika|"
    r"berna|skolena|speletaja|dalibnieka|spelarens|deltagarens|barnets|elevens)(?: ?s)?\b"
)
_SOMEONE_ELSE = re.compile(
    r"parent|guardian|carer|mother|father|teacher|coach|captain|contact|emergency|booked|submitted|eltern|mutter|"
    r"vater|erziehungs|lehrer|betreuer|trainer|kontakt|tuteur|responsa|enseignant|padre|madre|tutor|genitor|ouder|"
    r"foralder|foraldr|malsman|vardnadsh|foresatt|larare|huoltaja|opiekun|rodzic|rodic|roditel|"
    r"vecak|aizbild|skolotaj|trener|tranare|entrena|entraine"
)


class Meaning(NamedTuple):
    kind: str
    rank: int = 0  # among the headings of its kind; the lowest wins
    vague: bool = False  # it holds only if the cells look like it
    names_the_player: bool = False  # as "Child's name" does, where "Name" may be that of whoever filled in the form


_MEANINGS: dict[str, tuple[Meaning, ...]] = {}
for _table in (_HEADINGS, _VAGUE):
    for _kind, _known in _table.items():
        for _rank, _word in enumerate(_known.split(), 100 if _table is _VAGUE else 0):
            _MEANINGS[_word] = (*_MEANINGS.get(_word, ()), Meaning(_kind, _rank, vague=_table is _VAGUE))


def is_a_role(heading: str) -> bool:
    """Such as "Players", which may head a column of names, or only a part of one."""
    return bool(_THE_PLAYER.fullmatch(fold(heading)))


def is_about_someone_else(heading: str) -> bool:
    return bool(_SOMEONE_ELSE.search(fold(heading[:200])))


@lru_cache(maxsize=1024)
def meanings(heading: str) -> tuple[Meaning, ...]:
    """What a column with this heading may hold."""
    if is_about_someone_else(heading):
        return ()
    whole = _ASKING.sub("", re.sub("['_]", " ", fold(heading[:120])))
    for text in (whole, re.sub(r"\(.*", "", whole)):
        rest = _THE_PLAYER.sub("", text)
        if found := _look_up(text if rest == text else rest):
            return tuple(meaning._replace(names_the_player=rest != text) for meaning in found)
        if found := _look_up(text):
            return tuple(meaning._replace(names_the_player=meaning.vague) for meaning in found)
    # "Club/School" and "Nom / Name" say one thing twice, and "Surname, first name" is a whole name.
    parts = [_look_up(part) for part in re.split("[/,&]", whole)]
    if len(parts) < 2 or not all(parts):
        return ()
    kinds = {part[0].kind for part in parts}
    return (Meaning("name"),) if "given" in kinds and kinds & {"name", "surname"} else parts[0]


def _look_up(text: str) -> tuple[Meaning, ...]:
    letters = re.sub("[^a-z]", "", text)
    if known := _MEANINGS.get(re.sub("[^a-z0-9]", "", text)) or _MEANINGS.get(letters):
        return known
    if len(letters) < 25 and _RATING.search(letters) and not _NO_RATING.search(text):
        return (Meaning(next((kind for kind, marks in _RATING_KINDS.items() if re.search(marks, letters)), "rating")),)
    return ()


def kinds_of(cells: Sequence[str]) -> set[str]:
    return {found[0].kind for cell in cells if cell and (found := meanings(cell))}


def heading_score(cells: Sequence[str]) -> int:
    """How many kinds of heading a row has, or 0 if it is no header."""
    if any((whole_number(cell) or 0) >= 100 for cell in cells):
        return 0
    kinds = kinds_of(cells)
    return len(kinds) if len(kinds) > 1 or kinds & {*NAME_KINDS} or {"elo", "rating"} & {*map(fold, cells)} else 0


def is_plainly_a_header(cells: Sequence[str]) -> bool:
    """Most of its cells are known headings, and one is for names."""
    known = sum(1 for cell in cells if cell and meanings(cell))
    return (
        known > max(1, sum(map(bool, cells)) / 2) and heading_score(cells) > 1 and bool(kinds_of(cells) & {*NAME_KINDS})
    )


def has_a_common_heading(cells: Sequence[str]) -> bool:
    """A test that is quick enough for every row of a long list."""
    return len(cells) > 1 and any(fold(cell).replace(" ", "") in _MEANINGS for cell in cells[:6])
