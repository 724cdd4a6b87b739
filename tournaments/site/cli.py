"""The command line. Commands that work on a file alone start without Django, so this module imports next to nothing."""

import gc
import os
import sys
from importlib import import_module

from tournaments.site import VERSION

FILE_COMMANDS = {
    "pair": "Pair the next round of a TRF file",
    "verify": "Pair every round of TRF files again, check the ranks, and report the differences",
    "standings": "Print the standings of a TRF or PGN file",
    "generate": "Write a random tournament as TRF",
}
ENGINE_SPELLINGS = (
    "arpad [--dutch] FILE [-b] -p [OUT] [-l [LIST]]",
    "arpad [--dutch] FILE -c [ROUND]",
    "arpad [--dutch] -g [SEED] [-b] -o OUT [-s SEED]",
    "arpad -r",
)
SITE_COMMANDS = {
    "serve": "Run the site",
    "import": "Store a tournament from a TRF or PGN file",
    "export": "Write a tournament as TRF, PGN, CSV or XLSX",
    "fide-list": "Load FIDE's rating list",
    "backup": "Write the whole site to one file",
    "restore": "Replace the whole site with a backup",
    "reset-password": "Give an account a new password",
}
DJANGO_OPTIONS = {
    "--version",
    "--verbosity",
    "--settings",
    "--pythonpath",
    "--traceback",
    "--no-color",
    "--force-color",
}
BAD_INPUT = 2
INTERRUPTED = 130


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Redirected output on Windows would otherwise fail on the first name outside its code page.
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    if FILE_COMMANDS.keys() & sys.argv[1:2] or _called_as_engine(*sys.argv[1:]):
        gc.set_threshold(100_000)  # These commands make little garbage, and looking for it costs a tenth of their time.
        status = run(sys.argv[1:])
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)  # They leave nothing open, and freeing every object one by one would take another tenth.
    status = run(sys.argv[1:])
    gc.freeze()  # Otherwise Python searches everything for garbage once more as it ends.
    sys.exit(status)


def run(argv: list[str]) -> int:
    from players.shared.refusals import Refused

    try:
        status = _dispatch(*argv)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain on flushing again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except Refused as refusal:
        return _complain(str(refusal))
    except OSError as error:
        return _complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    return status


def _dispatch(name: str = "--help", *arguments: str) -> int:
    if name in FILE_COMMANDS:
        return int(import_module(f"tournaments.site.commands.{name}").run(list(arguments)))
    if _called_as_engine(name, *arguments):
        return int(import_module("tournaments.site.commands.as_engine").run([name, *arguments]))
    if name == "help" and arguments:
        return _dispatch(arguments[0], "--help")
    if name in ("help", "--help", "-h"):
        print(_usage())
    elif name == "--version":
        print("Arpad", VERSION)
    else:
        _run_with_django(name, list(arguments))
    return 0


def _called_as_engine(first: str = "", *others: str) -> bool:
    """Such a call begins with a flag or a file. Commands have these flags too, as in `arpad shell -c`."""
    if not {"-p", "-c", "-g", "-r"} & {first, *others}:
        return False
    return not first.replace("-", "").isalpha() or first.startswith("-") or os.path.isfile(first)  # noqa: PTH113


def _run_with_django(name: str, arguments: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournaments.site.settings")
    if name != "serve":
        gc.set_threshold(100_000)  # Looking for garbage as often as usual takes a fifth of a short command's time.
    from contextlib import closing

    import django
    from django.core import management
    from django.db import connection

    django.setup()
    from players.shared.messages import Message
    from players.shared.refusals import Refused
    from tournaments.site.database import prepare_database, trouble_as_refusal

    module = name.replace("-", "_")
    if module not in management.get_commands():
        raise Refused(Message("There is no command %(name)r. `arpad --help` lists the commands.", name=name))
    if module.replace("_", "-") not in SITE_COMMANDS:
        management.execute_from_command_line(["arpad", module, *arguments])
        return
    command = management.load_command_class(management.get_commands()[module], module)
    command.requires_system_checks = []
    command.suppressed_base_arguments = DJANGO_OPTIONS
    command._called_from_command_line = True  # type: ignore[attr-defined]
    options = vars(command.create_parser("arpad", name).parse_args(arguments))
    # Closing the last connection empties SQLite's write-ahead log into the database, which is then whole by itself.
    with trouble_as_refusal(), closing(connection):
        # A restore must also work when the present database is past opening.
        if name != "restore":
            prepare_database()
        try:
            command.execute(**options)
        except management.CommandError as error:
            raise Refused(str(error)) from error


def _usage() -> str:
    def listed(commands: dict[str, str]) -> str:
        return "".join(f"  {name:<16}{purpose}\n" for name, purpose in commands.items())

    spellings = "".join(f"  {spelling}\n" for spelling in ENGINE_SPELLINGS)
    return (
        "usage: arpad COMMAND ...\n\nA chess tournament manager. Start with `arpad serve`.\n\n"
        f"The site:\n{listed(SITE_COMMANDS)}\nOn a file alone:\n{listed(FILE_COMMANDS)}\n"
        f"In place of JaVaFo or bbpPairings:\n{spellings}\n"
        "`arpad COMMAND --help` tells more. Django's own commands, such as `check` and `shell`, work too."
    )


def _complain(message: str) -> int:
    print("arpad:", *message.splitlines(), file=sys.stderr)
    return BAD_INPUT
