from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0005_womens_title")]

    operations = [
        migrations.AddField("player", f"sort_name_{language}", models.BinaryField(null=True))
        for language in ("es", "lv", "sv")
    ]
