from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournaments', '0009_seats_without_results'),
    ]

    operations = [
        migrations.AddField(
            model_name='tournament',
            name='urgent_revision',
            field=models.BigIntegerField(default=0),
        ),
    ]
