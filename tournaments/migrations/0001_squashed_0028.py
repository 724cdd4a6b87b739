"""Makes a new database's tables in one step. An older database goes through the migrations that this replaces."""

import datetime
import django.core.validators
import django.db.models.deletion
import tournaments.models.account
import tournaments.models.game
import tournaments.models.log
import tournaments.models.team
import tournaments.models.tournament
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    replaces = [('tournaments', '0001_initial'), ('tournaments', '0002_format_options'), ('tournaments', '0003_digests_of_json'), ('tournaments', '0004_log_text_as_json'), ('tournaments', '0005_visibility_and_log_values'), ('tournaments', '0006_who_is_public'), ('tournaments', '0007_matches_and_games'), ('tournaments', '0008_games_from_seats'), ('tournaments', '0009_seats_without_results'), ('tournaments', '0010_urgent_revision'), ('tournaments', '0011_keep_apart_from_now_on'), ('tournaments', '0012_play_off_on_points_and_passed_over'), ('tournaments', '0013_club_nights'), ('tournaments', '0014_postpone_overtaken_games'), ('tournaments', '0015_series'), ('tournaments', '0016_teams'), ('tournaments', '0017_source_settings'), ('tournaments', '0018_seeding_and_rating_sources'), ('tournaments', '0019_women_and_played_figures'), ('tournaments', '0020_school_events'), ('tournaments', '0021_knockout_matches'), ('tournaments', '0022_players_reports'), ('tournaments', '0023_site_info_and_fees'), ('tournaments', '0024_expulsions_typed_tiebreaks_and_chess960'), ('tournaments', '0025_fide_mode'), ('tournaments', '0026_scoring_outside_fide_mode'), ('tournaments', '0027_plainer_names_for_speeds_and_lists'), ('tournaments', '0028_declined_ratings')]

    initial = True

    dependencies = [
        ('players', '0001_squashed_0007'),
        ('ratings', '0003_ledger_rows_and_casual_games'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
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
                ('birth_date', models.DateField(blank=True, null=True)),
                ('passed_over', models.BooleanField(default=False)),
                ('play_off_on_points', models.PositiveSmallIntegerField(default=0)),
                ('absent_in', models.PositiveSmallIntegerField(default=0)),
                ('present_in', models.PositiveSmallIntegerField(default=0)),
                ('national_id', models.CharField(blank=True, max_length=11, verbose_name='national ID')),
                ('national_rating', models.PositiveSmallIntegerField(default=0, verbose_name='national rating')),
                ('national_typed', models.BooleanField(default=False)),
                ('rating_month', models.DateField(blank=True, null=True)),
                ('rating_source', models.CharField(blank=True, max_length=13)),
                ('seed_rating', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('seed_source', models.CharField(blank=True, max_length=13)),
                ('womens_title', models.CharField(blank=True, choices=[('WGM', 'WGM'), ('WIM', 'WIM'), ('WFM', 'WFM'), ('WCM', 'WCM')], max_length=3, verbose_name="women's title as well")),
                ('expelled', models.BooleanField(default=False)),
                ('no_half_point_byes', models.BooleanField(default=False)),
                ('typed_tiebreak', models.IntegerField(blank=True, null=True)),
                ('declined_ratings', models.JSONField(blank=True, default=dict)),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='players.player')),
            ],
            options={
                'ordering': ['number', 'id'],
            },
        ),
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
                ('system', models.CharField(choices=tournaments.models.tournament.format_choices, default='swiss', max_length=20, verbose_name='system')),
                ('rounds_planned', models.PositiveSmallIntegerField(default=5, verbose_name='rounds')),
                ('initial_colour', models.CharField(blank=True, choices=[('w', 'White'), ('b', 'Black')], max_length=1, verbose_name='initial colour')),
                ('numbering', models.CharField(choices=[('rating', 'By rating'), ('lot', 'By lot'), ('given', 'As they stand')], default='rating', max_length=6, verbose_name='pairing numbers')),
                ('accelerated', models.BooleanField(default=False, verbose_name='Baku acceleration')),
                ('bye_limit', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='requested byes per player')),
                ('scoring_points', models.JSONField(default=dict, verbose_name='scoring')),
                ('speed', models.CharField(choices=[('standard', 'Standard (long games)'), ('rapid', 'Rapid'), ('blitz', 'Blitz')], default='standard', max_length=10, verbose_name='speed')),
                ('time_control', models.CharField(blank=True, max_length=120, verbose_name='time control')),
                ('rated_on', models.CharField(blank=True, choices=[('own', 'Local rating (not FIDE)'), ('fide', 'FIDE rating'), ('', 'Not rated')], default='own', max_length=4, verbose_name='rating list')),
                ('tiebreaks', models.JSONField(default=list)),
                ('unrated_rating', models.PositiveSmallIntegerField(default=0)),
                ('announcement', models.TextField(blank=True, max_length=500, verbose_name='announcement')),
                ('source_digest', models.CharField(blank=True, db_index=True, max_length=64)),
                ('revision', models.BigIntegerField(default=tournaments.models.tournament.revision_now)),
                ('deleted_at', models.DateTimeField(blank=True, null=True)),
                ('format_options', models.JSONField(blank=True, default=dict)),
                ('visibility', models.CharField(choices=[('listed', 'Listed'), ('link', 'By link only'), ('staff', 'Staff only')], default='listed', max_length=6, verbose_name='visibility')),
                ('urgent_revision', models.BigIntegerField(default=0)),
                ('open_ended', models.BooleanField(default=False, verbose_name='leave the number of rounds open')),
                ('show_games', models.BooleanField(default=False, verbose_name='show games played and percentage')),
                ('source_settings', models.JSONField(blank=True, default=dict)),
                ('fide_rules_off', models.JSONField(blank=True, default=list)),
                ('national_list', models.CharField(blank=True, max_length=3, verbose_name='national list')),
                ('seed_by', models.CharField(default='first', max_length=7)),
                ('seed_lists', models.JSONField(blank=True, default=list)),
                ('club_table_best', models.PositiveSmallIntegerField(default=4, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(99)], verbose_name='players who count')),
                ('club_table_by', models.CharField(blank=True, choices=[('', 'None'), ('club', 'By school or club'), ('federation', 'By federation')], max_length=10, verbose_name='team standings')),
                ('club_table_full_only', models.BooleanField(default=False, verbose_name='leave out teams with fewer players')),
                ('first_table', models.PositiveSmallIntegerField(default=1, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(9999)], verbose_name='first table number')),
                ('limit_conditions', models.JSONField(blank=True, default=dict)),
                ('kiosk_key', models.CharField(blank=True, db_index=True, max_length=32)),
                ('player_reports', models.CharField(blank=True, choices=[('', 'No'), ('wait', 'Yes, and a report waits until staff accept it'), ('at-once', 'Yes, and a report counts at once')], max_length=7, verbose_name='players report results')),
                ('report_key', models.CharField(default=tournaments.models.tournament.new_key, max_length=32)),
                ('chess960', models.BooleanField(default=False, verbose_name='Chess960')),
                ('start_positions', models.JSONField(blank=True, default=list)),
                ('unrated_left_out', models.BooleanField(default=False)),
                ('left_fide_mode', models.BooleanField(default=False)),
                ('event', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='sections', to='tournaments.event')),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='tournaments', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Match',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('table', models.PositiveSmallIntegerField()),
                ('day', models.DateField(blank=True, null=True)),
                ('released', models.BooleanField(default=True)),
                ('named_winner', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('ruling', models.CharField(blank=True, max_length=120)),
            ],
        ),
        migrations.CreateModel(
            name='Site',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(blank=True, help_text='Such as your club’s name.', max_length=60, verbose_name='name')),
                ('welcome', models.TextField(blank=True, max_length=1000, verbose_name='a few lines for the home page')),
                ('language', models.CharField(default='en', max_length=10, verbose_name='language')),
                ('logo', models.BinaryField(default=b'')),
                ('logo_digest', models.CharField(blank=True, max_length=16)),
            ],
        ),
        migrations.CreateModel(
            name='Payment',
            fields=[
                ('entry', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='payment', serialize=False, to='tournaments.entry')),
                ('fee', models.PositiveIntegerField(blank=True, null=True)),
                ('paid', models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Team',
            fields=[
                ('entry', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='team', serialize=False, to='tournaments.entry')),
                ('captain', models.CharField(blank=True, max_length=100, verbose_name='captain')),
                ('captain_key', models.CharField(default=tournaments.models.team.new_captain_key, max_length=32, unique=True)),
            ],
            options={
                'ordering': ['entry__number', 'entry_id'],
            },
        ),
        migrations.CreateModel(
            name='Adjustment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('round_number', models.PositiveSmallIntegerField(verbose_name='round')),
                ('points', models.SmallIntegerField()),
                ('reason', models.CharField(blank=True, max_length=200, verbose_name='reason')),
                ('game_points', models.SmallIntegerField(default=0)),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='adjustments', to='tournaments.entry')),
            ],
        ),
        migrations.CreateModel(
            name='Game',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('board', models.PositiveSmallIntegerField(default=1)),
                ('order', models.PositiveSmallIntegerField(default=1)),
                ('result', models.CharField(default='??', max_length=2)),
                ('rated', models.BooleanField(default=True)),
                ('rated_as', models.CharField(blank=True, max_length=2)),
                ('stamp', models.CharField(default=tournaments.models.game.new_stamp, max_length=16)),
                ('day', models.DateField(blank=True, null=True)),
                ('result_day', models.DateField(blank=True, null=True)),
                ('postponed', models.BooleanField(default=False)),
                ('white_side', models.PositiveSmallIntegerField(choices=[(1, 'First'), (2, 'Second')], default=1)),
                ('stage', models.PositiveSmallIntegerField(default=0)),
                ('black', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='games_as_black', to='tournaments.entry')),
                ('white', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='games_as_white', to='tournaments.entry')),
                ('match', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='games', to='tournaments.match')),
            ],
        ),
        migrations.CreateModel(
            name='Info',
            fields=[
                ('tournament', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='tournaments.tournament')),
                ('venue', models.TextField(blank=True, max_length=500, verbose_name='venue')),
                ('contact', models.TextField(blank=True, max_length=500, verbose_name='contact')),
                ('deadline', models.DateField(blank=True, null=True, verbose_name='last day to sign up')),
                ('fee', models.PositiveIntegerField(default=0)),
                ('currency', models.CharField(blank=True, help_text='Such as €, $ or CHF.', max_length=8, verbose_name='currency')),
                ('how_to_pay', models.TextField(blank=True, max_length=1000, verbose_name='discounts, and how to pay')),
                ('regulations', models.TextField(blank=True, max_length=20000, verbose_name='regulations')),
                ('time_zone', models.CharField(blank=True, max_length=64, verbose_name='time zone')),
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
        migrations.AddField(
            model_name='entry',
            name='tournament',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='tournaments.tournament'),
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
                ('tournament', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='tournaments.tournament')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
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
                ('began_at_once', models.BooleanField(default=True)),
                ('lifted', models.BooleanField(default=False)),
                ('entries', models.ManyToManyField(blank=True, related_name='+', to='tournaments.entry')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='kept_apart', to='tournaments.tournament')),
            ],
        ),
        migrations.CreateModel(
            name='LogLine',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('action', models.CharField(max_length=120)),
                ('round_number', models.PositiveSmallIntegerField(null=True)),
                ('board', models.PositiveSmallIntegerField(null=True)),
                ('before', models.JSONField(decoder=tournaments.models.log.MessageDecoder, default=str, encoder=tournaments.models.log.MessageEncoder)),
                ('after', models.JSONField(decoder=tournaments.models.log.MessageDecoder, default=str, encoder=tournaments.models.log.MessageEncoder)),
                ('public', models.BooleanField(default=False)),
                ('removed_name', models.CharField(blank=True, max_length=100)),
                ('result_before', models.CharField(blank=True, max_length=8)),
                ('result_after', models.CharField(blank=True, max_length=8)),
                ('reported_by', models.CharField(blank=True, choices=[('code', 'Code'), ('kiosk', 'Kiosk')], max_length=5)),
                ('departure', models.CharField(blank=True, max_length=20)),
                ('captain_of', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournaments.entry')),
                ('entry', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournaments.entry')),
                ('game', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='log', to='tournaments.game')),
                ('opponent', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournaments.entry')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='players.player')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='log', to='tournaments.tournament')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-id'],
            },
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
            name='ResultReport',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('result', models.CharField(max_length=2)),
                ('game', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reports', to='tournaments.game')),
            ],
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
                ('paired_on', models.TextField(blank=True)),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rounds', to='tournaments.tournament')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.AddField(
            model_name='match',
            name='round',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='matches', to='tournaments.round'),
        ),
        migrations.AddField(
            model_name='game',
            name='round',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='games', to='tournaments.round'),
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
                ('stays_in', models.BooleanField(default=False)),
                ('side', models.PositiveSmallIntegerField(choices=[(1, 'First'), (2, 'Second')], null=True)),
                ('bye', models.CharField(blank=True, max_length=1)),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='seats', to='tournaments.entry')),
                ('match', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='tournaments.match')),
                ('round', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='tournaments.round')),
            ],
        ),
        migrations.CreateModel(
            name='Series',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=120, verbose_name='name')),
                ('slug', models.SlugField(max_length=80, unique=True)),
                ('by_place', models.JSONField(blank=True, default=list)),
                ('best', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='results that count')),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('tournaments', models.ManyToManyField(blank=True, related_name='series', to='tournaments.tournament', verbose_name='tournaments')),
            ],
            options={
                'ordering': ['-id'],
            },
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
                ('womens_title', models.CharField(blank=True, choices=[('WGM', 'WGM'), ('WIM', 'WIM'), ('WFM', 'WFM'), ('WCM', 'WCM')], max_length=3, verbose_name="women's title as well")),
                ('byes', models.JSONField(blank=True, default=list)),
                ('comment', models.CharField(blank=True, max_length=500)),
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
            name='RosterPlace',
            fields=[
                ('entry', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='roster_place', serialize=False, to='tournaments.entry')),
                ('place', models.PositiveSmallIntegerField()),
                ('team', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='roster', to='tournaments.team')),
            ],
            options={
                'ordering': ['place'],
            },
        ),
        migrations.CreateModel(
            name='LineUp',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('players', models.JSONField()),
                ('by_captain', models.BooleanField(default=False)),
                ('round', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='line_ups', to='tournaments.round')),
                ('team', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='line_ups', to='tournaments.team')),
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
            model_name='match',
            constraint=models.UniqueConstraint(fields=('round', 'table'), name='one_match_per_table'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(fields=['round', 'result'], name='games_by_result'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.UniqueConstraint(fields=('match', 'board', 'order'), name='one_game_per_place'),
        ),
        migrations.AddConstraint(
            model_name='roundtime',
            constraint=models.UniqueConstraint(fields=('tournament', 'number'), name='one_time_per_round'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('round', 'entry'), name='one_seat_per_player'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('match', 'side'), name='one_competitor_per_side'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('bye', ''), ('match__isnull', False), ('side__isnull', False), ('side__range', (1, 2))), models.Q(('match', None), ('side', None), models.Q(('bye', ''), _negated=True)), _connector='OR'), name='seat_is_match_or_bye'),
        ),
        migrations.AddConstraint(
            model_name='staff',
            constraint=models.UniqueConstraint(fields=('tournament', 'user'), name='one_role_per_user'),
        ),
        migrations.AddConstraint(
            model_name='lineup',
            constraint=models.UniqueConstraint(fields=('round', 'team'), name='one_line_up_per_round'),
        ),
    ]
