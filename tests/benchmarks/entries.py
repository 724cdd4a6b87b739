"""Times the organiser's pages and actions for entries, and the printed sheets, through Django's test client.

python -m tests.benchmarks.entries
"""

import time

from tests.benchmarks.in_process import own_site
from tests.benchmarks.registry import SIZES, invented, row


def run():
    from django.contrib.auth.models import User
    from django.db import transaction
    from django.test import Client

    from players.models import Player
    from tournaments.actions import rounds
    from tournaments.actions.creating import create_tournament
    from tournaments.actions.rating import recalculate_ratings
    from tournaments.rules.crosstable import Result

    user, client = User.objects.create_user("olga", is_staff=True), Client()
    client.force_login(user)

    def one_size(size):
        tournament, people, times = create_tournament(user, name=f"Open {size}", rounds_planned=9), invented(size), {}

        def timed(label, path, posted=None):
            address, start = f"/t/{tournament.slug}/manage/{path}", time.process_time()
            answer = client.post(address, posted | {"confirmed": "yes"}) if posted else client.get(address)
            times[label] = 1000 * (time.process_time() - start)
            assert answer.status_code in (200, 302), label

        start = time.process_time()
        with transaction.atomic():
            Player.objects.bulk_create(Player(name=one[0]) for one in people)
            transaction.set_rollback(True)
        times["Baseline: `bulk_create` of bare players"] = 1000 * (time.process_time() - start)

        text = "\n".join(f"{name} {rating} {fide_id}" for name, rating, _, _, fide_id, _ in people[1:])
        timed("Pasting the field", "players/", {"text": text})
        someone = tournament.entries.last()
        timed("List of entries", "players/")
        timed("Type-ahead", f"players/suggestions/?q={someone.name[:4]}")
        timed("Check-in page", "check-in/")
        timed("One tick", "check-in/ticks/", {"entry": someone.pk, "present": "true"})
        for number in range(1, 6):
            round_ = rounds.pair(tournament, user, number, confirmed=True, backup=False)
            rounds.publish(tournament, user, number)
            round_.games.set_result(Result.WHITE_WINS)
        recalculate_ratings(tournament)
        timed("Grid of byes", "byes/")
        timed("One bye", "byes/", {"cell": f"{someone.pk}.7.", "kind": "H"})
        timed("Withdrawal", f"players/{someone.pk}/withdraw/", {"back": ""})
        timed("Late entry who renumbers everyone", "players/", {"line": f"{people[0][0]} 2700"})
        timed("Corrected rating", f"players/{someone.pk}/", {"do": "details", "name": someone.name, "rating": 1234})
        for sheet in ("boards", "slips", "crosstable", "cards"):
            timed(f"Sheet: {sheet}", f"print/{sheet}/")
        someone.refresh_from_db()
        assert (tournament.entries.count(), someone.rating, someone.withdrawn_from) == (size, 1234, 6)
        return times

    one_size(20)
    results = [one_size(size) for size in SIZES]
    print("| CPU milliseconds, by players | " + " | ".join(f"{size:,}" for size in SIZES) + " |\n|---|--:|--:|--:|")
    for label in results[0]:
        row(label, [times[label] for times in results])


if __name__ == "__main__":
    with own_site():
        run()
