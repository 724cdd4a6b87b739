from datetime import date

import pytest

from players.rules.names import name_key, names_agree, same_name, searcher, sort_key, tidy
from players.rules.people import PersonDetails, repeats, surely_same


@pytest.mark.parametrize(
    "spellings",
    [
        ("Berg, Anna", "anna BERG", " Berg,Anna "),
        ("Müller, Jörg", "Mueller Joerg", "Jorg Muller", "Mu\u0308ller, Jo\u0308rg"),
        ("Sørensen, Åse", "Soerensen, Aase", "Ase Sorensen"),
        ("O'Neil, Pat", "O’Neil Pat", "Pat ONeil"),
        ("Иванов, Иван", "Ivan Ivanov"),
        ("Ruiz-Gil, Ana", "Ana Ruiz Gil"),
    ],
)
def test_spellings_of_one_name_share_a_key(spellings):
    assert len({name_key(name) for name in spellings}) == 1


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        ("Berg, A.", "Anna Maria Berg", True),
        ("Wu Xiaoli", "Wu, Xiao Li", True),
        ("Berg, Anna", "Berg, Olle", False),
        ("Berg, Anna", "Lind, Anna", False),
        ("A. B.", "Anna Berg", False),
        ("Berg, A. A.", "Berg, Anna Maria", False),
        ("♞", "♜", False),
    ],
)
def test_a_shorter_form_agrees_with_the_full_name(one, other, agree):
    assert names_agree(one, other) is names_agree(other, one) is agree


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Berg, Anna", "ANNA BERG", True),
        ("Berg, Anna", "Berg Anna", True),
        ("Müller, Jörg", "Mueller, Joerg", True),
        ("Sørensen, Bo", "Sorensen,Bo", True),
        ("Mu\u0308ller, Jo", "Müller, Jo", True),
        ("O’Neil-Gil, Pat", "Pat O'Neil Gil", True),
        ("Иванов, Иван", "Ivan Ivanov", True),
        ("Li, Wei", "Wei, Li", False),
        ("Li Wei", "Wei Li", False),
        ("Michael Horak", "Michal Horak", False),
        ("Joel Ek", "Jol Ek", False),
        ("Lê, Hương", "Lê, Hường", False),
        ("王伟", "汪伟", False),
    ],
)
def test_one_name_or_two(one, other, same):
    assert same_name(one, other) is same_name(other, one) is same


def test_alphabetical_order_ignores_case_accents_and_punctuation():
    names = [
        "Åberg, Bo",
        "Berg, Zoe",
        "Berg-Olsen, Al",
        "de Vries, Jan",
        "Oakes, Al",
        "O'Brien, Al",
        "Øster, Al",
        "Zeh",
    ]
    assert sorted(set(names), key=sort_key) == names


@pytest.mark.parametrize(
    ("query", "found"),
    [("soren", True), ("SØREN", True), ("soeren oRebro", True), (" ", True), ("soren malmö", False), ("%", False)],
)
def test_a_search_needs_each_word_in_any_spelling(query, found):
    assert searcher(query)("Sørensen, Bo Örebro") is found


def test_tidy_leaves_one_line_that_cannot_turn_the_page_around():
    assert tidy(" Berg,\r\n\u202eAnna\0\xa0 B ") == "Berg, Anna B"


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (PersonDetails("Berg, Anna", fide_id=1712345), PersonDetails("A. Berg", fide_id=1712345), True),
        (
            PersonDetails("Berg, Anna", birth_date=date(2001, 2, 3)),
            PersonDetails("Anna Berg", birth_date=date(2001, 2, 3)),
            True,
        ),
        (PersonDetails("Berg, Anna"), PersonDetails("Berg, Anna"), False),
        (
            PersonDetails("Berg, Anna", birth_date=date(2001, 1, 1)),
            PersonDetails("Berg, Anna", birth_date=date(2001, 1, 1)),
            False,
        ),
        (PersonDetails("Berg, Anna", fide_id=1712345), PersonDetails("Berg, Olle", fide_id=1712345), False),
        (PersonDetails("Berg, Anna", fide_id=7), PersonDetails("Berg, Anna", fide_id=7), False),
        (PersonDetails("Berg, Anna", fide_id=999999), PersonDetails("Berg, Anna", fide_id=999999), False),
        (
            PersonDetails("Ek, Bo", fide_id=1712345, birth_year=1960),
            PersonDetails("Ek, Bo", fide_id=1712345, birth_year=1990),
            False,
        ),
    ],
)
def test_a_shared_name_or_a_junk_id_alone_proves_nothing(one, other, same):
    assert surely_same(one, other) is same


def test_namesakes_are_repeats_unless_something_tells_them_apart():
    people = [
        PersonDetails("Bo Ek", birth_year=1960, line=1),
        PersonDetails("Ek, Bo", birth_year=1990, line=2),
        PersonDetails("bo ek", line=3),
        PersonDetails("Anna Berg", fide_id=1712345, line=4),
        PersonDetails("Berg, A.", fide_id=1712345, line=5),
    ]
    assert [(one.line, earlier.line) for one, earlier in repeats(people)] == [(3, 1), (5, 4)]
