import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='FideList',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file_name', models.CharField(max_length=200)),
                ('month', models.DateField(null=True)),
                ('speeds', models.CharField(blank=True, max_length=30)),
                ('loading', models.BooleanField(default=True)),
                ('percent', models.PositiveSmallIntegerField(default=0)),
                ('size', models.PositiveIntegerField(default=0)),
                ('problem', models.TextField(blank=True)),
                ('updated', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'constraints': [models.UniqueConstraint(condition=models.Q(('loading', True)), fields=('loading',), name='one_fide_list_loading')],
            },
        ),
        migrations.CreateModel(
            name='FideNames',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stem', models.CharField(max_length=3)),
                ('size', models.IntegerField()),
                ('lines', models.TextField()),
                ('fide_list', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='ratings.fidelist')),
            ],
            options={
                'indexes': [models.Index(fields=['fide_list', 'stem', 'size'], name='fide_names_by_stem')],
            },
        ),
        migrations.CreateModel(
            name='FidePlayer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('fide_id', models.BigIntegerField()),
                ('name', models.CharField(max_length=100)),
                ('federation', models.CharField(max_length=3)),
                ('sex', models.CharField(max_length=1)),
                ('title', models.CharField(max_length=3)),
                ('birth_year', models.SmallIntegerField()),
                ('inactive', models.BooleanField()),
                ('standard', models.SmallIntegerField()),
                ('standard_k', models.SmallIntegerField()),
                ('rapid', models.SmallIntegerField()),
                ('rapid_k', models.SmallIntegerField()),
                ('blitz', models.SmallIntegerField()),
                ('blitz_k', models.SmallIntegerField()),
                ('fide_list', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='ratings.fidelist')),
            ],
            options={
                'indexes': [models.Index(fields=['fide_list', 'fide_id'], name='fide_player_by_id')],
            },
        ),
    ]
