"""Work that a write leaves for later, stored in the write's own transaction so that it cannot be lost."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import connection
from django.db.models import QuerySet

from .models import OutboxRow

# SQLite limits the parameters of a statement, and rows pile up without limit while no worker runs.
_BATCH = 900
# The move that closes a game runs this up to three times, and the ORM would take five times as long.
_INSERT = "INSERT INTO piquet_base_outboxrow (outbox, subject, detail) VALUES (%s, %s, %s)"


@dataclass(frozen=True)
class Outbox:
    """The rows that wait for one kind of work. Each names a `subject` to work on, and may give a `detail`."""

    name: str

    def put(self, subject: str = "", detail: str = "") -> None:
        with connection.cursor() as cursor:
            cursor.execute(_INSERT, [self.name, subject, detail])

    def subjects(self) -> QuerySet[OutboxRow, str]:
        """List the subjects that have work waiting, for a sweep."""
        return OutboxRow.objects.filter(outbox=self.name).values_list("subject", flat=True)

    def read(self, subject: str = "") -> dict[int, str]:
        """Return a subject's details by row id. Read before working: a later row may be for a later change."""
        return dict(OutboxRow.objects.filter(outbox=self.name, subject=subject).values_list("id", "detail"))

    def read_oldest(self) -> dict[int, tuple[str, str]]:
        """Return a batch of rows by id, each as its subject and detail, for work that is cheaper done together."""
        rows = (
            OutboxRow.objects.filter(outbox=self.name).order_by("id").values_list("id", "subject", "detail")
        )
        return {row_id: (subject, detail) for row_id, subject, detail in rows[:_BATCH]}

    def clear(self, row_ids: Collection[int]) -> None:
        ids = list(row_ids)
        for start in range(0, len(ids), _BATCH):
            OutboxRow.objects.filter(id__in=ids[start : start + _BATCH]).delete()
