"""Seeding by other lists, and FIDE's special rules. Expected changes are worked out by hand from table 8.1.2."""

from datetime import date

import pytest

from players.models import Player
from players.rules.people import PersonDetails
from players.shared.refusals import Refused
from ratings.actions.national import load_national_list
from ratings.models import LedgerRow
from ratings.models.history import appearances, rated_games
from tests.factories import store_tournament
from tests.fide_files import Listed, load, txt
from tests.playing import entry, start
from tests.ratings.club import match, now, open_event, people, play
from tournaments.actions.creating import create_tournament
from tournaments.actions.entries import add_entries
from tournaments.actions.exporting import complete_trf, rating_report
from tournaments.actions.rating_lists import set_national, set_seeding
from tournaments.formats.trf.reader import read_trf
from tournaments.models.loading import load_crosstable
from tournaments.models.rating import rate_stored
from tournaments.rules.norms import title_of
from tournaments.rules.seeding import SeedBy

pytestmark = pytest.mark.django_db

JANUARY, FEBRUARY, MARCH, JUNE = (date(2026, month, 1) for month in (1, 2, 3, 6))
ANNA, BO = Listed(1712345, "Berg, Anna", 2000), Listed(1700456, "Ek, Bo", 2000)
FIDE = {"rated_on": "fide", "fide_rules_off": []}


def national(ratings=(1700, 1950, 1850)):
    listed = [
        PersonDetails(name, r, line=n) for n, (name, r) in enumerate(zip(("Al", "Bo", "Cy"), ratings, strict=True))
    ]
    load_national_list("SWE", MARCH, listed, {n: {"national_id": f"S{n}"} for n in range(3)})


def field(owner, **settings):
    national()
    tournament = create_tournament(owner, name="Open", **settings)
    add_entries(
        tournament,
        owner,
        [PersonDetails("Al", 2000), PersonDetails("Bo", 1800), PersonDetails("Cy"), PersonDetails("Di", 1900)],
    )
    return tournament


def names(tournament):
    return " ".join(tournament.entries.values_list("name", flat=True))


@pytest.mark.parametrize(
    ("lists", "by", "method", "expected"),
    [
        (["start"], "first", "FIDE", "Al Di Bo Cy"),
        (["national"], "first", "NRO", "Bo Cy Al Di"),
        (["start", "national"], "first", "FIDON", "Al Di Cy Bo"),
        (["national", "start"], "first", "NIDOF", "Bo Di Cy Al"),
        (["national", "start"], "highest", "HBFN", "Al Bo Di Cy"),
        (["start", "national"], "lowest", "LBFN", "Di Cy Bo Al"),
    ],
)
def test_each_method_of_record_172_seeds_and_survives_a_file(organiser, lists, by, method, expected):
    tournament = field(organiser, rated_on="fide")
    set_seeding(tournament, organiser, lists, SeedBy(by), "SWE")
    assert names(tournament) == expected
    assert (entry(tournament, "Bo").rating, entry(tournament, "Cy").rating) == (1800, 0)
    text = rating_report(load_crosstable(tournament))
    assert f"172 SWE {method}\r\n" in text
    [line] = [line for line in text.splitlines() if line.startswith("SWE") and "1950" in line]
    assert (line[48:52], line[57:68]) == ("1950", "         S1")
    copy = store_tournament(read_trf(text).table, organiser)
    assert rating_report(load_crosstable(copy)) == text


def test_a_coming_event_follows_the_national_list_until_it_is_paired(organiser, desk):
    tournament = field(organiser)
    page = f"/t/{tournament.slug}/manage/ratings/"
    set_seeding(tournament, organiser, ["national"], national_list="SWE", confirmed=True)
    assert (entry(tournament, "Cy").rating, entry(tournament, "Cy").k) == (1850, 20)
    assert "National list of SWE" in desk.get(page).text
    set_national(tournament, organiser, entry(tournament, "Di"), "X9", 2100)
    national((1990, 1950, 1850))
    assert names(tournament) == "Di Al Bo Cy"
    start(tournament, 1)
    national((1000, 1950, 1850))
    assert entry(tournament, "Al").seed_rating == 1990
    with pytest.raises(Refused, match="rest on the seeding"):
        set_seeding(tournament, organiser, ["start"])


def known(*listed):
    return [Player.objects.create(name=one.name, fide_id=one.fide_id, public=True) for one in listed]


def test_a_list_of_another_month_is_named(organiser, desk):
    load(txt([ANNA, BO]), month=JUNE)
    tournament = open_event(known(ANNA, BO), day=date(2026, 1, 10), owner=organiser, **FIDE)
    for page in ("players", "ratings", "report"):
        assert (
            "list of January 2026, but start ratings here are of June 2026"
            in desk.get(f"/t/{tournament.slug}/manage/{page}/").text
        )


