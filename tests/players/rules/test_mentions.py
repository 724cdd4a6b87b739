from datetime import date

import pytest

from players.rules.mentions import Mentions
from players.rules.minors import public_birth_year


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Berg, Anna", "Anna Berg, BERG, Anna and Anna Lind", "X and Anna Lind"),
        ("Müller, Jörg", "Joerg Mueller's coat", "X's coat"),
        ("O'Neil, Pat", "Ask pat o’neil.", "Ask X."),
        ("Иванова, Вера", "Vera Ivanova won", "X won"),
        ("王小明", "恭喜王小明获胜", "恭喜X获胜"),
        ("Berg, Anna", "Hanna Bergman", "Hanna Bergman"),
        ("Li", "Lisa is in the lift", "Lisa is in the lift"),
    ],
)
def test_a_whole_name_is_replaced_in_any_order_and_spelling(name, text, expected):
    assert Mentions([name]).replace_whole(text, "X") == expected


@pytest.mark.parametrize(
    ("text", "doubtful"), [("Dcera pana Nováka", True), ("Eva's coat", True), ("Evaluation at 9, room A", False)]
)
def test_a_part_of_a_name_is_noticed_even_with_an_ending(text, doubtful):
    assert Mentions(["Novák, Eva A."]).part_in(text) is doubtful


def test_a_year_of_birth_is_public_once_everyone_born_in_it_is_eighteen():
    days = (date(2026, 12, 31), date(2027, 1, 1))
    assert [public_birth_year(2008, day) for day in days] == [None, 2008]
