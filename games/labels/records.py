"""What is wrong with a typed record."""

from django.utils.translation import gettext as _

from games.records import RecordError

from .cards import sign_card


def describe_fault(error: RecordError) -> str:
    return _("Line %(line)s: %(fault)s") % {"line": error.line, "fault": explain_fault(error)}


def explain_fault(error: RecordError) -> str:
    """Say what is wrong, writing its cards with the reader's own letters."""
    signs = {key: sign_card(str(error.params[key])) for key in ("card", "lead") if key in error.params}
    return _(error.template) % {**error.params, **signs}
