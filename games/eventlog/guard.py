"""Triggers by which the database itself refuses to change the log.

They are installed after every `migrate` rather than by a migration, because SQLite silently drops a table's
triggers whenever a migration rebuilds it.
"""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from .models import StoredEvent

_TABLE = StoredEvent._meta.db_table
_REFUSAL = "The event log is append-only."

_INSTALL = {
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
_REMOVE = {
    "sqlite": [f"DROP TRIGGER IF EXISTS {_TABLE}_no_{name}" for name in ("update", "delete", "replace")],
    "postgresql": [f"DROP TRIGGER IF EXISTS {_TABLE}_append_only ON {_TABLE}"],
}


def install(using: str = DEFAULT_DB_ALIAS, **signal_arguments: Any) -> None:
    if _TABLE in connections[using].introspection.table_names():
        _run(_INSTALL, using)


def remove(using: str = DEFAULT_DB_ALIAS) -> None:
    """Only for emptying a whole database."""
    _run(_REMOVE, using)


def _run(statements: dict[str, list[str]], using: str) -> None:
    with connections[using].cursor() as cursor:
        for statement in statements[connections[using].vendor]:
            cursor.execute(statement)
