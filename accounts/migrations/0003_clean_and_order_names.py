from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from piquet_site.core.fields import NameColumn, NameKeyColumn
from piquet_site.core.names import clean_name, name_key


def clean_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    players = apps.get_model("accounts", "Player").objects.using(schema_editor.connection.alias)
    rows = list(players.only("name"))
    for row in rows:
        row.name = clean_name(row.name) or row.id
        row.name_key = name_key(row.name)
    players.bulk_update(rows, ["name", "name_key"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_notices_as_messages")]

    operations = [
        migrations.AlterModelOptions(
            "player",
            {"ordering": ["name_key", "id"], "verbose_name": "player", "verbose_name_plural": "players"},
        ),
        migrations.AlterField("club", "name", NameColumn("club's name", default="Piquet", max_length=80)),
        migrations.AlterField("player", "name", NameColumn("name", db_index=True, max_length=80)),
        migrations.AddField("player", "name_key", NameKeyColumn(default=b"")),
        migrations.RunPython(clean_names, migrations.RunPython.noop),
    ]
