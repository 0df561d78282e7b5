from django.db import migrations
from django.db.models import Exists, OuterRef, Q


def name_the_actors(apps, schema_editor):
    """An old row says only whether it was automatic. The rest follows from its type and its turn."""
    actions = apps.get_model("games", "Action").objects.using(schema_editor.connection.alias)
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    computers = seats.filter(match=OuterRef("match"), side=OuterRef("side")).exclude(computer="")
    actions.filter(Exists(computers), automatic=False).update(actor="computer")
    actions.filter(automatic=True).update(actor="server")
    begun = Exists(actions.filter(match=OuterRef("match"), turn=OuterRef("turn"), automatic=False))
    by_the_clock = Q(data__type="timeout") | Q(data__type="retreat") | Q(begun, data__type="end_turn")
    actions.filter(by_the_clock, automatic=True).update(actor="clock")


class Migration(migrations.Migration):
    dependencies = [("games", "0005_actors_remarks_and_versions")]
    operations = [migrations.RunPython(name_the_actors, migrations.RunPython.noop)]
