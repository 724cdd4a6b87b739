"""JaVaFo's and bbpPairings' spellings of the commands, so that another program can call Arpad in their place.

Pairing must start quickly, so there is no argparse here, and each task imports what only it needs.
"""

import os
from contextlib import redirect_stdout

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.formats.files import read_tournament
from tournaments.formats.reading import Reading
from tournaments.rules.crosstable import POINT, Crosstable
from tournaments.site import VERSION
from tournaments.site.commands.pair import pair

WITH_VALUE = ("-p", "-c", "-g", "-l", "-o", "-s", "-q")
# The file names the system, and -w and -q choose between JaVaFo's methods of search, of which Arpad has one.
ANYWHERE = {"--dutch", "-r", "-w", "-q"}
TASKS = {"-p": {"file", "-b", "-l"}, "-c": {"file"}, "-g": {"-b", "-o", "-s"}}


def run(argv: list[str]) -> int:
    options = _options(argv)
    task = next((flag for flag in TASKS if flag in options), "")
    if unknown := sorted(options.keys() - ANYWHERE - TASKS.get(task, set()) - {task}):
        word = options["file"] if unknown[0] == "file" else unknown[0]
        raise Refused(Message("Arpad does not take %(word)r here. `arpad --help` shows what it takes.", word=word))
    if "file" in TASKS.get(task, ()) and "file" not in options:
        raise Refused(Message("The tournament’s file is missing. It comes before %(task)s.", task=task))
    if "-r" in options:
        print("Arpad", VERSION)
    return {"-p": _pair, "-c": _check, "-g": _generate}[task](options) if task else 0


def _options(argv: list[str]) -> dict[str, str]:
    """Each flag with the word that follows it, if it takes one. The word that stands alone is the "file"."""
    options: dict[str, str] = {}
    for before, word in zip(["", *argv], argv, strict=False):
        if word.startswith("-"):
            options[word] = ""
        elif before in WITH_VALUE:
            options[before] = word
        elif options.setdefault("file", word) != word:
            raise Refused(Message("Arpad does not take %(word)r here. `arpad --help` shows what it takes.", word=word))
    return options


def _pair(options: dict[str, str]) -> int:
    file, output, checklist = options["file"], options["-p"], options.get("-l")
    if checklist == "":
        checklist = os.path.splitext(file)[0] + ".list"  # noqa: PTH122 (pathlib is slow to import)
    if any(path and os.path.realpath(path) == os.path.realpath(file) for path in (output, checklist)):
        raise Refused(Message("The output would overwrite the tournament’s file."))

    def print_pairs() -> int:
        reading = read_tournament(file)
        if "-b" in options:
            reading = reading._replace(table=_accelerated(reading.table))
        if checklist:
            _write_checklist(checklist, reading)
        return pair(reading)

    if not output:
        return print_pairs()
    # The output is emptied first, so that a caller never takes an earlier round's pairs for these.
    with open(output, "w", encoding="ascii") as stream, redirect_stdout(stream):  # noqa: PTH123
        return print_pairs()


def _accelerated(table: Crosstable) -> Crosstable:
    from tournaments.rules.pairing.acceleration import accelerate

    if table.teams or not table.engine.by_scoregroups:
        raise Refused(Message("-b is for an individual Swiss. Teams are accelerated by record 192 or 250."))
    return table if any(player.virtual_points for player in table.players.values()) else accelerate(table)


def _write_checklist(path: str, reading: Reading) -> None:
    table, in_file = reading.table.competitors, reading.file_numbers.get
    rows: list[tuple[object, ...]] = [("no", "score", "colours", "due", "float", "float_before", "bye", "met")]
    for line in table.engine.checklist(table):
        bye = {True: "Y", False: "N", None: ""}[line.may_have_bye]
        met = " ".join(str(in_file(number, number)) for number in line.met)
        facts = (fact or "" for fact in (line.due, line.last_float, line.earlier_float))
        rows.append((in_file(line.number, line.number), line.score / POINT, "".join(line.colours), *facts, bye, met))
    with open(path, "w", encoding="utf-8") as stream:  # noqa: PTH123
        stream.writelines("\t".join(map(str, row)) + "\n" for row in rows)


def _check(options: dict[str, str]) -> int:
    from tournaments.site.commands import verify

    return verify.run([options["file"], *(["--round", options["-c"]] if options["-c"] else [])])


def _generate(options: dict[str, str]) -> int:
    from tournaments.site.commands import generate

    if not (options["-g"] or "0").isdecimal():
        raise Refused(Message("-g takes no file of settings. `arpad generate --help` shows how to give them."))
    values = {"--seed": options.get("-s") or options["-g"], "--output": options.get("-o")}
    arguments = [f"{name}={value}" for name, value in values.items() if value]
    return generate.run([*arguments, "--baku" if "-b" in options else "--no-baku"])
