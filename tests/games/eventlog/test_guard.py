import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, models, transaction

from games.models import StoredEvent
from tests.support.games import new_game

ANY_DATABASE = [
    "UPDATE event_log SET actor = ''",
    "DELETE FROM event_log WHERE sequence = 2",
    "DELETE FROM event_log",
]
COLUMNS = "stream, sequence, type, version, payload, actor, at, request_key, hash"
ONE_DATABASE = {
    "sqlite": [
        "REPLACE INTO event_log SELECT * FROM event_log",
        f"REPLACE INTO event_log ({COLUMNS}) SELECT {COLUMNS} FROM event_log",
    ],
    "postgresql": ["TRUNCATE event_log"],
}


def assert_refused(statement):
    before = list(StoredEvent.objects.order_by("id").values())
    with (
        pytest.raises(IntegrityError, match="append-only"),
        transaction.atomic(),
        connection.cursor() as cursor,
    ):
        cursor.execute(statement)
    assert list(StoredEvent.objects.order_by("id").values()) == before


@pytest.mark.parametrize("statement", ANY_DATABASE + ONE_DATABASE[connection.vendor])
def test_the_database_refuses_to_change_the_log(ann, bill, statement):
    new_game(ann, bill)

    assert_refused(statement)


@pytest.mark.django_db(transaction=True)
def test_it_still_does_after_a_migration_has_rebuilt_the_table(ann, bill):
    new_game(ann, bill)
    old, wider = StoredEvent._meta.get_field("type"), models.CharField(max_length=61)
    wider.set_attributes_from_name("type")
    with connection.schema_editor() as editor:
        editor.alter_field(StoredEvent, old, wider)
        editor.alter_field(StoredEvent, wider, old)

    call_command("migrate", verbosity=0)

    assert_refused(ANY_DATABASE[0])
