"""Loose spelling finds and suggests. Only the user or an ID decides, and "a different person" is always on offer."""

import random
import re
from datetime import date

import pytest

from players.actions.matching import store_players
from players.models import Player
from players.rules.people import PersonDetails, pair_up
from players.shared.refusals import Refused
from tests.forms import agree, filled
from tests.generator import generate
from tests.playing import enter
from tests.tournaments.views import test_entry_lists
from tournaments.actions.entry_details import correct_entry
from tournaments.actions.matching import match_file, records_by_name
from tournaments.actions.uploading import import_tournament
from tournaments.formats.reading import renumber

ENTRIES = "/t/spring-open/manage/players/"
entered, send, tournament = test_entry_lists.entered, test_entry_lists.send, test_entry_lists.tournament


def option(page, line, label):
    """The answer that chooses this label in the line's menu."""
    menu = re.search(rf'<select name="who-{line}".*?</select>', page.text, re.S)[0]
    return {f"who-{line}": re.search(rf'value="([^"]*)"(?: selected)?>{label}', menu)[1]}


def different(page, line):
    return option(page, line, "A different person")


def test_michal_is_not_michael(send, tournament):
    enter(tournament, "Michael Horak 1900")
    preview = send("Name;Elo\nMichal Horak;1500")
    assert "Already entered: Michael Horak" in preview.text
    send(preview, add="yes")
    assert entered(tournament) == [("Michael Horak", 1900), ("Michal Horak", 1500)]


def test_twins_are_not_one_person(send, tournament):
    store_players([PersonDetails("Michael Horak", birth_date=date(2014, 5, 6))], tournament.owner)
    send(send(send("Name;Born\nMichal Horak;2014-05-06"), match_names=""), add="yes")
    assert (entered(tournament), Player.objects.count()) == ([("Michal Horak", 0)], 2)


def test_li_wei_and_wei_li_go_in_and_are_found_again(send, tournament):
    send(send("Name;Elo\nLi, Wei;1400\nWei, Li;2200"), add="yes")
    again = send("Name;Elo\nWei, Li;2200\nLi, Wei;1400").text
    assert entered(tournament) == [("Wei, Li", 2200), ("Li, Wei", 1400)]
    assert ("2 players are already entered" in again, "other details" in again) == (True, False)


@pytest.mark.parametrize(("label", "count"), [("The same as line 2", 1), ("A different person", 2)])
def test_a_club_does_not_tell_namesakes_apart(send, tournament, label, count):
    preview = send("Name;Club\nJohn Tate;Riverside\nJohn Tate;Riverside CC")
    assert "Say who John Tate is" in send(preview, add="yes").text
    assert not entered(tournament)
    for _twice in range(2):
        send(preview, add="yes", **option(preview, 3, label))
    assert len(entered(tournament)) == count


def test_an_entrant_under_another_club_is_entered_unless_the_user_says_otherwise(send, tournament):
    enter(tournament, "John Tate 1500 Riverside")
    preview = send("Name;Club\nJohn Tate;Riverside CC")
    send(preview, add="yes")
    assert len(entered(tournament)) == 1
    for _twice in range(2):
        send(preview, add="yes", **different(preview, 2))
    assert list(tournament.entries.values_list("club", flat=True)) == ["Riverside", "Riverside CC"]


@pytest.mark.parametrize("entered_before", [False, True])
def test_one_fide_id_goes_in_once(send, tournament, entered_before):
    if entered_before:
        enter(tournament, "Anna Berg 1712345")
    preview = send("Name;FIDE ID\nAnna Berg;1712345\nEva Lind;1712345")
    assert "Say who Eva Lind is" in send(preview, add="yes").text
    preview = send(preview, **different(preview, 3))
    assert "so Eva Lind is entered without it" in preview.text
    send(preview, add="yes")
    assert list(tournament.entries.values_list("name", "fide_id")) == [("Anna Berg", 1712345), ("Eva Lind", None)]
    with pytest.raises(Refused, match="Anna Berg is entered with the FIDE ID"):
        correct_entry(tournament, None, tournament.entries.last(), fide_id=1712345)


def test_an_id_decides_that_two_lines_are_one_person(send, tournament):
    preview = send("Name;FIDE ID\nBerg, Anna;1712345\nA. Berg;1712345")
    assert "One line repeats another" in preview.text
    send(preview, add="yes")
    assert entered(tournament) == [("Berg, Anna", 0)]


