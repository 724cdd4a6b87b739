import csv
import io
from zipfile import ZipFile

from tests.samples import SAMPLE
from tournaments.formats.trf import read_trf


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

    source.write_text(SAMPLE.replace("1 b 0", "1 b 1"))
    assert site.run("import", source, status=2).stderr.startswith("arpad: Line 9: In round 1")
    assert "harbour-open" in site.run("export", "harbour", status=2).stderr
