import csv
import io
import re
from zipfile import ZipFile

from players.models import Player
from tests.samples import SAMPLE
from tournaments.formats.trf import read_trf
from tournaments.models import Tournament


def print_events_of(name):
    stored = Tournament.objects.visible().filter(entries__player=Player.objects.filter(name=name).earliest("pk"))
    print(*sorted(stored.values_list("slug", flat=True)))


def test_a_file_goes_in_and_comes_out_of_a_fresh_data_folder(site, tmp_path):
    source, sheet = tmp_path / "open.trf", tmp_path / "standings.xlsx"
    source.write_bytes(SAMPLE.replace("Dale, Dag", "=Dalé+Dag").encode())
    assert site.run("import", source).stdout.splitlines()[-1] == "/t/harbour-open/"
    again = site.run("import", source).stdout.splitlines()
    assert ("already stored" in again[0], again[-1]) == (True, "/t/harbour-open/")

    report = site.run("export", "harbour-open", "--format", "trf")
    assert "The chief arbiter is missing." in report.stderr
    assert read_trf(report.stdout).table.players[4].name == "=Dalé+Dag"
    rows = list(csv.reader(io.StringIO(site.run("export", "/t/harbour-open/", "--format", "csv").stdout)))
    assert rows[1][:5] == ["1", "2", "Balode, Biruta", "2150", "2"]
    site.run("export", "harbour-open", "--output", sheet)
    assert "<t>=Dalé+Dag</t>" in ZipFile(sheet).read("xl/sharedStrings.xml").decode()

    source.write_text(re.sub(r"9100000\d", " " * 8, SAMPLE).replace("2026/05", "2026/06").replace("Harbour", "June"))
    assert "--replace --match-names" in site.run("import", source).stderr
    site.run("import", source, "--replace", "--match-names")
    assert site.call(print_events_of, "Balode, Biruta").split() == ["harbour-open", "june-open"]

    source.write_text(SAMPLE.replace("1 b 0", "1 b 1"))
    assert site.run("import", source, status=2).stderr.startswith("arpad: Line 9: In round 1")
    assert "harbour-open" in site.run("export", "harbour", status=2).stderr
