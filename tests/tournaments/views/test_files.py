import csv
import io
import re
import zipfile
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from players.models import Player
from tests.factories import store_tournament
from tests.notation import with_player
from tests.playing import opened, start
from tests.reference import DATA, needs_reference_data
from tests.samples import SAMPLE, game
from tournaments.actions import rounds
from tournaments.formats.trf import read_trf
from tournaments.models import Game, Tournament

pytestmark = pytest.mark.django_db
UPLOAD = "/manage/import/"
TABLE = read_trf(SAMPLE).table


def preview(client, data, name="harbour.trf"):
    return client.post(UPLOAD, {"file": SimpleUploadedFile(name, data)})


def submit(client, page, **changes):
    form, upload = page.context["form"], page.context["upload"]
    fields = {name: form[name].value() for name in form.fields}
    hidden = {"carried": upload.carried, "file_name": upload.name, "read_as": page.context["reading"].encoding}
    hidden["name_read"] = page.context["name_read"]
    return client.post(UPLOAD, fields | hidden | changes)


def test_the_preview_stores_nothing_and_the_import_everything(desk, organiser):
    page = preview(desk, SAMPLE.replace(" 1.5 ", " 2.5 ").encode())
    assert "Line 9: Ahlgren, Arvid has 2½" in page.text
    assert not Tournament.objects.exists()
    assert not Player.objects.exists()
    assert submit(desk, page, store="new", rated_on="own").url == "/t/harbour-open/manage/"
    tournament = Tournament.objects.get()
    assert (tournament.owner, tournament.rated_on, tournament.progress.round) == (organiser, "own", 2)
    assert "already stored" in submit(desk, page, store="new").text
    assert "Replace the stored tournament" in preview(desk, SAMPLE.encode()).text
    assert Tournament.objects.count() == 1


def test_another_encoding_is_shown_before_it_is_stored(desk):
    page = preview(desk, SAMPLE.replace("Dale,", "Łoś, ").encode("cp1250"))
    assert "not text in utf_8" in submit(desk, page, encoding="utf_8", store="new").text
    page = submit(desk, page, encoding="cp1250", store="new")
    assert "Łoś, Dag" in page.text
    assert not Tournament.objects.exists()
    submit(desk, page, store="new")
    assert Player.objects.filter(name="Łoś, Dag").exists()


def test_another_encoding_keeps_a_typed_name_and_reads_the_files_anew(desk):
    page = preview(desk, SAMPLE.replace("Harbour", "Łódź").encode("cp1250"))
    page = submit(desk, page, encoding="cp1252")
    assert 'name="name" value="£ódŸ' in page.text
    assert 'name="name" value="Łódź' in submit(desk, page, encoding="cp1250").text
    assert 'name="name" value="Typed"' in submit(desk, page, encoding="cp1250", name="Typed").text


def test_a_namesake_is_offered_but_not_taken_unasked(desk):
    known = Player.objects.create(name="Crane, Colin", public=True)
    page = preview(desk, SAMPLE.encode())
    assert '<option value="new" selected>' in page.text
    assert f'<option value="{known.pk}" selected>' in submit(desk, page, match_names="", **{"who-3": "new"}).text
    submit(desk, page, store="new")
    assert Tournament.objects.get().entries.get(number=3).player != known


def test_bad_input_is_named_and_what_was_typed_is_kept(desk):
    assert "Line 9: In round 1" in preview(desk, SAMPLE.replace("1 b 0", "1 b 1").encode()).text
    page = submit(desk, preview(desk, SAMPLE.encode()), store="new", name="Typed", end_date="2026-04-01")
    assert "The last day is before the first." in page.text
    assert 'value="Typed"' in page.text
    assert not Tournament.objects.exists()


def test_visitors_cannot_import_or_see_the_report(client, organiser):
    slug = store_tournament(TABLE, organiser).slug
    answers = [
        preview(client, SAMPLE.encode()),
        *(client.get(reverse(n, args=[slug])) for n in ("report", "report-file")),
    ]
    assert [answer.status_code for answer in answers] == [302] * 3


def test_public_files_hold_no_birth_date_no_draft_and_no_live_markup(client, organiser):
    tournament = store_tournament(with_player(TABLE, 4, name="=1+1 <script>"), organiser)
    rounds.pair(tournament, organiser, 3)
    links = re.findall(r'href="([^"]+)"\s+rel="nofollow"', client.get(f"/t/{tournament.slug}/downloads/").text)
    files = {link.split("/", 3)[3]: client.get(unescape(link)) for link in links}
    assert [file.status_code for file in files.values()] == [200] * 17
    assert client.get(reverse("download-round-pgn", args=[tournament.slug, 3])).status_code == 404
    table = read_trf(files["downloads/tournament.trf"].text).table
    assert (table.rounds_paired, table.players[1].birth_year, table.players[1].birth_date) == (2, 1990, None)
    assert files["downloads/games.pgn"].text.count("[Round") == 4
    assert "'=1+1" in files["?format=csv"].text

    archive = zipfile.ZipFile(io.BytesIO(files["downloads/pages.zip"].content))
    pages = {name: archive.read(name).decode() for name in archive.namelist() if name.endswith(".html")}
    assert set(pages) == {"index.html", "crosstable.html", "round-1.html", "round-2.html"}
    for page in pages.values():
        assert "=1+1 &lt;script&gt;" in page
        assert set(re.findall(r'(?:href|src)="([^"]*)"', page)) <= set(archive.namelist())


