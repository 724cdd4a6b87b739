import re

from playwright.sync_api import expect

from tests.samples import SAMPLE


def test_a_file_is_previewed_read_in_another_encoding_imported_and_reported(open_page, organiser):
    page = open_page(organiser, width=390)
    page.goto("/manage/import/")
    content = SAMPLE.replace("Dale,", "Łoś, ").encode("cp1250")
    page.get_by_label("TRF or PGN file").set_input_files({"name": "a.trf", "mimeType": "text/plain", "buffer": content})
    page.get_by_role("button", name="Show a preview").click()
    page.get_by_label("Speed").select_option("rapid")
    page.get_by_label("Encoding").select_option("cp1250")
    expect(page.get_by_role("cell", name="Łoś, Dag")).to_be_visible()
    expect(page.get_by_label("Speed")).to_have_value("rapid")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_role("button", name="Import the tournament").click()
    expect(page.get_by_text("The tournament is imported.")).to_be_visible()

    page.get_by_role("link", name="Rating report").first.click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download it all the same").click()
    assert "Los, Dag" in download.value.path().read_text()

    page.goto("/manage/import/")
    page.get_by_label("TRF or PGN file").set_input_files(download.value.path())
    page.get_by_role("button", name="Show a preview").click()
    with page.expect_navigation():
        page.get_by_label("Name", exact=True).press("Enter")
    expect(page.get_by_text("This tournament is already here:")).to_be_visible()
    page.get_by_role("button", name="Replace the stored tournament").click()
    expect(page).to_have_url(re.compile("/t/harbour-open/manage/$"))
