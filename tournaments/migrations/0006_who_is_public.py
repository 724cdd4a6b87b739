"""Fills in what 0.1.0 did not record: whom a log line is about, who is public, and who supplied a date of birth."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Q, Subquery


def fill_in(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(editor.connection.alias)

    entries, players, lines = rows("tournaments.Entry"), rows("players.Player"), rows("tournaments.LogLine")

    lines.exclude(entry=None).update(player=Subquery(entries.filter(pk=OuterRef("entry")).values("player")))
    for line in lines.filter(action="Removed a player"):
        line.removed_name, line.before = line.before, ""
        line.save(update_fields=["removed_name", "before"])

    on_start_lists = entries.filter(no_show=False, tournament__deleted_at=None)
    players.filter(pk__in=on_start_lists.values("player")).update(public=True)

    # A date came from whoever created the record, unless it was merged with the record of another organiser.
    merged = rows("players.FormerId").filter(player=OuterRef("pk"))
    elsewhere = entries.filter(player=OuterRef("pk")).exclude(tournament__owner=OuterRef("created_by"))
    traced = players.exclude(birth_date=None).exclude(Exists(merged) & Exists(elsewhere))
    traced.update(birth_date_by=F("created_by"))

    # It was supplied for the creator's own tournaments, and for the player's first one if the creator worked on it.
    earlier = entries.filter(player=OuterRef("player"), pk__lt=OuterRef("pk"))
    same_event = Q(tournament=OuterRef("tournament")) | Q(tournament__event=OuterRef("tournament__event"))
    on_staff = rows("tournaments.Staff").filter(same_event, user=OuterRef("player__created_by"))
    imported_by_command = Q(player__created_by=None, tournament__owner=None)
    supplied = entries.filter(player__in=traced).filter(
        Q(tournament__owner=F("player__created_by")) | (~Exists(earlier) & (Exists(on_staff) | imported_by_command))
    )
    supplied.update(birth_date=Subquery(players.filter(pk=OuterRef("player")).values("birth_date")))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_visibility_and_log_values"), ("players", "0002_public_players")]
    operations = [migrations.RunPython(fill_in)]
