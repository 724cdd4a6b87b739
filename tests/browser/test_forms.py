"""A field appears only once the choice that it belongs to is made."""

from playwright.sync_api import expect

from tests.playing import opened


def test_the_settings_follow_the_format_and_the_scoring(open_page, organiser):
    tournament = opened(organiser, 4, accelerated=True)
    page = open_page(organiser)
    page.goto(f"/t/{tournament.slug}/manage/settings/")
    rounds, draw = page.locator("#id_rounds_planned"), page.get_by_label("Draw", exact=True)
    expect(rounds).to_be_visible()
    expect(draw).to_be_hidden()

    page.locator("#id_system").select_option("round-robin")
    page.locator("#id_scoring").select_option("custom")
    expect(rounds).to_be_hidden()
    expect(draw).to_be_visible()
    expect(page.get_by_label("Baku acceleration")).to_be_visible()  # It is ticked, and must be unticked to save.
