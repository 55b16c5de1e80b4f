"""Keeping the stored ratings equal to what the results give."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from datetime import datetime
from functools import cache

from django.db import connection
from django.db.models import Model, QuerySet

from piquet_site.core import live
from piquet_site.core.outbox import Outbox
from piquet_site.core.transactions import writing

from .models import Rating, RatingChange
from .plans import CHANGE_COLUMNS, RATING_COLUMNS, Plan, Row, plan_everything, plan_update

#: Changes that the ratings do not show yet. The detail is a game's id, or empty for a merge or the like.
OUTBOX = Outbox("ratings")
_LOCK = "ratings"
_BATCH = 900
_SLICE = 2000
_is_postponed = ContextVar("is_postponed", default=False)


def request_update(game_id: str = "") -> None:
    """Say that a game's result has changed, or with no game that a merge or a starting rating has."""
    if not _is_postponed.get():
        OUTBOX.put(detail=game_id)


@contextmanager
def postponing_updates() -> Iterator[None]:
    """Ask for no update inside this block, for a caller that writes many results and asks once at its end."""
    token = _is_postponed.set(True)
    try:
        yield
    finally:
        _is_postponed.reset(token)


def update_ratings() -> None:
    """Apply every pending update. The sums are done outside the transaction, so that they hold up no move."""
    if not (due := OUTBOX.read()):
        return
    plan = plan_update(set(due.values()))
    stored = _read_stored(plan)
    *earlier, last = _slice(stored[1], plan.changes)
    for each in [*earlier, last]:
        with writing(lock=_LOCK):
            # Whoever has stored anything since `due` was read has also removed some of it.
            if not due.keys() <= (waiting := OUTBOX.read()).keys():
                return
            if each is last:
                _store(replace(plan, changes=last[1]), (stored[0], last[0]), due)
                return
            _sync(RatingChange, CHANGE_COLUMNS, *each)
            # If this process dies, the next starts afresh. The new row also stops any that had begun.
            OUTBOX.clear(due)
            OUTBOX.put()
            due = {min(OUTBOX.read().keys() - waiting.keys()): ""}
        _pause()


def _pause() -> None:
    """Let another writer in."""
    time.sleep(0.03)


def _slice(stored: dict[Row, int], wanted: set[Row]) -> list[tuple[dict[Row, int], set[Row]]]:
    """Cut a difference into rows to delete and rows to add, so few at a time that writing them holds up no move."""
    stale, new = [each for each in stored.items() if each[0] not in wanted], list(wanted - stored.keys())
    starts = range(0, max(len(stale), len(new), 1), _SLICE)
    return [(dict(stale[start : start + _SLICE]), set(new[start : start + _SLICE])) for start in starts]


def rebuild_ratings(check: bool) -> Iterator[str]:
    """List what differs from a fresh replay, apart from pending updates. Mend it unless `check`."""
    with writing(lock=_LOCK):
        settled = None
        # On PostgreSQL a result can arrive between the two plans.
        while settled != (due := OUTBOX.read()):
            settled, wanted = due, plan_everything()
            pending = plan_update(set(due.values())) if due else Plan(is_whole=False)
        stored = _read_stored(wanted)
        differences = [] if pending.is_whole else _compare(wanted, stored, pending)
        if not check:
            _store(wanted, stored, due)
    yield from differences


#: The primary keys of stored rows, for ratings and for their changes.
_Stored = tuple[dict[Row, int], dict[Row, int]]


def _read_stored(plan: Plan) -> _Stored:
    """The rows that the plan replaces."""
    if plan.is_whole:
        return _rows(Rating.objects.all(), RATING_COLUMNS), _rows(RatingChange.objects.all(), CHANGE_COLUMNS)
    keys = {row[:2] for row in plan.ratings}
    ratings = _rows(Rating.objects.filter(player_id__in={player for _, player in keys}), RATING_COLUMNS)
    return {row: pk for row, pk in ratings.items() if row[:2] in keys}, {}


def _rows(table: QuerySet[Model], columns: Sequence[str]) -> dict[Row, int]:
    return {row[1:]: row[0] for row in table.order_by().values_list("pk", *columns)}


def _compare(wanted: Plan, stored: _Stored, pending: Plan) -> list[str]:
    replaced = {row[:2] for row in pending.ratings}
    ratings = {row for row in stored[0] if row[:2] not in replaced} | pending.ratings
    changes = stored[1].keys() | pending.changes
    return sorted(
        {f"the {row[0]} rating of player {row[1]} differs" for row in ratings ^ wanted.ratings}
        | {f"the {row[0]} rating history of player {row[1]} differs" for row in changes ^ wanted.changes}
    )


def _store(plan: Plan, stored: _Stored, due: dict[int, str]) -> None:
    _sync(Rating, RATING_COLUMNS, stored[0], plan.ratings)
    _sync(RatingChange, CHANGE_COLUMNS, stored[1], plan.changes)
    OUTBOX.clear(due)
    live.announce(*{f"game:{game_id}" for game_id in due.values() if game_id})


def _sync(model: type[Model], columns: Sequence[str], stored: dict[Row, int], wanted: set[Row]) -> None:
    stale = [pk for row, pk in stored.items() if row not in wanted]
    for start in range(0, len(stale), _BATCH):
        model._base_manager.filter(pk__in=stale[start : start + _BATCH]).delete()
    # In plain SQL, since making a model of each of a rebuild's rows would take most of its time.
    quote, adapt = connection.ops.quote_name, cache(connection.ops.adapt_datetimefield_value)
    names, marks = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    new = [[adapt(v) if isinstance(v, datetime) else v for v in row] for row in wanted - stored.keys()]
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({marks})", new)
