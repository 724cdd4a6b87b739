"""Two arbiters, a laptop and a phone, and all that goes wrong on a real day."""

import csv
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.playing import NAMES, boards, byes, entry, games, opened, ratings_afresh, ratings_now
from tests.sites import PASSWORD
from tournaments.formats.trf import read_trf
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Outcome
from tournaments.rules.standings import rank


def press(page, *buttons):
    for name in buttons:
        page.get_by_role("button", name=name).first.click()
        page.wait_for_load_state()


def type_results(page, keys):
    expect(page.locator("#results tr[aria-current]")).to_be_focused()
    page.keyboard.type(keys)
    expect(page.locator("#saving")).to_have_text("All saved")


def tap(page, board, result):
    page.locator(f"#board-{board}").get_by_role("button", name=result).click()


def publish(page, number):
    press(page, f"Publish round {number}")
    expect(page.locator("#results")).to_be_visible()


def test_a_swiss_through_a_real_day(open_page, organiser):
    t = opened(organiser, 12, rounds_planned=5)
    manage = f"/t/{t.slug}/manage/"
    olga, piet = open_page(organiser), open_page(width=390)

    def open_entry(page, name):
        page.goto(f"{manage}players/{entry(t, name).pk}/")

    # The second arbiter joins by invitation.
    olga.goto(f"{manage}staff/")
    press(olga, "Invite an arbiter")
    piet.goto(urlsplit(olga.locator(".invitation code").inner_text()).path)
    piet.locator("[name=username]").fill("piet")
    piet.locator("[name=password]").fill(PASSWORD)
    piet.keyboard.press("Enter")
    piet.wait_for_url(f"**{manage}")

    # Before round 1: two siblings, a bye asked for, and Lund does not check in.
    olga.goto(f"{manage}keep-apart/")
    for name in ("Abel", "Berg"):
        olga.get_by_role("row", name=name).get_by_role("checkbox").check()
    press(olga, "Keep them apart")
    piet.goto(f"{manage}byes/")
    piet.locator(f'[name=cell][value^="{entry(t, "Cruz").pk}.2."]').click()
    expect(piet.locator("#said")).to_contain_text("Cruz, round 2")
    olga.goto(f"{manage}check-in/")
    for name in NAMES[:-1]:
        olga.get_by_role("row", name=name).get_by_role("checkbox").check()
    expect(olga.locator("#present")).to_have_text("11")
    olga.wait_for_load_state("networkidle")
    press(olga, "Pair only those present")
    press(olga, "Leave out the absent")

    # The draft: a fixed board, and colours changed by hand. The public sees none of it yet.
    olga.get_by_label("Holt").check()
    olga.get_by_label("Fixed board", exact=True).fill("1")
    press(olga, "Pin to board")
    expect(olga.locator(".seating tbody tr").first).to_contain_text("Holt")
    olga.get_by_label("Dahl").check()
    press(olga, "Swap colours")
    assert "Dahl" not in olga.request.get(f"/t/{t.slug}/round/1/").text()
    publish(olga, 1)
    assert "by hand" in olga.request.get(f"/t/{t.slug}/round/1/").text()

    # Both have board 1 open and disagree. Then the phone loses its connection, and a player loses by forfeit.
    piet.goto(f"{manage}rounds/")
    type_results(olga, "0")
    tap(piet, 1, "1–0")
    expect(piet.locator(".problem")).to_contain_text("0–1, entered by olga")
    press(piet, "Replace it with 1–0")
    expect(piet.locator("#saving")).to_have_text("All saved")
    piet.context.set_offline(True)
    tap(piet, 2, "1–0")
    expect(piet.locator("#board-2 .state")).to_have_text("Not saved")
    piet.context.set_offline(False)
    type_results(olga, "\n3\n50+")
    leaver = boards(t, 1)[5].split("-")[1]
    expect(olga.locator("#results .forfeit")).to_contain_text(f"{leaver} lost round 1 by forfeit")
    press(olga, "Withdraw")
    expect(olga.locator("#results .forfeit")).to_have_count(0)

    # Lund arrives after round 2 was paired, which spoils the draft.
    press(olga, "Pair round 2")
    expect(olga.locator("#seating")).to_be_visible()
    open_entry(piet, "Lund")
    piet.locator("[name=missed]").select_option("H")
    press(piet, "Admit")
    expect(piet.get_by_role("button", name="Withdraw")).to_be_visible()
    press(olga, "Publish round 2")
    expect(olga.get_by_role("alert")).to_contain_text("Nothing was published")
    press(olga, "Pair round 2 again")
    publish(olga, 2)
    assert byes(t, 2) == {"Cruz": Outcome.HALF_BYE, leaver: Outcome.ZERO_BYE}

    # Round 3 is paired while a game still runs, with a rule broken and then thought better of.
    type_results(olga, "1501")
    press(olga, "Pair the next round early", "Pair the round early")
    for name in ("Abel", "Berg"):
        olga.get_by_label(name).check()
    press(olga, "Pair these two")
    expect(olga.locator("#content")).to_contain_text("Abel and Berg are to be kept apart")
    press(olga, "Change the pairings", "Discard the draft", "Throw away the draft")
    press(olga, "Pair the next round early", "Pair the round early")
    olga.get_by_label("Abel").check()
    press(olga, "Unpair", "Pair the leftovers")
    publish(olga, 3)
    piet.goto(f"{manage}round/2/")
    tap(piet, 5, "0–1")
    expect(piet.locator("#board-5 .state")).to_have_text("Saved")

    # It is taken back with a result in it, since the player who left has returned.
    type_results(olga, "1")
    press(olga, "Take back this round")
    expect(olga.locator("#content")).to_contain_text("This deletes 1 result")
    press(olga, "Take back the round")
    open_entry(olga, leaver)
    press(olga, "Bring back", "Pair round 3")
    publish(olga, 3)
    type_results(olga, "101551")

    # A wrong slip from round 1, a slip of the finger undone from the log, a wrong rating and a penalty.
    piet.goto(f"{manage}round/1/")
    tap(piet, 2, "0–1")
    expect(piet.locator("#effects")).to_contain_text("→")
    press(piet, "Save the change")
    olga.keyboard.press("ArrowUp")
    type_results(olga, "0")
    piet.goto(f"{manage}log/")
    press(piet, "Undo")
    expect(piet.get_by_role("status")).to_contain_text("board 6 is back to 1–0")
    open_entry(olga, "Ibsen")
    olga.locator("[name=rating]").fill("1930")
    press(olga, "Save the details", "Save the details")
    olga.locator("[name=points]").fill("-0.5")
    press(olga, "Give the points")

    # The hall closes early, so round 4 is the last. Afterwards the tournament is deleted by mistake.
    olga.goto(f"{manage}settings/")
    olga.locator("[name=rounds_planned]").fill("4")
    press(olga, "Save the settings")
    olga.get_by_role("link", name="Rounds", exact=True).click()
    press(olga, "Pair round 4")
    publish(olga, 4)
    type_results(olga, "510015")
    expect(olga.get_by_role("link", name="Final standings")).to_be_visible()
    olga.goto(f"{manage}settings/")
    press(olga, "Delete the tournament", "Delete the tournament")
    press(olga, "Restore")
    olga.wait_for_url(f"**{manage}")

    t.refresh_from_db()
    table = load_crosstable(t)
    assert table.finished
    ibsen = table.players[entry(t, "Ibsen").number]
    assert (ibsen.number, ibsen.rating, ibsen.adjustments) == (3, 1930, ((3, -5),))
    assert [game.recorded.code for game in games(t, 1).values()] == ["10", "01", "==", "01", "+-"]
    assert ratings_now(t) == ratings_afresh(table)

    visitor = open_page().request
    shown = csv.DictReader(visitor.get(f"/t/{t.slug}/?format=csv").body().decode("utf-8-sig").splitlines())
    afresh = rank(read_trf(visitor.get(f"/t/{t.slug}/downloads/tournament.trf").text()).table)
    assert [(int(row["Rk"]), row["Name"], 10 * float(row["Pts"])) for row in shown] == [
        (line.rank, line.player.name, line.points) for line in afresh
    ]
    corrections = visitor.get(f"/t/{t.slug}/corrections/").text()
    assert "Corrected a result" in corrections
    assert "piet" not in corrections
