from django.db import migrations


def as_goals(apps, schema_editor):
    for seat in apps.get_model("games", "Seat").objects.filter(plan__has_key="via").only("plan").iterator():
        *via, to = seat.plan["via"]
        seat.plan = {**seat.plan, "via": via, "to": to}
        seat.save(update_fields=["plan"])


class Migration(migrations.Migration):
    dependencies = [("games", "0028_orders_and_nudges")]
    operations = [migrations.RunPython(as_goals)]
