from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def carry_rows(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    due = apps.get_model("accounts", "RatingDue").objects.using(alias).order_by("id")
    row = apps.get_model("piquet_base", "OutboxRow")
    row.objects.using(alias).bulk_create(row(outbox="ratings", detail=each.game_id) for each in due)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_list_rule_sets_by_function"), ("piquet_base", "0005_outbox")]

    operations = [
        migrations.RunPython(carry_rows, migrations.RunPython.noop),
        migrations.DeleteModel(name="RatingDue"),
    ]
