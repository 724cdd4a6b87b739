from typing import Any

from django.db import migrations

from players.rules.names import sort_key

# sort_name is written again, since a restore may have filled it in its administrator's language.
UPDATE = "UPDATE players_player SET sort_name = %s, sort_name_es = %s, sort_name_lv = %s, sort_name_sv = %s WHERE id = %s"


def fill_in(apps: Any, editor: Any) -> None:
    rows = []
    for pk, name in apps.get_model("players.Player").objects.using(editor.connection.alias).values_list("pk", "name"):
        plain, *own = (sort_key(name, language)[:200].encode() for language in ("en-gb", "es", "lv", "sv"))
        rows.append((plain, *(None if key == plain else key for key in own), pk))
    with editor.connection.cursor() as cursor:
        cursor.executemany(UPDATE, rows)


class Migration(migrations.Migration):
    dependencies = [("players", "0006_alphabets")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
