from django.db import migrations, models
from django.db.models import Q


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_games_from_seats")]

    operations = [
        migrations.RemoveIndex("seat", "seats_by_outcome"),
        migrations.RemoveConstraint("seat", "one_player_per_chair"),
        *(
            migrations.RemoveField("seat", name)
            for name in ("opponent", "board", "colour", "outcome", "rated", "rated_as")
        ),
        migrations.AddConstraint(
            "seat", models.UniqueConstraint(fields=("match", "side"), name="one_competitor_per_side")
        ),
        migrations.AddConstraint(
            "seat",
            models.CheckConstraint(
                condition=Q(match__isnull=False, side__isnull=False, side__range=(1, 2), bye="")
                | Q(match=None, side=None) & ~Q(bye=""),
                name="seat_is_match_or_bye",
            ),
        ),
    ]
