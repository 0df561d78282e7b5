from django.db import migrations

from accounts.lookalikes import lookalike_key


def fill_in(apps, schema_editor):
    with schema_editor.connection.cursor() as cursor:
        cursor.execute("SELECT username, id FROM accounts_user")
        keys = [(lookalike_key(name)[:300], pk) for name, pk in cursor.fetchall()]
        cursor.executemany("UPDATE accounts_user SET lookalike_key = %s WHERE id = %s", keys)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_children_and_sanctions")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
