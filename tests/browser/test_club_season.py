"""A club's season through its pages. Every figure shown is compared with the day-by-day replay."""

from collections import Counter
from datetime import date, timedelta

from playwright.sync_api import expect

from players.models import Player
from tests.ratings.replay import games_of, replay
from tournaments.models import Tournament

MEMBERS = {
    "Abel": (2395, 200),
    "Berg": (2380, 80),
    "Cruz": (1900, 28),
    "Dahl": (1700, 5),
    "Eder": (1650, 40),
    "Falk": None,
}


def ago(days):
    return (date.today() - timedelta(days=days)).isoformat()


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    page.wait_for_load_state()


def create(page, name, first, last, rounds, players):
    page.goto("/manage/new/")
    for field, value in {
        "name": name,
        "start_date": first,
        "end_date": last,
        "rounds_planned": str(len(rounds)),
    }.items():
        page.locator(f"[name={field}]").fill(value)
    press(page, "Create and add players")
    page.locator("textarea[name=text]").fill("\n".join(players))
    page.locator("form:has(textarea[name=text]) button").first.click()
    page.locator("form:has(select[name^=who-]) button.primary").click()  # each is the member of that name
    expect(page.locator("#entries tbody tr")).to_have_count(len(players))
    tournament = Tournament.objects.get(name=name)
    for number, day in enumerate(rounds, 1):
        tournament.round_times.create(number=number, day=day)
    return tournament


def play_round(page, tournament, number, keys):
    page.goto(f"/t/{tournament.slug}/manage/")
    press(page, f"Pair round {number}")
    press(page, f"Publish round {number}")
    expect(page.locator("#results tr[aria-current]")).to_be_focused()
    page.keyboard.type(keys)
    expect(page.locator("#saving")).to_have_text("All saved")


def play_casually(page, white, black, result, day):
    page.goto("/manage/casual-games/")
    for field, value in {"white": white, "black": black, "day": day}.items():
        page.locator(f"[name={field}]").fill(value)
    press(page, result)
    expect(page.locator(".notice.success")).to_be_visible()


def column(page, heading):
    """By name, the cells of the page's first table."""
    rows = page.locator("table").first.evaluate(
        "t => [...t.rows].map(r => [...r.cells].map(c => c.textContent.trim()))"
    )
    return {row[rows[0].index("Name")]: row[rows[0].index(heading)] for row in rows[1:]}


def test_a_season(open_page, admin_user):
    page, public = open_page(admin_user), open_page()
    page.goto("/manage/members/")
    lines = ["\t".join(map(str, (name, *(start or ("", ""))))) for name, start in MEMBERS.items()]
    page.locator("textarea").fill("\n".join(["Name\tRating\tGames", *lines]))
    press(page, "Show a preview")
    page.get_by_label("All of them").check()
    press(page, "Import 6 members")
    expect(page.locator(".notice.success")).to_contain_text("Imported 6 members")
    public.goto("/ratings/")
    assert column(public, "Rating") == {name: str(start[0]) for name, start in MEMBERS.items() if start}

    league = create(page, "League", ago(60), ago(-30), [ago(60), ago(30), ago(5)], MEMBERS)
    play_round(page, league, 1, "050")
    play_casually(page, "Cruz", "Dahl", "0–1", ago(50))
    weekend = create(page, "Weekend", ago(45), ago(44), [ago(45), ago(44)], ["Abel", "Berg", "Cruz", "Falk"])
    play_round(page, weekend, 1, "10")
    play_round(page, weekend, 2, "01")
    play_round(page, league, 2, "115")
    play_casually(page, "Abel", "Berg", "1–0", ago(20))
    play_round(page, league, 3, "501")
    page.goto(f"/t/{league.slug}/manage/round/1/board/1/?to===")
    press(page, "Save the change")
    expect(page.locator(".notice.success")).to_be_visible()
    assert league.rounds.get(number=1).games.get(match__table=1).result == "=="

    page.goto("/manage/series/new/")
    page.get_by_label("Name").fill("Grand Prix")
    for name in ("League", "Weekend"):
        page.get_by_label(name).check()
    page.locator("button.primary").click()
    page.wait_for_url("**/series/grand-prix/")

    names, days = dict(Player.objects.values_list("pk", "name")), 0
    for day, members in replay({pk: MEMBERS[name] for pk, name in names.items()}):
        days += 1
        public.goto(f"/ratings/?on={day}")
        for heading, figure in {"Rating": "rating", "Peak": "peak", "Games": "played"}.items():
            due = {names[pk]: str(getattr(each, figure) or "") for pk, each in members.items()}
            assert column(public, heading) == due, (day, heading)
    assert (days, sum(each.played for each in members.values())) == (7, 2 * (9 + 4 + 2))
    for pk, member in members.items():
        public.goto(f"/players/{pk}/")
        expect(public.locator("dl.figures").first).to_contain_text(f"Rating {member.rating}")
        expect(public.get_by_text(f"K is {member.k(date.today())} because")).to_be_visible()

    points = Counter()
    for tournament in Tournament.objects.all():
        for entry, games in games_of(tournament)[0].items():
            points[entry.name] += sum(score for _day, _rating, score in games)
    public.goto("/series/grand-prix/")
    totals = {name: float(total.replace("½", ".5")) for name, total in column(public, "Total").items()}
    assert totals == points
