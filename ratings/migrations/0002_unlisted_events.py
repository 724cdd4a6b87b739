from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('ratings', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='ratedevent',
            name='listed',
            field=models.BooleanField(default=True),
        ),
    ]
