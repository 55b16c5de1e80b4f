"""The game record: reading, scoring and writing it. See docs/records.md."""

from .errors import RecordError
from .record import Ending, EndingKind
from .scoresheet import Note, Scoresheet
from .scoring import score_record
from .text import MAX_BYTES
from .writer import write_record

__all__ = [
    "MAX_BYTES",
    "Ending",
    "EndingKind",
    "Note",
    "RecordError",
    "Scoresheet",
    "score_record",
    "write_record",
]