def test_the_report_lists_what_fide_would_reject(desk, organiser):
    tournament = store_tournament(with_player(TABLE, 3, fide_id=0), organiser)
    page = desk.get(reverse("report", args=[tournament.slug]))
    assert list(map(str, page.context["rejections"])) == [
        "Results are missing in these rounds: 3, 4.",
        "The chief arbiter is missing.",
        "The time control must read like 90+30, or 90/40+30+30 for two periods.",
        "These rounds have no date between the first and the last day: 1, 2.",
        "Players without a FIDE ID (1): Crane, Colin",
    ]


def test_a_complete_report(desk, organiser):
    settings = {"chief_arbiter": "IA Ek, Elin (91000009)", "time_control": "90+30", "end_date": TABLE.details.start}
    tournament = store_tournament(TABLE._replace(rounds=2), organiser, **settings)
    page = desk.get(reverse("report", args=[tournament.slug]))
    assert page.context["rejections"] == page.context["warnings"] == []
    lines = desk.get(reverse("report-file", args=[tournament.slug])).text.split("\r\n")
    assert {SAMPLE.splitlines()[8], "222 5400+30", "132".ljust(91) + "26/05/01  26/05/01"} <= set(lines)


@needs_reference_data
def test_arad_2026_shows_the_published_points_and_an_elo_change_for_every_rated_player(desk, client):
    page = submit(desk, preview(desk, (DATA / "real/trf/converted-arad-2026.trf").read_bytes()), store="new")
    submit(desk, page, store="new", confirmed=page.context["question"].key)
    page = client.get(Tournament.objects.get().get_absolute_url())
    with (DATA / "real/expected/arad-2026-standings.csv").open(encoding="utf-8") as file:
        published = {row["name"]: row for row in csv.DictReader(file)}
    rows = page.context["table"].data
    assert len(rows) == len(published) == 209
    by_name = {name[:33].strip().replace(",", ""): row for name, row in published.items()}
    for row in rows:
        assert row["points"] == 10 * float(by_name[row["name"].name.replace(",", "")]["PTS"])
        assert (row["change"] is not None) == bool(row["rating"])


RUNNING = SAMPLE.replace("142 4\n", "").replace("052 2026/05/03\n", "")
RUNNING = RUNNING.replace("1.0    3     1 b 0  0000 - U", "0.0    3     1 b 0")


def test_a_file_without_the_number_of_rounds_is_asked_for_it_and_names_who_missed_the_last(desk):
    page = preview(desk, RUNNING.encode())
    assert "Crane, Colin missed round 2" in page.text
    assert "This field is required." in submit(desk, page, store="new", rounds="").text
    assert "The file has reached round 2." in submit(desk, page, store="new", rounds=1).text
    submit(desk, page, store="new", rounds=4)
    tournament = Tournament.objects.get()
    assert (tournament.rounds_planned, tournament.progress.finished) == (4, False)


@pytest.mark.parametrize(
    ("records", "proposed"),
    [("", None), ("052 2026/05/03\n", 2), ("052 2199/01/01\n", None), ("132 26/05/01 26/05/02 26/05/03\n", 3)],
)
def test_a_number_of_rounds_is_proposed_only_where_the_file_gives_a_sign(desk, records, proposed):
    assert preview(desk, (RUNNING + records).encode()).context["form"]["rounds"].value() == proposed


def test_one_of_several_events_is_chosen(desk):
    text = game(1, "Aho", "Berg", Event="Masters") + game(1, "Cruz", "Dahl", "2-0", Event="Juniors")
    page = preview(desk, text.encode(), "congress.pgn")
    assert [event.name for event in page.context["events"]] == ["Masters", "Juniors"]
    file = {"carried": page.context["upload"].carried, "file_name": "congress.pgn"}
    faulty = desk.post(UPLOAD, file | {"event": "Juniors"})
    assert ("is no result" in faulty.text, 'value="Masters"' in faulty.text) == (True, True)
    page = desk.post(UPLOAD, file | {"event": "Masters"})
    assert 'name="event" value="Masters"' in page.text
    submit(desk, page, store="new", event="Masters", rounds=1)
    assert (Tournament.objects.get().name, Player.objects.count()) == ("Masters", 2)


@pytest.mark.parametrize("games", [99, 100])
def test_a_knockout_with_more_games_than_trf_has_rounds_is_refused(desk, organiser, games):
    tournament = opened(organiser, 2, system="knockout", format_options={"level_match": "singles"})
    first = start(tournament, 1).games.get()
    seated = {field: getattr(first, field) for field in ("round", "match", "white", "black", "white_side")}
    Game.objects.bulk_create(Game(**seated, order=order, stage=1) for order in range(2, games + 1))
    Tournament.objects.update(revision=tournament.revision + 100)
    for name in ("download-trf", "report-file"):
        answer = desk.get(reverse(name, args=[tournament.slug]), follow=True)
        assert ("makes 100 rounds" in answer.text, "Content-Disposition" in answer) == (games > 99, games <= 99)