def test_even_a_sure_match_can_be_denied(send, tournament):
    [known] = store_players([PersonDetails("Anna Berg", fide_id=1712345)], tournament.owner)
    preview = send("Name;FIDE ID\nAnna Berg;1712345")
    send(preview, add="yes", **different(preview, 2))
    assert tournament.entries.get().player != known


def test_matching_by_name_never_picks_one_of_two_namesakes(send, tournament):
    known = ["John Smith", "John Smith", "Li, Wei", "Wei, Li", "Bo Ek", "Michael Horak"]
    records = store_players([PersonDetails(name) for name in known], tournament.owner)
    preview = send(send("Name;Born\nJohn Smith\nWei, Li\nBo Ek;1960\nBo Ek;1990\nMichal Horak"), match_names="")
    assert "4 players have several namesakes" in preview.text
    send(preview, add="yes")
    assert [record.entries.count() for record in records] == [0, 0, 0, 1, 0, 0]


def test_typed_lines_ask_about_an_entrant_and_a_namesake(desk, tournament):
    enter(tournament, "Michael Horak 1900\nJohn Tate 1500")
    question = desk.post(ENTRIES, {"text": "Michal Horak 1400\nJohn Tate 1300\nWFM Eva Lind 1200"})
    page = desk.post(ENTRIES, filled(question, "matched", matched="yes"), follow=True)
    assert "John Tate is already entered" in page.text
    assert [entry.sex for entry in tournament.entries.all()] == ["", "", "", "w"]
    question = desk.post(ENTRIES, {"text": "John Tate 1300"})
    desk.post(ENTRIES, filled(question, "matched", matched="yes", **different(question, 1)))
    assert ("John Tate", 1300) in entered(tournament)


def test_a_typed_name_with_two_records_must_be_chosen(desk, tournament):
    _one, other = store_players([PersonDetails("John Smith")] * 2, tournament.owner)
    question = desk.post(ENTRIES, {"text": "John Smith"})
    question = desk.post(ENTRIES, filled(question, "matched", matched="yes"))
    assert not entered(tournament)
    desk.post(ENTRIES, filled(question, "matched", matched="yes", **{"who-1": other.pk}))
    assert tournament.entries.get().player == other


def test_typed_lines_with_a_heading_go_to_the_preview(desk, tournament):
    preview = desk.post(ENTRIES, {"text": "Berg,Anna\nJuniors:\nEk,Bo"}, follow=True)
    desk.post(preview.redirect_chain[-1][0], filled(preview, "shown", add="yes"))
    assert entered(tournament) == [("Berg,Anna", 0), ("Ek,Bo", 0)]


def test_the_type_ahead_adds_a_similar_name_at_once_and_a_namesake_on_the_user_s_word(desk, tournament):
    enter(tournament, "Michael Horak 1900 1712345")
    desk.post(ENTRIES, {"line": "Michal Horak 1500"})
    for line in ("Michael Horak 1400", "Eva Lind 1300 1712345"):
        question = desk.post(ENTRIES, {"line": line})
        assert "Is this a different person?" in question.text
        agree(desk, question)
    assert list(tournament.entries.values_list("rating", "fide_id")) == [
        (1900, 1712345),
        *((rating, None) for rating in (1500, 1400, 1300)),
    ]


@pytest.mark.parametrize("seed", range(20))
def test_two_states_of_a_list_pair_up_in_any_order(seed):
    lots = random.Random(seed)
    names = ["Li, Wei", "Wei, Li", "Wei Li", "Michal Horak", "Michael Horak", "John Smith"]
    people = [PersonDetails(lots.choice(names), 1000 + number) for number in range(12)]
    order = lots.sample(range(12), 9)
    assert pair_up([people[number] for number in order], dict(enumerate(people))) == dict(enumerate(order))


def test_a_later_file_keeps_each_namesake_s_record_in_any_order(organiser):
    table = generate(1, 6, 3)
    names = ["Li, Wei", "Wei, Li", "John Smith", "John Smith", "Michal Horak", "Michael Horak"]
    players = {n: player._replace(name=names[n - 1], fide_id=0, birth_year=0) for n, player in table.players.items()}
    table = table._replace(players=players)
    stored = import_tournament(table, organiser, None)
    records = [entry.player for entry in stored.entries.all()]
    later = renumber(table, {number: 7 - number for number in players})
    assert [match.sure_player for match in match_file(later, organiser, stored)] == records[::-1]
    assert records_by_name(match_file(table, organiser), organiser, None) == [*records[:2], None, None, *records[4:]]
