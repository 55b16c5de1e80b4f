"""Checking a report as a stranger would, with no database."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.utils import translation
from django.utils.translation import trans_real

from games.services.verifying import check_report


@contextmanager
def no_database():
    def refuse(*query):
        raise AssertionError(f"It asked the database: {query[1]}")

    with connection.execute_wrapper(refuse):
        yield


def check(report):
    with no_database():
        return check_report(report.encode() if isinstance(report, str) else report)


@contextmanager
def reworded(frame):
    """French, in a translation that puts every string into this frame."""
    french = trans_real.translation("fr")
    with translation.override("fr"), pytest.MonkeyPatch.context() as patch:
        own = french.gettext
        patch.setattr(french, "gettext", lambda text: frame.format(own(text)), raising=False)
        yield
