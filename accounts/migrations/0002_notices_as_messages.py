from collections import defaultdict

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from accounts.notices.written import find_names


def keep_as_written(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Keep each text, with the players whom it names, so that an erasure can find them after any rename."""
    database = schema_editor.connection.alias
    players, notices, mails = (
        apps.get_model("accounts", name).objects.using(database) for name in ("Player", "Notice", "Mail")
    )
    ids_by_name = defaultdict(list)
    for player_id, name in players.filter(bot="", status__in=["member", "suspended"]).values_list(
        "id", "name"
    ):
        ids_by_name[name].append(player_id)
    rows = list(notices.only("text"))
    for row in rows:
        names = {row.text[start:end] for start, end in find_names(row.text, ids_by_name)}
        row.values = {
            "text": row.text,
            "mentions": {key: name for name in names for key in ids_by_name[name]},
        }
    notices.bulk_update(rows, ["values"], batch_size=200)
    mails.exclude(notice=None).update(subject="", body="")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField("notice", "message", models.CharField(default="written", max_length=60)),
        migrations.AddField("notice", "values", models.JSONField(default=dict)),
        migrations.RunPython(keep_as_written, migrations.RunPython.noop),
        migrations.RemoveField("notice", "text"),
        migrations.RemoveField("mail", "stop_url"),
    ]
