"""Copying a whole database, between SQLite files and whatever the club runs on."""

import sqlite3
import time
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

from accounts.models import Player
from games.eventlog import guard
from games.models import StoredEvent
from piquet_site.core.errors import Refusal

_BATCH = 2000


def live_files() -> list[Path]:
    """On SQLite: the club's database and its journals, which may not all exist."""
    return [Path(f"{connection.settings_dict['NAME']}{end}") for end in ("", "-wal", "-shm", "-journal")]


def has_data() -> bool:
    """Whether there is a player or an event. It creates and migrates nothing."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    tables = connection.introspection.table_names()
    return any(model._meta.db_table in tables and model.objects.exists() for model in (Player, StoredEvent))


def snapshot(path: Path) -> None:
    """Write the club as it stands at one instant to a new SQLite file, while play goes on."""
    # Each way reads by a connection of its own, which sees only what is committed.
    if connection.vendor == "sqlite":  # This works whatever migrations are pending.
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as source:
            source.execute("VACUUM INTO ?", [str(path)])
        return
    with _registered(_unpooled()) as club, use_as_default_database(path):
        upgrade()
        with transaction.atomic(club), transaction.atomic():
            with connections[club].cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _replace_rows(source=club, target=DEFAULT_DB_ALIAS)


def load(path: Path) -> None:
    """Make the club's database hold exactly what an upgraded SQLite file does, in one transaction."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as source, connection.wrap_database_errors:
            source.backup(connection.connection)
        return
    with _registered(_sqlite_file(path, "backup")) as source, transaction.atomic():
        _replace_rows(source=source, target=DEFAULT_DB_ALIAS)


def require_sole_use() -> None:
    """Refuse while other processes are connected to PostgreSQL. On a server they do not lock the home."""
    if connection.vendor != "postgresql":
        return
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
    with _registered(_unpooled()) as alias, connections[alias].cursor() as cursor:
        for _ in range(20):  # Our own connections take a moment to go.
            cursor.execute(
                """SELECT count(*) FROM pg_stat_activity
                   WHERE datname = current_database() AND pid != pg_backend_pid() AND usesysid IS NOT NULL"""
            )
            if not (others := cursor.fetchone()[0]):
                return
            time.sleep(0.1)
    raise Refusal(
        "already-running",
        f"The database is in use (connections: {others}). Stop the web processes, workers and beat first.",
    )


@contextmanager
def use_as_default_database(path: Path) -> Iterator[None]:
    """Use a SQLite file as this thread's default database, so that any check or migration can run on it."""
    live = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = file = _sqlite_file(path, DEFAULT_DB_ALIAS)
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = live
        file.close()


def upgrade() -> None:
    """Within `use_as_default_database`: migrate the file to this release, as any database is."""
    loader = MigrationLoader(connection)
    ours = {app for app, _ in loader.disk_migrations}
    replaced = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    if any(
        key[0] in ours for key in loader.applied_migrations.keys() - loader.disk_migrations.keys() - replaced
    ):
        raise Refusal("newer-backup", "This backup was made by a later release of Piquet. Upgrade first.")
    call_command("migrate", interactive=False, verbosity=0)


def _sqlite_file(path: Path, alias: str) -> BaseDatabaseWrapper:
    # A working copy need not wait for the disk.
    options = {"init_command": "PRAGMA synchronous=OFF; PRAGMA secure_delete=ON"}
    described = {
        DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path), "OPTIONS": options}
    }
    return DatabaseWrapper(connections.configure_settings(described)[DEFAULT_DB_ALIAS], alias)


def _unpooled() -> BaseDatabaseWrapper:
    database = connection.copy("unpooled")
    database.settings_dict["OPTIONS"].pop("pool", None)
    return database


@contextmanager
def _registered(database: BaseDatabaseWrapper) -> Iterator[str]:
    """Let this thread use a connection by its alias."""
    connections[database.alias] = database
    try:
        yield database.alias
    finally:
        database.close()
        del connections[database.alias]


def _replace_rows(*, source: str, target: str) -> None:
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
