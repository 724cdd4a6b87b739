import time

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from ratings.actions import fide_upload
from ratings.models.fide_list import FideList
from tests.fide_files import txt, zipped

PAGE = "/manage/fide-list/"


def upload(client, data, **more):
    return client.post(PAGE, {"file": SimpleUploadedFile("players_list.zip", data), **more})


def when_loaded(client):
    for _ in range(600):
        if "<progress" not in (page := client.get(PAGE).text):
            return page
        time.sleep(0.05)
    raise TimeoutError


def test_only_an_administrator_loads_the_list(desk, client):
    assert (upload(client, txt()).status_code, upload(desk, txt()).status_code) == (302, 403)
    assert not FideList.objects.exists()


def test_a_file_that_is_no_list_is_refused_at_once(admin_client):
    assert "rating list. Take the TXT" in upload(admin_client, b"Name,Rating").text
    assert not FideList.objects.exists()


def test_the_page_tells_how_each_loading_ended(admin_client, transactional_db, monkeypatch):
    # Another process would not know the tests' database.
    monkeypatch.setattr(fide_upload, "run_loader", lambda arguments: call_command("fide_list", *arguments))
    upload(admin_client, zipped(txt()), month="2026-02")
    assert "February 2026" in when_loaded(admin_client)
    upload(admin_client, txt()[:-30])
    page = when_loaded(admin_client)
    assert "Line 5: The file ends" in page
    assert "February 2026" in page
