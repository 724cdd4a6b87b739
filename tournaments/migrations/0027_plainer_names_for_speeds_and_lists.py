from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournaments', '0026_scoring_outside_fide_mode'),
    ]

    operations = [
        migrations.AlterField(
            model_name='tournament',
            name='rated_on',
            field=models.CharField(blank=True, choices=[('own', 'Local rating (not FIDE)'), ('fide', 'FIDE rating'), ('', 'Not rated')], default='own', max_length=4, verbose_name='rating list'),
        ),
        migrations.AlterField(
            model_name='tournament',
            name='speed',
            field=models.CharField(choices=[('standard', 'Standard (long games)'), ('rapid', 'Rapid'), ('blitz', 'Blitz')], default='standard', max_length=10, verbose_name='speed'),
        ),
    ]
