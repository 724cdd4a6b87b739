"""What each release left in tests/versions/ still opens whole."""

import json
import shutil

import pytest

from tests.sample_site import VERSIONS, print_summary
from tests.sites import Site

releases = pytest.mark.parametrize("kept", sorted(VERSIONS.glob("*")), ids=lambda folder: folder.name)


def expected(kept):
    return json.loads((kept / "summary.json").read_text(encoding="utf-8"))


@releases
def test_its_database_opens(kept, tmp_path):
    shutil.copy(kept / "arpad.sqlite3", tmp_path)
    assert json.loads(Site(tmp_path).call(print_summary)) == expected(kept)


@releases
def test_its_backup_restores(kept, site):
    site.run("restore", kept / "site.arpad")
    assert json.loads(site.call(print_summary)) == expected(kept)
