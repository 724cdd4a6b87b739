import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('players', '0004_fill_alphabetical_order'),
        ('ratings', '0002_unlisted_events'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameModel(old_name='Line', new_name='LedgerRow'),
        migrations.CreateModel(
            name='CasualGame',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rating_list', models.CharField(blank=True, max_length=13)),
                ('entry_rating', models.PositiveSmallIntegerField(default=1500, help_text='A newcomer without a typed or FIDE rating starts from this.', validators=[django.core.validators.MinValueValidator(100), django.core.validators.MaxValueValidator(3500)], verbose_name='entry rating')),
                ('older_k', models.BooleanField(default=False, verbose_name='Use the older K of 30, 15 and 10, with no rule for juniors')),
                ('fide_table', models.BooleanField(default=False, verbose_name="Use FIDE's table and 400-point cap instead of the formula")),
                ('day', models.DateField()),
                ('half_points', models.PositiveSmallIntegerField(choices=[(2, '1–0'), (1, '½–½'), (0, '0–1')])),
            ],
        ),
        migrations.RemoveIndex(
            model_name='ledgerrow',
            name='lines_by_player',
        ),
        migrations.RemoveIndex(
            model_name='ledgerrow',
            name='lines_by_change',
        ),
        migrations.RenameIndex(
            model_name='ledgerrow',
            new_name='ledger_by_entry',
            old_name='lines_by_entry',
        ),
        migrations.RenameIndex(
            model_name='ledgerrow',
            new_name='ledger_by_rating',
            old_name='lines_by_rating',
        ),
        migrations.RemoveField(
            model_name='ledgerrow',
            name='performance',
        ),
        migrations.AddField(
            model_name='ledgerrow',
            name='birth_year',
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name='ledgerrow',
            name='experience',
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name='ledgerrow',
            name='extra_games',
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name='ledgerrow',
            name='fide_table',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='ledgerrow',
            name='is_published',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='ledgerrow',
            name='older_k',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='ledgerrow',
            name='reached',
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name='ledgerrow',
            name='reported',
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name='ledgerrow',
            name='settled',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='ledgerrow',
            name='withdrawn_by',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='ledgerrow',
            name='withdrawn_on',
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name='ratedevent',
            name='ended',
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name='ratedevent',
            name='posted_from',
            field=models.DateField(null=True),
        ),
        migrations.AlterField(
            model_name='ledgerrow',
            name='event',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='rows', to='ratings.ratedevent'),
        ),
        migrations.AlterField(
            model_name='ledgerrow',
            name='player',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='ledger_rows', to='players.player'),
        ),
        migrations.AddIndex(
            model_name='ledgerrow',
            index=models.Index(fields=['player', 'rating_list', 'until', 'settled', 'day'], name='ledger_by_player'),
        ),
        migrations.AddIndex(
            model_name='ledgerrow',
            index=models.Index(condition=models.Q(('final', True)), fields=['rating_list', '-change'], name='ledger_by_change'),
        ),
        migrations.AddField(
            model_name='casualgame',
            name='black',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='casual_games_as_black', to='players.player'),
        ),
        migrations.AddField(
            model_name='casualgame',
            name='by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='casualgame',
            name='white',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='casual_games_as_white', to='players.player'),
        ),
        migrations.AddIndex(
            model_name='casualgame',
            index=models.Index(fields=['white', 'day'], name='casual_games_by_white'),
        ),
        migrations.AddIndex(
            model_name='casualgame',
            index=models.Index(fields=['black', 'day'], name='casual_games_by_black'),
        ),
        migrations.AddIndex(
            model_name='casualgame',
            index=models.Index(fields=['day'], name='casual_games_by_day'),
        ),
        migrations.AddConstraint(
            model_name='casualgame',
            constraint=models.CheckConstraint(condition=models.Q(('white', models.F('black')), _negated=True), name='casual_game_has_two_players'),
        ),
    ]
