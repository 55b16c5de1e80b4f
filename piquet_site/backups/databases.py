"""Copying a whole database, between SQLite files and whatever the club runs on."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from games.eventlog import guard
from piquet_base.errors import Refusal

_BATCH = 2000


def snapshot(path: Path) -> None:
    """Write the club as it stands at one instant to a new SQLite file, while play goes on."""
    # Each way reads by a connection of its own, which sees only what is committed.
    if connection.vendor == "sqlite":  # This works whatever migrations are pending.
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as source:
            source.execute("VACUUM INTO ?", [str(path)])
        return
    reader = connection.copy("snapshot")
    reader.settings_dict["OPTIONS"].pop("pool", None)
    with opened(path) as copy, _known(reader) as club, transaction.atomic(club), transaction.atomic(copy):
        with reader.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        replace_rows(source=club, target=copy)


@contextmanager
def _known(database: BaseDatabaseWrapper) -> Iterator[str]:
    """Let this thread use a connection by its alias."""
    connections[database.alias] = database
    try:
        yield database.alias
    finally:
        database.close()
        del connections[database.alias]


@contextmanager
def opened(path: Path) -> Iterator[str]:
    """An alias for a SQLite file, migrated to this release. So an old backup is upgraded as any database is."""
    described = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}}
    file = DatabaseWrapper(connections.configure_settings(described)[DEFAULT_DB_ALIAS], "backup")
    with _known(file) as alias:
        loader = MigrationLoader(connections[alias])
        ours = {app for app, _ in loader.disk_migrations}
        replaced = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
        if any(
            key[0] in ours
            for key in loader.applied_migrations.keys() - loader.disk_migrations.keys() - replaced
        ):
            raise Refusal("newer-backup", "This backup was made by a later release of Piquet. Upgrade first.")
        call_command("migrate", database=alias, interactive=False, verbosity=0)
        yield alias


def replace_rows(*, source: str, target: str) -> None:
    """Make one database hold exactly what another does. Call it inside a transaction on the target."""
    database = connections[target]
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    guard.remove(target)
    database.ops.execute_sql_flush(
        database.ops.sql_flush(no_style(), [model._meta.db_table for model in models])
    )
    for model in models:
        _copy_table(model, source, target)
    database.check_constraints()
    with database.cursor() as cursor:
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    guard.install(target)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    # Plain SQL, because saving a model would stamp its auto_now fields afresh.
    database, fields = connections[target], model._meta.local_concrete_fields
    columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    table = database.ops.quote_name(model._meta.db_table)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    rows = (
        model._base_manager.using(source)
        .order_by()
        .values_list(*(f.attname for f in fields))
        .iterator(_BATCH)
    )
    with database.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            values = [
                [f.get_db_prep_save(v, database) for f, v in zip(fields, row, strict=True)] for row in batch
            ]
            cursor.executemany(insert, values)
