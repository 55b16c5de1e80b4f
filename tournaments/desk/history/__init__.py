"""A tournament's own events, in plain sentences."""

from . import festivals, formats, matches, sentences  # noqa: F401  Each registers its sentences with `describe_event`.
