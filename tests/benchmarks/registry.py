"""Times the import of entry lists, the registry's search and the API, on a site with 50,000 players.

python -m tests.benchmarks.registry
"""

import csv
import io
import random
import re
from html import unescape
from statistics import median

from tests.benchmarks.fide_list import SYLLABLES, milliseconds
from tests.benchmarks.in_process import own_site

SIZES = (40, 1000, 9999)
HEADER = ["Name", "Rating", "Federation", "Club", "FIDE ID", "Born"]
lots = random.Random(1)


def invented(size):
    def word():
        return "".join(lots.choices(SYLLABLES, k=3)).title()

    ids = lots.sample(range(10**6, 10**8), size)
    return [[f"{word()}, {word()}", 1000 + n % 1500, "SWE", f"Club {n % 90}", n, "1990-06-21"] for n in ids]


def row(label, times):
    print(f"| {label} | " + " | ".join(f"{time:.1f}" if time < 10 else f"{time:,.0f}" for time in times) + " |")


def run():
    from django.contrib.auth.models import User
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.db import transaction
    from django.test import Client

    from players.actions.matching import search_players, store_players
    from players.models import Player
    from players.rules.people import PersonDetails
    from players.shared.files.downloads import write_csv, write_xlsx
    from tournaments.actions.creating import create_tournament

    user, client = User.objects.create_user("olga", is_staff=True), Client()
    client.force_login(user)
    known = store_players([PersonDetails(one[0], fide_id=one[4]) for one in invented(50_000)], user, [None] * 50_000)
    Player.objects.update(public=True)

    def bare(data):
        with transaction.atomic():
            rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[1:]
            Player.objects.bulk_create(Player(name=one[0], club=one[3], fide_id=one[4]) for one in rows)
            transaction.set_rollback(True)

    def one_size(size):
        tournament, rows = create_tournament(user, name="Open"), [HEADER, *invented(size)]
        address, pages = f"/t/{tournament.slug}/manage/import-players/", []

        def preview(name, data):
            pages.append(client.post(address, {"file": SimpleUploadedFile(name, data)}).text)

        def get(path):
            assert client.get(f"/api/tournaments/{tournament.slug}/{path}").status_code == 200

        times = {
            "Baseline: `csv` and `bulk_create` of bare players": milliseconds(bare, write_csv(rows)),
            "Preview of XLSX": milliseconds(preview, "list.xlsx", write_xlsx(rows)),
            "Preview of CSV": milliseconds(preview, "list.csv", write_csv(rows)),
        }
        fields = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', pages[-1])
        form = {name: unescape(value) for name, value in fields if name != "layout"} | {"add": "yes"}
        times["Adding them, with ratings and numbers"] = milliseconds(client.post, address, form)
        assert tournament.entries.count() == size
        return times | {f"API start list, {view}": milliseconds(get, "") for view in ("first", "repeated")}

    one_size(5)
    results = [one_size(size) for size in SIZES]
    print("| CPU milliseconds, by players | " + " | ".join(f"{size:,}" for size in SIZES) + " |\n|---|--:|--:|--:|")
    for label in results[0]:
        row(label, [times[label] for times in results])

    print(f"\n| Among {Player.objects.count():,} players | Median CPU milliseconds |\n|---|--:|")
    names = [player.name.split(",")[0] for player in lots.sample(known, 50)]
    for label, work in {
        "Search for a surname": lambda name: search_players(name, user=None),
        "Search for one letter": lambda name: search_players(name[0], user=None),
        "Baseline: a scan with `icontains`": lambda name: list(Player.objects.filter(name__icontains=name)),
        "The page `/players/`": lambda _name: client.get("/players/"),
    }.items():
        row(label, [median(milliseconds(work, name) for name in names)])


if __name__ == "__main__":
    with own_site():
        run()
