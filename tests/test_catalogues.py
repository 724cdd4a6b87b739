"""The catalogues' check finds what it should. `.ci/run` runs it on the catalogues themselves."""

import pytest
from babel.messages import Catalog

from tests.catalogues import calls_in_code, calls_in_template, djangos, faults, problems

GAMES = ("One game", "%(count)d games")


@pytest.mark.parametrize(
    ("language", "english", "translation", "fault"),
    [
        ("de", "Round %(number)d", "", "not translated"),
        ("de", "Round %(number)d", "Runde %(nummer)d", "lacks %(number)d"),
        ("de", "%(share)d%% won", "%(share)d % gewonnen", "stray %"),
        ("de", "Keep {mine}", "Behalte {meins}", "lacks {mine}"),
        ("de", "<b>Draw</b>", "<b>Remis", "other tags"),
        ("de", "Draw", '"Remis"', "quotation mark"),
        ("lv", GAMES, ("%(count)d partija", "%(count)d partijas"), "3 forms"),
        ("lv", GAMES, ("Viena partija", "%(count)d partijas", "%(count)d partiju"), "lacks %(count)d"),
    ],
)
def test_a_broken_translation_is_found(language, english, translation, fault):
    assert fault in " ".join(faults(language, english, translation))


def test_a_form_for_one_alone_may_leave_out_the_number():
    assert list(faults("de", GAMES, ("Eine Partie", "%(count)d Partien"))) == []


def test_missing_stale_and_fuzzy_messages_are_found():
    source, catalogue = Catalog(), Catalog()
    catalogue.mime_headers = [("Plural-Forms", djangos("de").plural_forms)]
    for text in ("Bye", "Draw"):
        source.add(text)
    catalogue.add("Draw", "Remis", flags=["fuzzy"])
    catalogue.add("Rank", "Rang")
    found = ["'Bye' is missing", "'Draw' is fuzzy", "'Rank' is no longer in the source"]
    assert list(problems("de", catalogue, source)) == found


def test_messages_are_extracted_from_inside_each_other_and_from_templates():
    code = 'Message("A", b=Counted("B", "Bs", count=1))'
    assert list(calls_in_code(code)) == [("Message", ["A"]), ("Counted", ["B", "Bs"])]
    template = '<p>{% translate "50%" context "share" %}\n  {{ day|date:_("j M") }}'
    assert [list(texts) for _name, texts in calls_in_template(template)] == [["share", "50%%"], ["j M"]]


@pytest.mark.parametrize("code", ['Message(f"{name} won")', "Message(WORDS[kind])", 'Refused("No.")'])
def test_a_text_that_cannot_be_extracted_is_refused(code):
    with pytest.raises(SyntaxError):
        list(calls_in_code(code))
