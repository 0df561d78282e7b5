from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0004_mail_outcomes'),
    ]

    operations = [
        migrations.AddField(
            model_name='action',
            name='actor',
            field=models.CharField(choices=[('player', 'Player'), ('computer', 'Computer'), ('clock', 'Clock'), ('server', 'Server')], default='player', max_length=8),
        ),
        migrations.AddField(
            model_name='chatline',
            name='key',
            field=models.CharField(blank=True, help_text='Chosen by the sender, so that a retry adds no line.', max_length=64),
        ),
        migrations.AddField(
            model_name='match',
            name='remarks',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='seat',
            name='notes_version',
            field=models.PositiveIntegerField(default=0),
        ),
    ]
