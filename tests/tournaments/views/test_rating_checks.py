"""Checking the entries' ratings against the lists that were in force on the first day."""

from datetime import date

import pytest
from django.urls import reverse

from players.rules.people import PersonDetails
from tests.fide_files import Listed, load, txt
from tests.forms import agree, filled
from tests.playing import entry, start
from tests.tournaments.actions.test_rating_lists import field, national
from tournaments.actions.creating import create_tournament
from tournaments.actions.entries import add_entries
from tournaments.actions.rating_lists import set_seeding
from tournaments.models.other_lists import from_another_month
from tournaments.models.rating_checks import rating_differences

pytestmark = pytest.mark.django_db

PEOPLE = {1712345: "Berg, Anna", 1700456: "Ek, Bo", 1700457: "Lund, Cy", 1700458: "Nord, Di"}
DAYS = {"start_date": date(2026, 3, 7), "end_date": date(2026, 3, 8)}


def publish(month, *ratings):
    load(
        txt([Listed(*who, rating) for who, rating in zip(PEOPLE.items(), ratings, strict=True)]),
        month=date(2026, month, 1),
    )


def differences(t):
    return [(each.entry.name, each.entered, each.listed) for each in rating_differences(t)]


def answer(desk, t, *names):
    address = reverse("rating-lists", args=[t.slug])
    take = [each.key for each in rating_differences(t) if each.entry.name in names]
    return desk.post(address, filled(desk.get(address), "seen", do="check", take=take))


@pytest.mark.parametrize(("started", "speed"), [(True, "standard"), (False, "standard"), (True, "rapid")])
def test_after_a_new_list_the_arbiter_picks_which_ratings_to_take(desk, organiser, started, speed):
    publish(2, 2000, 1990, 1800, 1700)
    t = create_tournament(organiser, name="Open", rated_on="fide", speed=speed, **DAYS)
    add_entries(t, organiser, [PersonDetails(name, fide_id=fide_id) for fide_id, name in PEOPLE.items()])
    if not started:  # Until then, only typed ratings do not follow the list by themselves.
        t.entries.update(rating_typed=True)
    else:
        start(t, 1)
    assert differences(t) == []
    publish(3, 2000, 2010, 1820, 1700)
    publish(4, 2100, 2100, 2100, 2100)
    assert differences(t) == [("Ek, Bo", 1990, 2010), ("Lund, Cy", 1800, 1820)]
    assert "2 ratings differ" in desk.get(reverse("desk", args=[t.slug])).text

    reply = answer(desk, t, "Ek, Bo")
    if started:
        assert "changes from 2 to 1" in reply.text
        agree(desk, reply)
    else:
        start(t, 1)
    assert list(t.entries.values_list("rating", flat=True)) == [2010, 2000, 1800, 1700]
    assert "in force on the first day" not in desk.get(reverse("desk", args=[t.slug])).text
    assert differences(t) == [("Lund, Cy", 1800, 1820)]
    assert from_another_month(t) is None


def test_a_national_list_is_checked_too_and_an_old_page_saves_nothing(desk, organiser):
    t = field(organiser, **DAYS)
    set_seeding(t, organiser, ["start"], national_list="SWE", confirmed=True)
    start(t, 1)
    national((1710, 1960, 1850))
    address = reverse("rating-lists", args=[t.slug])
    old_page = filled(desk.get(address), "seen", do="check")
    answer(desk, t, "Al")
    assert (entry(t, "Al").national_rating, entry(t, "Bo").national_rating) == (1710, 1950)
    assert "Nothing was saved" in desk.post(address, old_page, follow=True).text


def test_an_event_of_over_30_days_is_flagged_and_warned_off_rating_tiebreaks(desk, organiser):
    for last_day, is_long in ((date(2026, 3, 8), False), (date(2026, 5, 8), True)):
        settings = DAYS | {"end_date": last_day, "tiebreaks": ["ARO"], "fide_rules_off": []}
        t = create_tournament(organiser, name="Open", rated_on="fide", **settings)
        assert ("over 30 days" in desk.get(reverse("desk", args=[t.slug])).text) == is_long
        assert ("FIDE advises against" in desk.get(reverse("manage-tiebreaks", args=[t.slug])).text) == is_long
