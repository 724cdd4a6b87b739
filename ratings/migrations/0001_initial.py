import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('players', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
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
            name='ListSettings',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rating_list', models.CharField(blank=True, max_length=13)),
                ('entry_rating', models.PositiveSmallIntegerField(default=1500, help_text='A newcomer without a typed or FIDE rating starts from this.', validators=[django.core.validators.MinValueValidator(100), django.core.validators.MaxValueValidator(3500)], verbose_name='entry rating')),
                ('older_k', models.BooleanField(default=False, verbose_name='Use the older K of 30, 15 and 10, with no rule for juniors')),
                ('fide_table', models.BooleanField(default=False, verbose_name="Use FIDE's table and 400-point cap instead of the formula")),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('rating_list',), name='one_setting_per_list')],
            },
        ),
        migrations.CreateModel(
            name='RatedEvent',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rating_list', models.CharField(blank=True, max_length=13)),
                ('entry_rating', models.PositiveSmallIntegerField(default=1500, help_text='A newcomer without a typed or FIDE rating starts from this.', validators=[django.core.validators.MinValueValidator(100), django.core.validators.MaxValueValidator(3500)], verbose_name='entry rating')),
                ('older_k', models.BooleanField(default=False, verbose_name='Use the older K of 30, 15 and 10, with no rule for juniors')),
                ('fide_table', models.BooleanField(default=False, verbose_name="Use FIDE's table and 400-point cap instead of the formula")),
                ('name', models.CharField(max_length=170)),
                ('path', models.CharField(max_length=120)),
                ('start', models.DateField()),
                ('end', models.DateField()),
                ('imported', models.BooleanField(default=False)),
                ('players', models.PositiveSmallIntegerField(default=0)),
                ('mean', models.PositiveSmallIntegerField(null=True)),
                ('category', models.PositiveSmallIntegerField(null=True)),
                ('organiser', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'abstract': False,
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
        migrations.CreateModel(
            name='Line',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rating_list', models.CharField(blank=True, max_length=13)),
                ('kind', models.CharField(max_length=10)),
                ('day', models.DateField()),
                ('amount', models.IntegerField()),
                ('k', models.IntegerField()),
                ('games', models.IntegerField()),
                ('half_points', models.IntegerField()),
                ('opponents', models.IntegerField()),
                ('surplus', models.FloatField()),
                ('final', models.BooleanField()),
                ('imported', models.BooleanField()),
                ('void', models.BooleanField()),
                ('entry', models.BigIntegerField()),
                ('performance', models.IntegerField(null=True)),
                ('results', models.TextField(blank=True)),
                ('note', models.CharField(blank=True, max_length=200)),
                ('rating', models.IntegerField()),
                ('published', models.IntegerField()),
                ('change', models.FloatField()),
                ('gain', models.IntegerField()),
                ('peak', models.IntegerField()),
                ('total_games', models.IntegerField()),
                ('elsewhere', models.IntegerField()),
                ('last_played', models.DateField(null=True)),
                ('since', models.DateField(null=True)),
                ('until', models.DateField(null=True)),
                ('by', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='rating_lines', to='players.player')),
                ('event', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='lines', to='ratings.ratedevent')),
            ],
            options={
                'indexes': [models.Index(fields=['player', 'rating_list', 'until'], name='lines_by_player'), models.Index(fields=['entry'], name='lines_by_entry'), models.Index(fields=['rating_list', '-rating', 'player', 'until', 'since'], name='lines_by_rating'), models.Index(fields=['rating_list', '-change'], name='lines_by_change')],
            },
        ),
    ]
