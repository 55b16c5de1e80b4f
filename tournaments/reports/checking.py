"""Checking a report against the events that it carries, with no database."""

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.domain.signatures import ProofError
from games.eventlog.chain import Fault
from games.services.verifying import Verdict
from piquet_site.core.tags import moment
from piquet_site.core.translatable import gettext_noop

from . import sealing
from .drawing import Report
from .figures import find_difference
from .strangers import check_apart

# Anybody can sign a file and send it to the site's page, and replaying games takes time.
_STRANGERS_UNPACKED_BYTES = 2_000_000


def check_report(data: bytes, own_key: str | None = None) -> Verdict:
    """Raise `ProofError` or `Fault` unless the page is as it was signed, and its tables follow from its events.

    With `own_key`, a report signed with any other key must be small, and is checked in a process of its own.
    """
    sealed = sealing.open_report(data)
    if own_key not in (None, sealed.key):
        sealed.unpack(_STRANGERS_UNPACKED_BYTES)
        return check_apart(data)
    evidence = sealed.unpack()
    try:
        report = Report(evidence)
        rebuilt = report.draw()
        difference = find_difference(sealed.page, {}, rebuilt, report.names)
        if difference and evidence.language != settings.LANGUAGE_CODE:  # Its translation may have changed.
            english = report.draw(settings.LANGUAGE_CODE)
            difference = find_difference(sealed.page, evidence.wording, english, report.names)
    except Fault:
        raise
    except Exception as error:
        # Forged events can break the rules' code in any way, and a forged page the parser.
        raise ProofError(gettext_noop("The report's events do not make a tournament.")) from error
    if difference:
        shown, right = difference
        raise ProofError(
            gettext_noop("The report shows “%(shown)s” where its events give “%(right)s”."),
            shown=shown,
            right=right,
        )

    count = len(report.rebuilt.games)
    lines = [
        _("Nothing in it has changed since it was signed, in the name of %(club)s, on %(date)s.")
        % {"club": evidence.club, "date": moment(evidence.made_at)},
        _("Its tables follow from the events that it carries."),
        ngettext(
            "Its %(count)s game replays to its result.", "Its %(count)s games replay to their results.", count
        )
        % {"count": count},
        *(
            _("%(title)s: first is %(names)s.") % {"title": title or report.title, "names": names}
            for title, names in report.leaders
        ),
        _("Names, tags and ratings rest on the club's signature alone."),
    ]
    if not sealing.is_same_page(sealed.page, rebuilt):
        lines.append(
            _("Its wording or layout is not this release's, so only its names and figures were compared.")
        )
    return Verdict(report.title, sealed.key, lines)
