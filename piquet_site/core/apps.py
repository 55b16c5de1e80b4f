import sqlite3
from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from .dates import localise_day_suffix


class CoreConfig(AppConfig):
    name = "piquet_site.core"
    #: Its tables and migrations are stored under this label.
    label = "piquet_base"

    def ready(self) -> None:
        connection_created.connect(_use_sqlites_own_limit)
        localise_day_suffix()


def _use_sqlites_own_limit(connection: Any, **kwargs: Any) -> None:
    """Django assumes 999 variables a statement, and so cuts a bulk insert into many queries."""
    if connection.vendor == "sqlite":
        connection.features.max_query_params = connection.connection.getlimit(
            sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER
        )
