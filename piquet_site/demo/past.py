"""The sample club's past is made by the real services, which date everything by the clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from unittest import mock

from django.utils import timezone


@contextmanager
def back_at(moment: datetime) -> Iterator[None]:
    """Stop the whole process's clock at that moment. Safe only because the server has not yet started."""
    with mock.patch.object(timezone, "now", return_value=moment):
        yield
