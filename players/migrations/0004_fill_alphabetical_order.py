from typing import Any

from django.db import migrations

from players.rules.names import sort_key


def fill_in(apps: Any, editor: Any) -> None:
    names = apps.get_model("players.Player").objects.using(editor.connection.alias).values_list("pk", "name")
    rows = [(sort_key(name)[:200].encode(), pk) for pk, name in names]
    with editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE players_player SET sort_name = %s WHERE id = %s", rows)


class Migration(migrations.Migration):
    dependencies = [("players", "0003_alphabetical_order")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
