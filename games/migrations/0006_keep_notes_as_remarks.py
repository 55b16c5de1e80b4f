import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def move_notes(apps: Apps, schema_editor: object) -> None:
    remarks = apps.get_model("accounts", "Remark").objects
    for offer in apps.get_model("games", "Challenge").objects.exclude(note=""):
        offer.remark = remarks.create(
            place=f"challenge:{offer.id}",
            author_id=offer.challenger_id,
            typed=offer.note,
            at=offer.created_at,
        )
        offer.save(update_fields=["remark"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_remarks_and_silences"), ("games", "0005_costs_of_play")]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="remark",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="accounts.remark",
            ),
        ),
        migrations.RunPython(move_notes, migrations.RunPython.noop),
    ]
