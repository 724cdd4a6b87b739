import pytest

from players.formats.lines import read_line
from players.rules.people import PersonDetails
from players.shared.refusals import BadFile

ANNA = PersonDetails("Anna Berg", 1850, line=1)


@pytest.mark.parametrize(
    ("text", "person"),
    [
        *((text, ANNA) for text in ("Anna Berg 1850", "Anna Berg, 1850", "Anna Berg;1850", "Anna Berg\t1850")),
        *((text, ANNA) for text in ("Anna Berg (1850)", "12. Anna Berg – 1,850", "• Anna Berg: 1850", "Anna Berg1850")),
        *((text, ANNA) for text in ("1850 Anna Berg", "7 Anna Berg 1850", "Anna Berg 1850.", "Anna Berg Elo 1850")),
        ("Anna Berg", ANNA._replace(rating=0)),
        ("Anna Berg unrated", ANNA._replace(rating=0)),
        ("Anna Berg b. 2010", ANNA._replace(rating=0, birth_year=2010)),
        ("Anna Berg (SWE) 1850", ANNA._replace(federation="SWE")),
        ("Anna Berg WFM 1850 TSV Mainz 05", ANNA._replace(title="WFM", sex="w", club="TSV Mainz 05")),
        *(
            (f"{name} 1850", ANNA._replace(name=name))
            for name in ("CM Harris", "Harris, CM", "FM van Dam", "Harris CM")
        ),
        ("CM Anna Berg 1850", ANNA._replace(title="CM")),
        ("Berg (CM) 1850", ANNA._replace(name="Berg", title="CM")),
        ("GM Berg 2550", ANNA._replace(name="Berg", title="GM", rating=2550)),
        ("Im Sung 1850", ANNA._replace(name="Im Sung")),
        ("Anna LEE 1850", ANNA._replace(name="Anna LEE")),
        ("Player001", PersonDetails("Player001", line=1)),
        ("Player0001, Pat 1850", ANNA._replace(name="Player0001, Pat")),
        (
            "3. WFM Berg, Anna 1850 SWE 1712345 2009 Lund SK",
            PersonDetails("Berg, Anna", 1850, "WFM", "w", "SWE", "Lund SK", 1712345, 2009, line=1),
        ),
    ],
)
def test_a_line_as_people_type_it(text, person):
    assert read_line(text, 1) == person


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("Anna Berg 21000", "Anna Berg: 21000 is no rating"),
        ("Anna Berg 18", "Anna Berg: 18 is no rating"),
        ("Anna Berg -1850", "Anna Berg: -1850 is no rating"),
        ("Anna Berg 185O", "Anna Berg: 185O is no rating"),
        ("Anna Berg 1850 1700", "Anna Berg: 1700 is no year of birth"),
        ("1850", "is no name"),
        ("A" * 101, "longer than 100"),
    ],
)
def test_a_mistake_names_the_line_and_the_player(line, complaint):
    with pytest.raises(BadFile, match=f"Line 3: .*{complaint}"):
        read_line(line, 3)
