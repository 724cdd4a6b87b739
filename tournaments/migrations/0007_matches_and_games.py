from typing import Any

from django.db import migrations, models

import tournaments.models.game


def key_to(model: str, on_delete: Any, related_name: str, **options: Any) -> Any:
    return models.ForeignKey(f"tournaments.{model}", on_delete, related_name=related_name, **options)


def primary_key() -> Any:
    return models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_who_is_public")]

    operations = [
        migrations.CreateModel(
            "Match",
            [
                ("id", primary_key()),
                ("round", key_to("round", models.CASCADE, "matches", db_index=False)),
                ("table", models.PositiveSmallIntegerField()),
            ],
            {"constraints": [models.UniqueConstraint(fields=("round", "table"), name="one_match_per_table")]},
        ),
        migrations.CreateModel(
            "Game",
            [
                ("id", primary_key()),
                ("match", key_to("match", models.CASCADE, "games", db_index=False)),
                ("round", key_to("round", models.CASCADE, "games", db_index=False)),
                ("board", models.PositiveSmallIntegerField(default=1)),
                ("order", models.PositiveSmallIntegerField(default=1)),
                ("white", key_to("entry", models.RESTRICT, "games_as_white")),
                ("black", key_to("entry", models.RESTRICT, "games_as_black")),
                ("result", models.CharField(default="??", max_length=2)),
                ("rated", models.BooleanField(default=True)),
                ("rated_as", models.CharField(blank=True, max_length=2)),
                ("stamp", models.CharField(default=tournaments.models.game.new_stamp, max_length=16)),
                ("day", models.DateField(blank=True, null=True)),
                ("result_day", models.DateField(blank=True, null=True)),
            ],
            {
                "constraints": [models.UniqueConstraint(fields=("match", "board", "order"), name="one_game_per_place")],
                "indexes": [models.Index(fields=["round", "result"], name="games_by_result")],
            },
        ),
        migrations.AddField("seat", "match", key_to("match", models.CASCADE, "seats", db_index=False, null=True)),
        migrations.AddField(
            "seat", "side", models.PositiveSmallIntegerField(choices=[(1, "First"), (2, "Second")], null=True)
        ),
        migrations.AddField("seat", "bye", models.CharField(blank=True, max_length=1)),
        migrations.AddField("logline", "game", key_to("game", models.SET_NULL, "log", null=True)),
        migrations.RenameField("logline", "verdict_before", "result_before"),
        migrations.RenameField("logline", "verdict_after", "result_after"),
    ]
