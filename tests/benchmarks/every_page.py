"""Every page and command at 40, 400 and 4,000 players, in the ninth round and with nothing cached.

python -m tests.benchmarks.every_page
"""

import os
import time

from tests.benchmarks.in_process import own_site
from tests.generator import generate
from tournaments.formats.trf import write_trf

SIZES = (40, 400, 4000)


def milliseconds(work, *arguments, **options):
    started = time.perf_counter()
    answer = work(*arguments, **options)
    return (time.perf_counter() - started) * 1000, answer


def time_commands(site, size):
    file, backup = site.folder / f"{size}.trf", site.folder / f"{size}.backup"
    table = generate(size, size, 9, played=8)
    file.write_text(write_trf(table._replace(details=table.details._replace(name=f"Open {size}"))))
    commands = [("--version",), ("pair", file), ("verify", file), ("standings", file), ("import", file)]
    commands += [("export", f"open-{size}", "--format", "trf"), ("backup", backup), ("restore", backup)]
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
    entry = tournament.entries.all()[size // 2]
    known = {"slug": tournament.slug, "number": 9, "board": size // 4, "code": "fide-standard"}
    known |= {"entry_id": entry.pk, "player_id": entry.player_id}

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
        columns = [time_commands(site, size) | time_pages(size) for size in SIZES]
    print("| Milliseconds, by players | " + " | ".join(f"{size:,}" for size in SIZES) + " |\n|---|--:|--:|--:|")
    for label in sorted(columns[-1], key=lambda label: ("arpad" not in label, -columns[-1][label])):
        print(f"| {label} | " + " | ".join(f"{column[label]:,.0f}" for column in columns) + " |")


if __name__ == "__main__":
    main()
