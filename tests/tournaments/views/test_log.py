"""The log, as each reader gets it."""

import pytest
from django.urls import reverse

from players.actions.records import edit_player
from players.rules.people import PersonDetails
from players.shared import messages
from tests.playing import entry, opened
from tournaments.actions.entries import add_entries, remove_entry
from tournaments.actions.settings import change_settings

pytestmark = pytest.mark.django_db


def log_of(desk, tournament, query=""):
    page = desk.get(reverse("log", args=[tournament.slug]), {"q": query}).context["page"]
    return [(str(line), line.player_name, line.before_text, line.after_text) for line in page]


def test_a_line_is_worded_and_searched_in_the_readers_language(desk, organiser, monkeypatch):
    tournament = opened(organiser)
    change_settings(tournament, organiser, confirmed=True, speed="blitz")
    german = {"Changed the settings": "Einstellungen geändert", "speed": "Tempo", "Standard (long games)": "Normal"}
    monkeypatch.setattr(messages, "_translate", lambda template, plural, count: german.get(template, template))
    assert log_of(desk, tournament, "geandert") == [("Einstellungen geändert", "", "Tempo: Normal", "Tempo: Blitz")]


def test_a_removed_player_is_named_as_the_registry_now_has_them_or_last_had_them(desk, organiser):
    tournament = opened(organiser)
    abel, berg = entry(tournament, "Abel"), entry(tournament, "Berg")
    add_entries(opened(organiser, 0), organiser, [abel.described()], [abel.player])
    for leaving in (abel, berg):
        remove_entry(tournament, organiser, leaving, confirmed=True)
    edit_player(organiser, abel.player, PersonDetails("Äbel, Anna"))
    assert [line[1] for line in log_of(desk, tournament, "removed")] == ["Berg", "Äbel, Anna"]
    assert log_of(desk, tournament, "anna abel") == [("Removed a player", "Äbel, Anna", "", "")]
