"""Makes a new database's tables in one step. An older database goes through the migrations that this replaces."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    replaces = [('players', '0001_initial'), ('players', '0002_public_players'), ('players', '0003_alphabetical_order'), ('players', '0004_fill_alphabetical_order'), ('players', '0005_womens_title'), ('players', '0006_alphabets'), ('players', '0007_fill_alphabets')]

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Player',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('title', models.CharField(blank=True, choices=[('GM', 'GM'), ('IM', 'IM'), ('WGM', 'WGM'), ('FM', 'FM'), ('WIM', 'WIM'), ('CM', 'CM'), ('WFM', 'WFM'), ('WCM', 'WCM')], max_length=3, verbose_name='title')),
                ('sex', models.CharField(blank=True, choices=[('w', 'Woman'), ('m', 'Man')], max_length=1, verbose_name='sex')),
                ('federation', models.CharField(blank=True, max_length=3, verbose_name='federation')),
                ('club', models.CharField(blank=True, max_length=100, verbose_name='club')),
                ('fide_id', models.PositiveBigIntegerField(blank=True, null=True, verbose_name='FIDE ID')),
                ('birth_year', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='year of birth')),
                ('birth_date', models.DateField(blank=True, null=True, verbose_name='date of birth')),
                ('anonymised', models.BooleanField(default=False, editable=False)),
                ('name_key', models.CharField(editable=False, max_length=200)),
                ('club_key', models.CharField(editable=False, max_length=200)),
                ('public', models.BooleanField(default=False, editable=False)),
                ('sort_name', models.BinaryField(default=b'')),
                ('womens_title', models.CharField(blank=True, choices=[('WGM', 'WGM'), ('WIM', 'WIM'), ('WFM', 'WFM'), ('WCM', 'WCM')], max_length=3, verbose_name="women's title as well")),
                ('sort_name_es', models.BinaryField(null=True)),
                ('sort_name_lv', models.BinaryField(null=True)),
                ('sort_name_sv', models.BinaryField(null=True)),
                ('birth_date_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('created_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='NameWord',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.BigIntegerField()),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='name_words', to='players.player')),
            ],
        ),
        migrations.CreateModel(
            name='FormerId',
            fields=[
                ('id', models.BigIntegerField(primary_key=True, serialize=False)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='former_ids', to='players.player')),
            ],
        ),
        migrations.AddIndex(
            model_name='player',
            index=models.Index(fields=['name_key'], name='player_by_name'),
        ),
        migrations.AddIndex(
            model_name='player',
            index=models.Index(fields=['fide_id'], name='player_by_fide_id'),
        ),
        migrations.AddIndex(
            model_name='player',
            index=models.Index(fields=['club_key'], name='player_by_club'),
        ),
        migrations.AddIndex(
            model_name='player',
            index=models.Index(fields=['federation'], name='player_by_federation'),
        ),
        migrations.AddIndex(
            model_name='player',
            index=models.Index(fields=['sort_name', 'id'], name='player_by_alphabet'),
        ),
        migrations.AddIndex(
            model_name='nameword',
            index=models.Index(fields=['code', 'player'], name='player_by_word'),
        ),
    ]
