"""Writes the log's text as JSON, so that the next migration can change the columns' type."""

import json
import re
from typing import Any

from django.db import migrations

LABEL = "(name|title|sex|federation|club|FIDE ID|year of birth|rating|K)"


def message(template: str, **values: Any) -> dict[str, Any]:
    return {"template": template, "plural": "", "values": values}


def corrected_details(text: str) -> Any:
    """Anonymising looks for a player's earlier names in these values. They read as the text did."""
    start, *parts = re.split(f"(?:^|; ){LABEL} ", text)
    if start or not parts:
        return text
    pairs = zip(parts[::2], parts[1::2])
    return [message("%(field)s %(value)s", field=message(label), value=value) for label, value in pairs]


def write_as_json(apps: Any, editor: Any) -> None:
    lines = apps.get_model("tournaments", "LogLine").objects.using(editor.connection.alias)
    rows = []
    for pk, action, *texts in lines.values_list("pk", "action", "before", "after"):
        values = map(corrected_details, texts) if action == "Corrected a player's details" else texts
        rows.append((*map(json.dumps, values), pk))
    with editor.connection.cursor() as cursor:
        cursor.executemany('UPDATE tournaments_logline SET "before" = %s, "after" = %s WHERE id = %s', rows)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_digests_of_json")]
    operations = [migrations.RunPython(write_as_json)]
