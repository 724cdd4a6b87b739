"""Every page and command at a usual size and ten times it, in the ninth round and with nothing cached.

python -m tests.benchmarks.every_page
"""

import os
import resource
import time

from tests.benchmarks.in_process import own_site
from tests.generator import generate
from tests.team_generator import generate_teams
from tournaments.formats.trf import write_trf

SIZES = ((150, "players"), (1500, "players"), (30, "teams"), (300, "teams"))


def processor_time():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def milliseconds(work, *arguments, **options):
    started = processor_time()
    answer = work(*arguments, **options)
    return (processor_time() - started) * 1000, answer


def time_commands(site, size, kind):
    file, backup = site.folder / f"{size}.trf", site.folder / f"{size}.backup"
    table = (generate_teams if kind == "teams" else generate)(size, size, 9, played=8)
    file.write_text(write_trf(table._replace(details=table.details._replace(name=f"Open {size}"))))
    commands = [("--version",), ("pair", file), ("verify", file), ("standings", file), ("import", file)]
    commands += [("export", f"open-{size}", "--format", "trf"), ("backup", backup), ("restore", backup)]
    commands += [("generate", f"--{kind}", size, "--rounds", 9, "--seed", 1)]
    return {f"`arpad {command[0]}`": milliseconds(site.run, *command)[0] for command in commands}


def time_pages(size):
    from django.contrib.auth.models import User
    from django.test import Client
    from django.urls import NoReverseMatch, reverse

    from tests.tournaments.site.every_page import patterns
    from tournaments.actions import rounds
    from tournaments.models import Tournament
    from tournaments.models.revisions import raise_revisions
    from tournaments.views.organising.paper import SHEETS

    tournament, client = Tournament.objects.get(slug=f"open-{size}"), Client(headers={"Accept-Encoding": "gzip"})
    user = User.objects.get_or_create(username="olga", is_superuser=True, is_staff=True)[0]
    client.force_login(user)
    times = {"Pairing a round": milliseconds(rounds.pair, tournament, user, 9, confirmed=True)[0]}
    times["Publishing it"] = milliseconds(rounds.publish, tournament, user, 9, confirmed=True)[0]
    entry = tournament.competitors[size // 2]
    known = {"slug": tournament.slug, "number": 9, "board": size // 4, "code": "fide-standard"}
    known |= {"entry_id": entry.pk, "player_id": tournament.entries.all()[size // 2].player_id}

    def first_view(path):
        raise_revisions(Tournament.objects.all())
        return milliseconds(client.get, path)

    for pattern in patterns():
        for sheet in SHEETS if "sheet" in pattern.pattern.converters else [""]:
            given = {
                name: value for name, value in (known | {"sheet": sheet}).items() if name in pattern.pattern.converters
            }
            try:
                path = reverse(pattern.name, kwargs=given)
            except NoReverseMatch:  # it needs a token or a record that this site does not have
                continue
            if first_view(path)[1].status_code == 200:
                label = f"/{pattern.pattern}".replace("<slug:slug>", "…").replace("<slug:sheet>", sheet)
                times[f"`{label}`"] = min(first_view(path)[0] for _ in range(2))
    return times


def main():
    os.environ["ARPAD_AUTOMATIC_BACKUPS"] = "0"
    with own_site() as site:
        columns = [time_commands(site, size, kind) | time_pages(size) for size, kind in SIZES]
    labels = {label: max(column.get(label, 0) for column in columns) for each in columns for label in each}
    print("| Processor ms | " + " | ".join(f"{size:,} {kind}" for size, kind in SIZES) + " |\n|---|--:|--:|--:|--:|")
    for label in sorted(labels, key=lambda label: ("arpad" not in label, -labels[label])):
        cells = (f"{column[label]:,.0f}" if label in column else "" for column in columns)
        print(f"| {label} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
