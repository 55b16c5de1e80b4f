"""A finished report, ready to save."""

from games.services.exports import club_key

from .drawing import Report
from .evidence import Evidence
from .sealing import seal


def write_report(evidence: Evidence) -> str:
    """The page is drawn from the evidence alone, just as `verify` will draw it again."""
    return seal(Report(evidence).draw(), evidence, club_key())
