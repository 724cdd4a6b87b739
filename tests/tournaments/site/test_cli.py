import subprocess
import sys

import pytest
from django.core.management import get_commands

from tests.sites import ROOT, Site, free_port
from tournaments.site import cli


def test_the_help_lists_commands_that_exist(capsys):
    assert cli.run([]) == 0
    lines = [line.strip() for line in capsys.readouterr().out.splitlines() if line.startswith("  ")]
    listed = {line.split()[0] for line in lines if line not in cli.ENGINE_SPELLINGS}
    files = {path.stem for path in ROOT.glob("tournaments/site/commands/[a-z]*.py")}
    ours = {name.replace("_", "-") for name, app in get_commands().items() if not app.startswith(("django", "axes"))}
    assert listed == ours | (files & cli.FILE_COMMANDS.keys())


@pytest.mark.parametrize("command", [name for name in cli.FILE_COMMANDS if name != "generate"])
@pytest.mark.parametrize("file", ["missing.trf", ".", "letter.txt"])
def test_a_file_that_cannot_be_read_is_one_line(command, file, tmp_path, capsys):
    (tmp_path / "letter.txt").write_text("Dear arbiter,\nI shall be late.\n")
    assert cli.run([command, str(tmp_path / file)]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_file_commands_do_without_django():
    imports = "".join(f"import tournaments.site.commands.{name}; " for name in cli.FILE_COMMANDS)
    code = f"import sys, tournaments.site.cli; {imports}sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


@pytest.mark.parametrize(
    ("variables", "command", "cause"),
    [
        ({}, "srve", "no command 'srve'"),
        ({"ARPAD_PUBLIC_URL": "chess.example.org"}, "serve", "ARPAD_PUBLIC_URL must be"),
        ({"ARPAD_TIME_ZONE": "Middle/Earth"}, "serve", "ARPAD_TIME_ZONE must be"),
        ({"ARPAD_AUTOMATIC_BACKUPS": "many"}, "serve", "ARPAD_AUTOMATIC_BACKUPS must be"),
        ({"ARPAD_DATA_DIR": __file__}, "serve", "test_cli.py"),
        ({"DATABASE_URL": "mysql://127.0.0.1/chess"}, "serve", "DATABASE_URL must"),
    ],
)
def test_a_wrong_command_or_setting_is_one_line(tmp_path, variables, command, cause):
    [line] = Site(tmp_path, **variables).run(command, status=2).stderr.splitlines()
    assert cause in line


def test_a_database_server_that_is_down_is_one_line(tmp_path):
    site = Site(tmp_path, f"postgresql://arpad@127.0.0.1:{free_port()}/arpad")
    [line] = site.run("serve", status=2).stderr.splitlines()
    assert "cannot be reached" in line or "arpad[postgres]" in line
