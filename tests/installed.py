"""`python -m tests.installed FOLDER` checks a copy of Arpad that pip has installed into FOLDER, far from the source."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.sites import ROOT, Site, Visitor

PACKAGES = ("players", "ratings", "tournaments", "templates")


def check(installed):
    tracked = subprocess.check_output(["git", "ls-files", *PACKAGES], cwd=ROOT, text=True).splitlines()
    missing = [name for name in tracked if not (installed / name).exists()]
    assert not missing, f"not in the wheel: {missing}"
    uncompiled = [
        name for name in tracked if name.endswith(".po") and not (installed / name).with_suffix(".mo").exists()
    ]
    assert not uncompiled, f"not compiled: {uncompiled}"
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, program=installed / "bin" / "arpad", PYTHONPATH=str(installed))
        assert str(installed) in site.run("shell", "--no-imports", "-c", "import players; print(players)").stdout
        with site.serving("--demo") as server:
            visitor = Visitor(server.port).enter(server.set_up_path())
            home = visitor.get("/").text
            paths = {"/account/", *re.findall(r'(?:href|src)="(/[^"]*)"', home)}
            assert any(path.startswith("/t/") for path in paths), "the demonstration tournaments are missing"
            for path in paths:
                assert visitor.get(path).status == 200, path
    print(f"The installed copy holds {len(tracked)} files and served {len(paths)} addresses.")


if __name__ == "__main__":
    check(Path(sys.argv[1]).resolve())
