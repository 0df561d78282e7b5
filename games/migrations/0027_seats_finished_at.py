from django.db import migrations
from django.db.models import OuterRef, Subquery


def copy_from_matches(apps, schema_editor):
    alias = schema_editor.connection.alias
    matches, seats = (apps.get_model("games", name).objects.using(alias) for name in ("Match", "Seat"))
    seats.update(finished_at=Subquery(matches.filter(pk=OuterRef("match")).values("finished_at")))


class Migration(migrations.Migration):
    dependencies = [("games", "0026_large_lists")]

    operations = [migrations.RunPython(copy_from_matches, migrations.RunPython.noop)]
