from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def carry_rows(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    wakeups = apps.get_model("tournaments", "Wakeup").objects.using(alias)
    changes = apps.get_model("tournaments", "DivisionChange").objects.using(alias)
    row = apps.get_model("piquet_base", "OutboxRow")
    row.objects.using(alias).bulk_create(
        [
            *(row(outbox="tournaments", subject=each.tournament_id) for each in wakeups),
            *(row(outbox="leagues", subject=each.league_id, detail=each.division_id) for each in changes),
        ]
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_read_formats_from_registry"), ("piquet_base", "0005_outbox")]

    operations = [
        migrations.RunPython(carry_rows, migrations.RunPython.noop),
        migrations.DeleteModel(name="Wakeup"),
        migrations.DeleteModel(name="DivisionChange"),
    ]
