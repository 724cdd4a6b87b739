import pytest
from django.utils import translation

from players.rules.names import sort_key
from players.shared.languages import localised
from players.shared.messages import ordinal
from tests.players.formats.test_habits import facts, read


@pytest.mark.parametrize(
    ("language", "order"),
    [
        # In the order that ICU 77 gives them.
        ("sv", "Aa Muster Müller Myrén Wall Zorn Åberg Ärling Æsir Öberg Ørn"),
        ("de", "Aa Åberg Ärling Berg Müller Muster Öberg Zorn"),
        ("lv", "Auza Ābols Cukurs Čakste Izaks Yang Īle Jansons Kuzma Ķēniņš Sviķis Šmits Zvejnieks Žagars"),
        ("es", "Álvarez Chávez Cruz Munuera Muñoz Nuño Ñañez Ortiz"),
    ],
)
def test_each_alphabet_has_its_order(language, order):
    names = order.split()
    with translation.override(language):
        assert sorted(sorted(names, reverse=True), key=sort_key) == names


@pytest.mark.parametrize(("language", "figure"), [("en-gb", "1,250.5"), ("de", "1.250,5"), ("sv", "1\xa0250,5")])
def test_a_figure_has_the_readers_marks(language, figure):
    with translation.override(language):
        assert (localised("1,250.5"), localised("2400")) == (figure, "2400")


def test_english_ordinals():
    worded = [str(ordinal(number)) for number in (1, 2, 3, 4, 11, 12, 21, 103, 113)]
    assert worded == ["1st", "2nd", "3rd", "4th", "11th", "12th", "21st", "103rd", "113th"]


@pytest.mark.parametrize(
    ("headings", "woman", "man"),
    [
        ("Uzvārds;Vārds;Reitings;Klubs;Dzimšanas gads;Dzimums;Valsts;Tituls", "S", "V"),
        ("Uzvārds;Vārds;FIDE reitings;Šaha klubs;Dz. gads;Dzimums;Federācija;Tituls", "sieviete", "vīrietis"),
        ("Efternamn;Förnamn;Rating;Klubb;Födelseår;Kön;Land;Titel", "kvinna", "man"),
        ("Nachname;Vorname;Elo;Verein;Jahrgang;Geschlecht;Föderation;Titel", "w", "m"),
        ("Nom;Prénom;Classement;Club;Année de naissance;Sexe;Fédération;Titre", "F", "M"),
        ("Apellidos;Nombre;Elo;Club;Año de nacimiento;Sexo;País;Título", "mujer", "hombre"),
    ],
)
def test_headings_are_known_in_each_language(headings, woman, man):
    found = read(f"{headings}\nOzola;Ieva;2100;Rīga;1990;{woman};LAT;WFM\nBerg;Bo;1990;Lund;2001;{man};SWE;\n")
    assert facts(found, "rating", "club", "birth_year", "sex", "federation", "title") == [
        ("Ozola, Ieva", 2100, "Rīga", 1990, "w", "LAT", "WFM"),
        ("Berg, Bo", 1990, "Lund", 2001, "m", "SWE", ""),
    ]
