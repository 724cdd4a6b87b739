"""The sheets with the facts of FIDE's forms IT1 and IT3."""

import re
from datetime import date
from html import unescape

import pytest
from django.urls import reverse

from tests.factories import store
from tests.playing import opened
from tournaments.models import Role, Staff
from tournaments.rules.crosstable import ABSENT, Colour, Crosstable, Details, Outcome, Player, Turn

pytestmark = pytest.mark.django_db


def norm_event():
    """For IM the 1900 counts as 2050, so the average is 2316. Then 6½ of 9 perform at 2482, and 6 only at 2441."""
    ratings = (1900, 2010, 2300, 2350, 2380, 2400, 2420, 2450, 2480)
    titles = ("", "", "FM", "FM", "IM", "IM", "IM", "GM", "GM")
    federations = ("SWE", "SWE", "SWE", "NOR", "NOR", "NOR", "DEN", "DEN", "GER")
    results = ("10",) * 5 + ("==",) * 3 + ("01",)
    turns = tuple(Turn(Outcome(result[0]), at, Colour.WHITE) for at, result in enumerate(results, 2))
    born = {"birth_year": 1999, "birth_date": date(1999, 4, 5)}
    players = {1: Player(1, "Ek, Bo", 2390, turns, "FM", "m", "NOR", fide_id=1500123, **born)}
    for index, (rating, title, federation, result) in enumerate(
        zip(ratings, titles, federations, results, strict=True)
    ):
        own = tuple(Turn(Outcome(result[1]), 1, Colour.BLACK) if at == index else ABSENT for at in range(9))
        players[index + 2] = Player(index + 2, f"Rival {'ABCDEFGHI'[index]}", rating, own, title, federation=federation)
    days = tuple(date(2026, 3, day) for day in (1, 2, 2, 3, 4, 4, 5, 6, 7))
    return Crosstable(
        players, 9, details=Details("Masters", "Lund", "SWE", days[0], days[-1], "Berg, Anna", (), "90+30", days)
    )


def sheet(client, t, name):
    page = client.get(reverse("paper-sheet", args=[t.slug, name]))
    return unescape(" ".join(re.sub("<[^>]+>", " ", page.text).split()))


def test_a_norm_prints_as_a_certificate(client, desk, organiser, django_user_model):
    t = store(norm_event(), organiser, rated_on="fide")
    text = sheet(desk, t, "norm-certificates")
    assert re.findall(r"Certificate of the (\w+) norm", text) == ["IM"]
    for fact in (
        "Name Ek, Bo FIDE ID 1500123 Federation NOR Date of birth 1999-04-05",
        "1 Rival A SWE 1900 2050 1 2 Rival B SWE 2010 2010 1",
        "Opponents with a title 7 Opponents’ federations 4 Opponents from other federations 6",
        "from the host federation 3 Opponents by title GM 2 · IM 3 · FM 2",
        "average 2316 Performance 2482 Score needed 6½ Score made 6½ Above the norm by 0",
    ):
        assert fact in text
    helper = django_user_model.objects.create_user("hanna")
    Staff.objects.create(tournament=t, user=helper, role=Role.HELPER)
    client.force_login(helper)
    assert "Date of birth Place of birth" in sheet(client, t, "norm-certificates")


def test_the_event_prints_as_a_report(desk, organiser):
    text = sheet(desk, store(norm_event(), organiser, rated_on="fide"), "tournament-report")
    assert "Rated 10 4 3 7 Unrated 0 0 0 0 GM 2 2 0 2 IM 3 2 0 3 FM 3 2 1 2" in text
    assert "Rounds on each day 1-2-1-2-1-1-1 Paired by Arpad" in text


def test_a_clubs_own_event_is_offered_neither_form(desk, organiser):
    assert "FIDE’s form" not in desk.get(reverse("paper", args=[opened(organiser, rounds_planned=9).slug])).text
