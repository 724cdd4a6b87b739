from typing import Any

from django.db import migrations


def update(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    for model in ("players.Player", "tournaments.Entry"):
        apps.get_model(model)._base_manager.using(alias).filter(title__startswith="W", sex="").update(sex="w")
    # Tournaments that have begun keep their figures, which were computed without FIDE's special rules.
    begun = apps.get_model("tournaments.Round").objects.using(alias).filter(published=True).values("tournament")
    rated = apps.get_model("tournaments.Tournament").objects.using(alias).filter(rated_on="fide", pk__in=begun)
    rated.update(fide_rules_off=["time", "match", "months", "first-rating"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0018_seeding_and_rating_sources"), ("players", "0005_womens_title")]

    operations = [migrations.RunPython(update, migrations.RunPython.noop)]
