import datetime
import django.db.models.deletion
import tournaments.models.account
import tournaments.models.tournament
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('players', '0001_initial'),
        ('ratings', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=120, verbose_name='name')),
                ('slug', models.SlugField(max_length=80, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name='Tournament',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=120, verbose_name='name')),
                ('slug', models.SlugField(max_length=80, unique=True)),
                ('section', models.CharField(blank=True, max_length=40, verbose_name='section')),
                ('place', models.CharField(blank=True, max_length=120, verbose_name='place')),
                ('federation', models.CharField(blank=True, max_length=3, verbose_name='federation')),
                ('start_date', models.DateField(default=datetime.date.today, verbose_name='first day')),
                ('end_date', models.DateField(default=datetime.date.today, verbose_name='last day')),
                ('chief_arbiter', models.CharField(blank=True, max_length=120, verbose_name='chief arbiter')),
                ('deputies', models.TextField(blank=True, help_text='One on each line.', verbose_name='deputy arbiters')),
                ('system', models.CharField(choices=[('swiss', 'Swiss'), ('round-robin', 'Round robin'), ('double-round-robin', 'Double round robin'), ('by-hand', 'Paired by hand')], default='swiss', max_length=20, verbose_name='system')),
                ('rounds_planned', models.PositiveSmallIntegerField(default=5, verbose_name='rounds')),
                ('initial_colour', models.CharField(blank=True, choices=[('w', 'White'), ('b', 'Black')], max_length=1, verbose_name='initial colour')),
                ('numbering', models.CharField(choices=[('rating', 'By rating'), ('lot', 'By lot'), ('given', 'As they stand')], default='rating', max_length=6, verbose_name='pairing numbers')),
                ('accelerated', models.BooleanField(default=False, verbose_name='Baku acceleration')),
                ('bye_limit', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='requested byes per player')),
                ('scoring_points', models.JSONField(default=dict, verbose_name='scoring')),
                ('speed', models.CharField(choices=[('standard', 'Standard'), ('rapid', 'Rapid'), ('blitz', 'Blitz')], default='standard', max_length=10, verbose_name='speed')),
                ('time_control', models.CharField(blank=True, max_length=120, verbose_name='time control')),
                ('rated_on', models.CharField(blank=True, choices=[('own', "This site's list"), ('fide', "FIDE's list"), ('', 'Not rated')], default='own', max_length=4, verbose_name='rating list')),
                ('tiebreaks', models.JSONField(default=list)),
                ('unrated_rating', models.PositiveSmallIntegerField(default=0)),
                ('announcement', models.TextField(blank=True, max_length=500, verbose_name='announcement')),
                ('source_digest', models.CharField(blank=True, db_index=True, max_length=64)),
                ('revision', models.BigIntegerField(default=tournaments.models.tournament.revision_now)),
                ('deleted_at', models.DateTimeField(blank=True, null=True)),
                ('event', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='sections', to='tournaments.event')),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='tournaments', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('title', models.CharField(blank=True, choices=[('GM', 'GM'), ('IM', 'IM'), ('WGM', 'WGM'), ('FM', 'FM'), ('WIM', 'WIM'), ('CM', 'CM'), ('WFM', 'WFM'), ('WCM', 'WCM')], max_length=3, verbose_name='title')),
                ('sex', models.CharField(blank=True, choices=[('w', 'Woman'), ('m', 'Man')], max_length=1, verbose_name='sex')),
                ('federation', models.CharField(blank=True, max_length=3, verbose_name='federation')),
                ('club', models.CharField(blank=True, max_length=100, verbose_name='club')),
                ('fide_id', models.PositiveBigIntegerField(blank=True, null=True, verbose_name='FIDE ID')),
                ('birth_year', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='year of birth')),
                ('number', models.PositiveSmallIntegerField(default=0, verbose_name='pairing number')),
                ('rating', models.PositiveSmallIntegerField(default=0, verbose_name='rating')),
                ('rating_typed', models.BooleanField(default=False)),
                ('k', models.PositiveSmallIntegerField(default=0, verbose_name='K')),
                ('k_typed', models.BooleanField(default=False)),
                ('checked_in', models.BooleanField(default=False)),
                ('no_show', models.BooleanField(default=False)),
                ('withdrawn_from', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('gave_notice', models.BooleanField(default=False)),
                ('struck_out', models.BooleanField(default=False)),
                ('fixed_board', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='fixed board')),
                ('virtual_points', models.JSONField(blank=True, null=True)),
                ('play_off', models.PositiveSmallIntegerField(default=0)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='players.player')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['number', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Adjustment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('round_number', models.PositiveSmallIntegerField(verbose_name='round')),
                ('points', models.SmallIntegerField()),
                ('reason', models.CharField(blank=True, max_length=200, verbose_name='reason')),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='adjustments', to='tournaments.entry')),
            ],
        ),
        migrations.CreateModel(
            name='PrizeRules',
            fields=[
                ('tournament', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='tournaments.tournament')),
                ('sharing', models.CharField(choices=[('tiebreak', 'By tie-break, so each takes the prize of their rank'), ('equal', 'Shared equally'), ('hort', 'Hort system (half by tie-break, half equally)')], default='tiebreak', max_length=10, verbose_name='money of players level on points')),
                ('currency', models.CharField(blank=True, help_text='Such as €, $ or CHF.', max_length=8, verbose_name='currency')),
            ],
        ),
        migrations.CreateModel(
            name='PrizeCategory',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('conditions', models.JSONField(default=dict)),
                ('places', models.JSONField(default=list)),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='prize_categories', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='LogLine',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('action', models.CharField(max_length=60)),
                ('round_number', models.PositiveSmallIntegerField(null=True)),
                ('board', models.PositiveSmallIntegerField(null=True)),
                ('before', models.TextField(blank=True)),
                ('after', models.TextField(blank=True)),
                ('verdict_before', models.CharField(blank=True, max_length=8)),
                ('verdict_after', models.CharField(blank=True, max_length=8)),
                ('public', models.BooleanField(default=False)),
                ('entry', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournaments.entry')),
                ('opponent', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournaments.entry')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='log', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='KeepApart',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('players', 'Chosen players'), ('club', 'Clubmates'), ('federation', 'Compatriots')], default='players', max_length=10)),
                ('first_round', models.PositiveSmallIntegerField(default=1, verbose_name='from round')),
                ('last_round', models.PositiveSmallIntegerField(default=99, verbose_name='to round')),
                ('entries', models.ManyToManyField(blank=True, related_name='+', to='tournaments.entry')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='kept_apart', to='tournaments.tournament')),
            ],
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=tournaments.models.account.new_token, max_length=32, unique=True)),
                ('purpose', models.CharField(choices=[('set-up', 'Set Up'), ('organiser', 'Organiser'), ('staff', 'Staff'), ('new-password', 'New Password')], max_length=12)),
                ('expires_at', models.DateTimeField()),
                ('role', models.PositiveSmallIntegerField(choices=[(1, 'Result-entry helper'), (2, 'Arbiter'), (3, 'Owner')], null=True)),
                ('created_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('tournament', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Round',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('published', models.BooleanField(default=False)),
                ('changed_by_hand', models.BooleanField(default=False)),
                ('version', models.PositiveIntegerField(default=0)),
                ('basis', models.JSONField(default=dict)),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rounds', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='RoundTime',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('day', models.DateField()),
                ('time', models.TimeField(blank=True, null=True)),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='round_times', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('board', models.PositiveSmallIntegerField(null=True)),
                ('colour', models.CharField(blank=True, max_length=1)),
                ('outcome', models.CharField(max_length=1)),
                ('rated', models.BooleanField(default=True)),
                ('rated_as', models.CharField(blank=True, max_length=1)),
                ('stays_in', models.BooleanField(default=False)),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='seats', to='tournaments.entry')),
                ('opponent', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='tournaments.entry')),
                ('round', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='tournaments.round')),
            ],
        ),
        migrations.CreateModel(
            name='SignUp',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('title', models.CharField(blank=True, choices=[('GM', 'GM'), ('IM', 'IM'), ('WGM', 'WGM'), ('FM', 'FM'), ('WIM', 'WIM'), ('CM', 'CM'), ('WFM', 'WFM'), ('WCM', 'WCM')], max_length=3, verbose_name='title')),
                ('sex', models.CharField(blank=True, choices=[('w', 'Woman'), ('m', 'Man')], max_length=1, verbose_name='sex')),
                ('federation', models.CharField(blank=True, max_length=3, verbose_name='federation')),
                ('club', models.CharField(blank=True, max_length=100, verbose_name='club')),
                ('fide_id', models.PositiveBigIntegerField(blank=True, null=True, verbose_name='FIDE ID')),
                ('birth_year', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='year of birth')),
                ('rating', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('contact', models.CharField(max_length=120)),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('sender', models.CharField(max_length=64)),
                ('entry', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='sign_up', to='tournaments.entry')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sign_ups', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='SignUpSheet',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('open', models.BooleanField(default=False, verbose_name='Players may sign up on the public page')),
                ('places', models.PositiveSmallIntegerField(blank=True, help_text='Past this number, people join a waiting list.', null=True, verbose_name='places')),
                ('tournament', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='sign_up_sheet', to='tournaments.tournament')),
            ],
        ),
        migrations.CreateModel(
            name='Staff',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.PositiveSmallIntegerField(choices=[(1, 'Result-entry helper'), (2, 'Arbiter'), (3, 'Owner')])),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='staff', to='tournaments.tournament')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='staff_roles', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='ByeRequest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('round_number', models.PositiveSmallIntegerField()),
                ('outcome', models.CharField(max_length=1)),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='bye_requests', to='tournaments.entry')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('entry', 'round_number'), name='one_bye_request_per_round')],
            },
        ),
        migrations.CreateModel(
            name='TournamentRating',
            fields=[
                ('tournament', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='tournaments.tournament')),
                ('event', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='link', to='ratings.ratedevent')),
            ],
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('tournament', 'player'), name='one_entry_per_player'),
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.UniqueConstraint(fields=('tournament', 'number'), name='one_round_per_number'),
        ),
        migrations.AddConstraint(
            model_name='roundtime',
            constraint=models.UniqueConstraint(fields=('tournament', 'number'), name='one_time_per_round'),
        ),
        migrations.AddIndex(
            model_name='seat',
            index=models.Index(fields=['round', 'outcome'], name='seats_by_outcome'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('round', 'entry'), name='one_seat_per_player'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('round', 'board', 'colour'), name='one_player_per_chair'),
        ),
        migrations.AddConstraint(
            model_name='staff',
            constraint=models.UniqueConstraint(fields=('tournament', 'user'), name='one_role_per_user'),
        ),
    ]
