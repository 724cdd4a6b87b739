import django.db.models.deletion
import tournaments.models.log
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('players', '0002_public_players'),
        ('tournaments', '0004_log_text_as_json'),
    ]

    operations = [
        migrations.AddField(
            model_name='entry',
            name='birth_date',
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='logline',
            name='player',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='players.player'),
        ),
        migrations.AddField(
            model_name='logline',
            name='removed_name',
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name='tournament',
            name='visibility',
            field=models.CharField(choices=[('listed', 'Listed'), ('link', 'By link only'), ('staff', 'Staff only')], default='listed', max_length=6, verbose_name='visibility'),
        ),
        migrations.AlterField(
            model_name='logline',
            name='action',
            field=models.CharField(max_length=120),
        ),
        migrations.AlterField(
            model_name='logline',
            name='after',
            field=models.JSONField(decoder=tournaments.models.log.MessageDecoder, default=str, encoder=tournaments.models.log.MessageEncoder),
        ),
        migrations.AlterField(
            model_name='logline',
            name='before',
            field=models.JSONField(decoder=tournaments.models.log.MessageDecoder, default=str, encoder=tournaments.models.log.MessageEncoder),
        ),
    ]
