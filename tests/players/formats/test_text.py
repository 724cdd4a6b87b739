import pytest

from players.shared.files.text import decode
from players.shared.refusals import BadFile


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Müller, Jürgen", "cp1252"),
        ("Müller, Jürgen", "utf-8-sig"),
        ("Müller, Jürgen", "utf-16"),
        ("Смирнова, Анна", "cp1251"),
        ("Смирнова, Анна", "utf-8"),
        ("Ribo 👩‍🔬 ✅", "utf-8"),
    ],
)
@pytest.mark.parametrize("others", [0, 3])
def test_one_name_is_enough(name, encoding, others):
    text = "Name;Elo\r\n" + "Berg, Anna;1850\r\n" * others + f"{name};1700\r\n" + "Lee, Kim;1500\r\n" * others
    assert decode(text.encode(encoding)).text == text


def test_the_chosen_encoding_is_used_or_refused():
    assert decode("Łukasz".encode("cp1250"), "windows-1250") == ("Łukasz", "cp1250")
    with pytest.raises(BadFile, match="not text in utf-8"):
        decode(b"M\xfcller", "utf-8")