def changes(tournament):
    """In hundredths of a point. The cards, the ledger and the profiles must agree on them."""
    tournament.refresh_from_db()
    cards = [each.change or 0 for each in rate_stored(tournament, load_crosstable(tournament)).values()]
    rows = [list(LedgerRow.objects.filter(entry=each.pk).order_by("day")) for each in tournament.entries.all()]
    assert [sum(each.change or 0 for each in appearances(own)) for own in rows] == cards
    assert [sum(game.change for game in rated_games(own)) for own in rows] == cards
    return cards


@pytest.mark.parametrize(
    ("rating", "control", "change"),
    [(1799, "30+30", 1000), (1800, "30+30", 0), (2399, "60+30", 1000), (2400, "60+30", 0), (2400, "90+30", 500)],
)
def test_least_thinking_time(rating, control, change):
    assert changes(match(people("A", "B"), (rating, rating), "10", time_control=control, **FIDE)) == [change, -change]


def test_three_minutes_are_no_fide_blitz(organiser):
    with pytest.raises(Refused, match="FIDE does not rate 3\\+0"):
        create_tournament(organiser, name="Blitz", time_control="3+0", rated_on="fide")
    assert create_tournament(organiser, name="Blitz", time_control="3+2", rated_on="fide").speed == "blitz"
    assert create_tournament(organiser, name="Blitz", time_control="3+0").speed == "blitz"


def test_a_match_is_rated_until_it_is_decided(organiser, desk):
    tournament = match(people("A", "B"), (2000, 2000), "10", "==", "10", "01", owner=organiser, **FIDE)
    assert changes(tournament) == [2000, -2000]
    assert "2 w L" in desk.get(f"/t/{tournament.slug}/manage/report.trf").text
    desk.post(f"/t/{tournament.slug}/manage/ratings/", {"do": "special", "time": "on"})
    assert changes(tournament) == [1000, -1000]
    text = complete_trf(tournament, load_crosstable(tournament))
    assert changes(store_tournament(read_trf(text).table, organiser)) == [1000, -1000]


def test_a_match_gives_no_first_rating():
    newcomer, other = people("A", "B")
    match([newcomer, other], (0, 2000), *["=="] * 6, **FIDE)
    assert now(newcomer, "fide-standard") is None


def test_a_first_rating_counts_in_an_event_that_is_not_yet_reported(django_capture_on_commit_callbacks):
    load(txt([ANNA._replace(standard=0), BO]), month=JANUARY)
    players = [*known(ANNA, BO), *people("C")]
    tournament = play(open_event(players, day=date(2026, 1, 30), **FIDE), "10")
    assert changes(tournament) == [0, 0, 0]
    with django_capture_on_commit_callbacks(execute=True):
        load(txt([ANNA._replace(standard=1800), BO]), month=FEBRUARY)
    assert changes(tournament) == [20 * 76, 0, 0]
    assert (now(players[0], "fide-standard").published, now(players[0], "fide-standard").rating) == (1800, 1815)


def test_a_long_event_is_rated_and_reported_by_the_month(organiser, desk, django_capture_on_commit_callbacks):
    load(txt([ANNA, BO]), month=JANUARY)
    players = [*known(ANNA, BO), *people("C")]
    tournament = open_event(
        players, day=date(2026, 1, 10), end_date=date(2026, 3, 20), rounds_planned=2, owner=organiser, **FIDE
    )
    for number, day in ((1, date(2026, 1, 10)), (2, date(2026, 2, 10))):
        tournament.round_times.create(number=number, day=day)
    play(tournament, "10", "10")
    assert changes(tournament) == [2000, -2000, 0]
    with django_capture_on_commit_callbacks(execute=True):
        load(txt([ANNA._replace(standard=2100), BO._replace(standard=1900)]), month=FEBRUARY)
    assert changes(tournament) == [1000 + 20 * 24, -1000 - 20 * 24, 0]
    assert now(players[0], "fide-standard").rating == 2105

    page = f"/t/{tournament.slug}/manage/report"
    assert "Report for the list of March 2026" in desk.get(f"{page}/").text
    for month, rating, rounds in (("2026-02", 2000, [1]), ("2026-03", 2100, [2])):
        anna = read_trf(desk.get(f"{page}.trf?month={month}").text).table.players[1]
        assert (anna.rating, [game[0] for game in anna.games()]) == (rating, rounds)
    assert desk.get(f"{page}.trf?month=2026-04").status_code == 404
    assert (
        "rated from the list in force" in desk.get(f"/t/{tournament.slug}/player/{tournament.entries.first().pk}/").text
    )


def test_an_opponents_womens_title_counts_for_a_norm(organiser):
    tournament = create_tournament(organiser, name="Open")
    add_entries(
        tournament, organiser, [PersonDetails("Eva", 2300, "FM", womens_title="WGM"), PersonDetails("Ida", 2000, "WFM")]
    )
    assert [(title_of(p), p.title, p.sex) for p in load_crosstable(tournament).players.values()] == [
        ("WGM", "FM", "w"),
        ("WFM", "WFM", "w"),
    ]
