"""Triggers by which the database itself refuses to change the log, and notes where each stream ends.

They are installed after every `migrate` rather than by a migration, because SQLite silently drops a table's
triggers whenever a migration rebuilds it.
"""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from .models import Head, StoredEvent

_TABLE, _HEADS = StoredEvent._meta.db_table, Head._meta.db_table
_REFUSAL = "The event log is append-only."

# A head that the log no longer holds stays as it is, so that later events cannot cover up the loss.
_MOVE_HEAD = f"""
    INSERT INTO {_HEADS} (stream, sequence, hash) VALUES (NEW.stream, NEW.sequence, NEW.hash)
    ON CONFLICT (stream) DO UPDATE SET sequence = excluded.sequence, hash = excluded.hash
    WHERE excluded.sequence > {_HEADS}.sequence AND {_HEADS}.hash = (
        SELECT hash FROM {_TABLE} WHERE stream = {_HEADS}.stream AND sequence = {_HEADS}.sequence)"""

_REFUSE_CHANGES = {
    # REPLACE fires the delete trigger only with recursive_triggers, which another program may not set.
    "sqlite": [
        f"""CREATE TRIGGER IF NOT EXISTS {_TABLE}_no_{name} BEFORE {occasion}
            BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"""
        for name, occasion in {
            "update": f"UPDATE ON {_TABLE}",
            "delete": f"DELETE ON {_TABLE}",
            "replace": f"""INSERT ON {_TABLE} WHEN EXISTS (
                SELECT 1 FROM {_TABLE} WHERE id = NEW.id
                UNION ALL SELECT 1 FROM {_TABLE} WHERE stream = NEW.stream AND sequence = NEW.sequence
                UNION ALL SELECT 1 FROM {_TABLE} WHERE NEW.request_key != '' AND NOT (request_key = '')
                    AND stream = NEW.stream AND actor = NEW.actor AND request_key = NEW.request_key)""",
        }.items()
    ],
    "postgresql": [
        f"""CREATE OR REPLACE FUNCTION {_TABLE}_refuse() RETURNS trigger LANGUAGE plpgsql AS
            $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{_REFUSAL}'; END $$""",
        f"""CREATE OR REPLACE TRIGGER {_TABLE}_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {_TABLE}
            FOR EACH STATEMENT EXECUTE FUNCTION {_TABLE}_refuse()""",
    ],
}
_KEEP_HEADS = {
    "sqlite": [
        f"CREATE TRIGGER IF NOT EXISTS {_HEADS}_moves AFTER INSERT ON {_TABLE} BEGIN {_MOVE_HEAD}; END"
    ],
    "postgresql": [
        f"""CREATE OR REPLACE FUNCTION {_HEADS}_move() RETURNS trigger LANGUAGE plpgsql AS
            $$ BEGIN {_MOVE_HEAD}; RETURN NULL; END $$""",
        f"""CREATE OR REPLACE TRIGGER {_HEADS}_moves AFTER INSERT ON {_TABLE}
            FOR EACH ROW EXECUTE FUNCTION {_HEADS}_move()""",
    ],
}
_REMOVE = {
    "sqlite": [
        *(f"DROP TRIGGER IF EXISTS {_TABLE}_no_{name}" for name in ("update", "delete", "replace")),
        f"DROP TRIGGER IF EXISTS {_HEADS}_moves",
    ],
    "postgresql": [
        f"DROP TRIGGER IF EXISTS {name} ON {_TABLE}" for name in (f"{_TABLE}_append_only", f"{_HEADS}_moves")
    ],
}


def install(using: str = DEFAULT_DB_ALIAS, **signal_arguments: Any) -> None:
    tables = connections[using].introspection.table_names()
    if _TABLE in tables:
        _run(_REFUSE_CHANGES, using)
    if _HEADS in tables:
        _run(_KEEP_HEADS, using)


def is_installed() -> bool:
    connection = connections[DEFAULT_DB_ALIAS]
    query = {
        "sqlite": "SELECT count(*) FROM sqlite_master WHERE type = 'trigger' AND tbl_name = %s",
        "postgresql": "SELECT count(*) FROM pg_trigger WHERE tgrelid = %s::regclass AND tgenabled != 'D'",
    }
    with connection.cursor() as cursor:
        cursor.execute(query[connection.vendor], [_TABLE])
        return bool(cursor.fetchone()[0] >= len(_REMOVE[connection.vendor]))


def remove(using: str = DEFAULT_DB_ALIAS) -> None:
    """Drop the triggers. This is only for emptying or filling a whole database."""
    _run(_REMOVE, using)


def _run(statements: dict[str, list[str]], using: str) -> None:
    with connections[using].cursor() as cursor:
        for statement in statements[connections[using].vendor]:
            cursor.execute(statement)
