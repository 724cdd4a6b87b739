"""0.1.0 had no state for a game that was left open when the next round of a Swiss was published."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def postpone(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("tournaments", model).objects.using(editor.connection.alias)

    later = rows("Round").filter(
        tournament=OuterRef("round__tournament"), number__gt=OuterRef("round__number"), published=True
    )
    still_open = rows("Game").filter(result="??", round__tournament__system__in=["swiss", "by-hand"])
    still_open.filter(Exists(later)).update(postponed=True)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0013_club_nights")]
    operations = [migrations.RunPython(postpone)]
