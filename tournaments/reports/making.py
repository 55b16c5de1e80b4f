"""A finished report, ready to save."""

from django.conf import settings
from msgspec.structs import replace

from games.services.exports import club_key

from .drawing import Report
from .evidence import Evidence
from .figures import find_wording
from .sealing import seal


def write_report(evidence: Evidence) -> str:
    """The page is drawn from the evidence alone, just as `verify` will draw it again."""
    report = Report(evidence)
    page = report.draw()
    if evidence.language != settings.LANGUAGE_CODE:
        wording = find_wording(page, report.draw(settings.LANGUAGE_CODE), report.names)
        evidence = replace(evidence, wording=wording)
    return seal(page, evidence, club_key())
