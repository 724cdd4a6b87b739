"""A tournament on FIDE's list whose scoring FIDE mode does not allow is outside the mode."""

from typing import Any

from django.db import migrations


def leave_the_mode(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(schema_editor.connection.alias)
    for pk, points in tournaments.filter(rated_on="fide").values_list("pk", "scoring_points"):
        scale = win, draw, loss = points.get("win", 10), points.get("draw", 5), points.get("loss", 0)
        bye = points.get("pairing_bye", 10)
        if 2 * draw > win + loss or bye > win or (scale == (10, 5, 0) and bye not in scale):
            tournaments.filter(pk=pk).update(left_fide_mode=True)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0025_fide_mode")]

    operations = [migrations.RunPython(leave_the_mode, migrations.RunPython.noop)]
