"""Tables that are a pure function of a stream's state. One piece of code writes, rebuilds and checks them all."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NoReturn, TypeVar

from django.db import models, transaction

S = TypeVar("S")
#: Rows by primary key, each with a value for every other column, under its attribute name (`player_id`).
Rows = Mapping[Any, Mapping[str, Any]]


class Projected(models.Model):
    """A model that only its `Projection` writes."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(f"{type(self).__name__} is a projection: append an event instead.")

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(f"{type(self).__name__} is a projection: append an event instead.")


@dataclass(frozen=True)
class Projection(Generic[S]):
    model: type[models.Model]
    #: The column that holds the stream's id.
    owner: str
    rows: Callable[[S], Rows]

    @property
    def columns(self) -> list[str]:
        return [field.attname for field in self.model._meta.concrete_fields if not field.primary_key]

    def stored(self, stream_id: str) -> Rows:
        found = self.model._base_manager.filter(**{self.owner: stream_id}).values("pk", *self.columns)
        return {row.pop("pk"): row for row in found}

    def sync(self, old: Rows, new: Rows) -> None:
        """Write the difference, in a number of queries that does not grow with it."""
        table = self.model._base_manager
        if gone := old.keys() - new.keys():
            table.filter(pk__in=gone).delete()
        changed = {key: row for key, row in new.items() if old.get(key) != row}
        if len(changed) == 1:
            [(key, row)] = changed.items()
            self._write_one(key, old.get(key), row)
        elif changed:
            rows = [self.model(pk=key, **row) for key, row in changed.items()]
            table.bulk_create(rows, update_conflicts=True, unique_fields=["pk"], update_fields=self.columns)

    def _write_one(self, key: Any, old: Mapping[str, Any] | None, new: Mapping[str, Any]) -> None:
        """Write a single row, as every move does, in a quarter of the time that the ORM would take."""
        meta, database = self.model._meta, transaction.get_connection()
        quote = database.ops.quote_name
        values = {
            quote(str(field.column)): field.get_db_prep_save(
                key if field.primary_key else new[field.attname], database
            )
            for field in meta.concrete_fields
            if field.primary_key or old is None or old[field.attname] != new[field.attname]
        }
        table, pk = quote(meta.db_table), quote(str(meta.pk.column))
        values[pk] = values.pop(pk)  # Last.
        *columns, _pk = values
        if old is None:
            again = ", ".join(f"{column} = excluded.{column}" for column in columns)
            sql = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join(['%s'] * len(values))})"
            sql += f" ON CONFLICT ({pk}) DO UPDATE SET {again}"
        else:
            sql = f"UPDATE {table} SET {', '.join(f'{column} = %s' for column in columns)} WHERE {pk} = %s"
        with transaction.mark_for_rollback_on_error(), database.cursor() as cursor:
            cursor.execute(sql, list(values.values()))

    def differences(self, old: Rows, new: Rows) -> Iterator[str]:
        name = self.model._meta.verbose_name
        for key in old.keys() | new.keys():
            if key not in old or key not in new:
                yield f"{name} {key} is {'missing' if key in new else 'not in the log'}"
            elif wrong := [column for column in self.columns if old[key][column] != new[key][column]]:
                yield f"{name} {key} differs in {', '.join(wrong)}"
