"""Loading an uploaded list in a process of its own, so that it neither slows the server's pages nor swells it."""

import os
import shutil
import subprocess
import sys
from datetime import date
from tempfile import NamedTemporaryFile
from threading import Thread
from typing import IO

from django.db import connection

from ratings.actions.fide_list import INTERRUPTED, begin_loading, give_up, month_of
from ratings.formats.fide_list import FideFile
from ratings.models.fide_list import FideList
from ratings.rules.time_control import Speed


def start_loading(upload: IO[bytes], name: str, speed: Speed | None, month: date | None, older: bool = False) -> None:
    """A file that is no list at all is refused here; what goes wrong later is noted on the FideList."""
    month_of(FideFile(upload, name, speed), month, older)
    upload.seek(0)
    loaded = begin_loading(name)
    try:
        with NamedTemporaryFile(prefix="arpad-fide-", delete=False) as copy:
            shutil.copyfileobj(upload, copy)
    except OSError as error:
        give_up(loaded, str(error))
        raise
    arguments = [copy.name, f"--upload={loaded.pk}"]
    arguments += [f"--speed={speed}"] if speed else []
    arguments += [f"--month={month:%Y-%m}"] if month else []
    arguments += ["--older"] if older else []
    Thread(target=_watch, args=(loaded, arguments), daemon=True).start()


def run_loader(arguments: list[str]) -> None:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-P", "-m", "django", "fide_list", *arguments], env=environment, check=False)


def _watch(loaded: FideList, arguments: list[str]) -> None:
    try:
        run_loader(arguments)
    finally:
        give_up(loaded, INTERRUPTED)
        connection.close()
