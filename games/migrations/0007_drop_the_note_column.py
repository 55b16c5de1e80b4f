from django.db import migrations


class Migration(migrations.Migration):
    # Apart from the last, since PostgreSQL may refuse to alter a table whose rows the transaction has changed.
    dependencies = [("games", "0006_keep_notes_as_remarks")]

    operations = [migrations.RemoveField(model_name="challenge", name="note")]
