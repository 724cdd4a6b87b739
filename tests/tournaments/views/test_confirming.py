"""A confirmation holds only for what was shown."""

import pytest

from tests.forms import agree
from tests.playing import opened, play
from tournaments.actions.change import NeedsConfirmation, ask_first


def test_the_question_comes_again_when_its_consequences_have_changed(desk, organiser):
    tournament = opened(organiser)
    question = desk.post(f"/t/{tournament.slug}/manage/delete/")
    play(tournament, 1)

    again = agree(desk, question)
    tournament.refresh_from_db()
    assert "no longer count" in again.text
    assert "Nothing has been done yet" in again.text
    assert ">Delete the tournament</button>" in again.text
    assert not tournament.deleted_at

    agree(desk, again)
    tournament.refresh_from_db()
    assert tournament.deleted_at


def test_each_of_two_questions_needs_its_own_answer():
    answers = []
    for expected in ("First?", "Second?"):
        with pytest.raises(NeedsConfirmation) as asked:
            _ask_twice(answers)
        assert str(asked.value) == expected
        answers.append(asked.value.key)
    _ask_twice(answers)


def _ask_twice(confirmed):
    ask_first(confirmed, "First?", button="Go on")
    ask_first(confirmed, "Second?", button="Go on")
