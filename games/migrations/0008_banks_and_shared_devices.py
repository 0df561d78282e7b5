from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0007_sent_forms'),
    ]

    operations = [
        migrations.AddField(
            model_name='match',
            name='banks',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='match',
            name='between_friends',
            field=models.BooleanField(default=False, help_text='Begun by a private link, or the rematch of such.'),
        ),
        migrations.AddField(
            model_name='match',
            name='increment_seconds',
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='match',
            name='same_device',
            field=models.BooleanField(default=False, help_text='One player holds both seats.'),
        ),
        migrations.AlterField(
            model_name='match',
            name='clock_seconds',
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(condition=models.Q(('clock_seconds__lt', 86400), ('status', 'playing')), fields=['id'], name='match_live'),
        ),
    ]
