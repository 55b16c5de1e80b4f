"""A tournament's own events, in plain sentences."""

from . import formats  # noqa: F401  It adds its sentences to those of `sentences`.
