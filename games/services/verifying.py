"""Checking an audit file or a report, and describing what it shows. The command and the page share this."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import labels
from games.domain.audit_file import Findings, check_file, read_file
from games.domain.outcome import Outcome
from games.domain.signatures import ProofError, Receipt, read_receipts
from games.eventlog.chain import Fault
from piquet_site.core.errors import Refusal, translate


class Unproven(Refusal):
    """The file or the receipt fails its check."""


@dataclass(frozen=True)
class Verdict:
    """What a sound file shows."""

    title: str
    key: str
    lines: Sequence[str]


#: By the type of file. Reports belong to a higher app, which adds `check(data, own_key)` when it is ready.
checkers: dict[str, Callable[[bytes, str | None], Verdict]] = {}


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise Unproven("fault", f"{fault}.", sequence=fault.sequence) from fault
    except ProofError as error:
        raise Unproven("unproven", translate(error)) from error


def parse_receipts(text: str) -> list[Receipt]:
    with _as_refusal():
        return read_receipts(text)


def check_export(data: bytes, receipts: Sequence[Receipt] = ()) -> Findings:
    with _as_refusal():
        return check_file(read_file(data), receipts)


def is_report(data: bytes) -> bool:
    return data[:200].decode(json.detect_encoding(data), errors="ignore").lstrip().startswith("<")


def check_report(data: bytes, receipts: Sequence[Receipt] = (), own_key: str | None = None) -> Verdict:
    if receipts:
        raise Refusal(
            "invalid", _("A receipt is checked against its game's audit file, not against a report.")
        )
    with _as_refusal():
        return checkers["report"](data, own_key)


def describe_findings(findings: Findings) -> list[str]:
    """Describe what a sound file shows, beginning with any result that has changed since its receipt."""
    return [*describe_changes(findings), *describe_proof(findings)]


def describe_proof(findings: Findings) -> list[str]:
    game, names = findings.game, findings.file.players
    lines = [
        _("All %(count)s events are chained, unbroken, to the signed hash.")
        % {"count": len(findings.file.events)}
    ]
    if game.setup.paper:
        lines.append(_("The game was played with real cards, so its result rests on those who gave it."))
    else:
        if game.setup.pack:
            lines.append(_("This was practice against the computer, with cards that were chosen beforehand."))
        else:
            lines.append(_("Every cut and pack comes from a seed that was committed to beforehand."))
        lines.append(_("Every move was legal, and the result follows from the play and any rulings."))
        if game.setup.board_set:
            lines.append(
                _("Every table of the round had these boards, so no player's randomness went into them.")
            )
        lines += [
            _("%(name)s added no randomness of their own to the shuffle.") % {"name": names[seat]}
            for seat in findings.filled_in
            if not game.setup.pack
            if not game.setup.board_set
        ]
    if count := len(game.disputes.rulings):
        lines.append(
            ngettext("There was %(count)s ruling.", "There were %(count)s rulings.", count) % {"count": count}
        )
    lines += [
        _("The history up to event %(number)s is the one for which the receipt was given.")
        % {"number": receipt.sequence}
        for receipt in findings.receipts
    ]
    return [describe_state(findings.outcome, names), *lines]


def describe_changes(findings: Findings) -> list[str]:
    """Describe each receipt whose result has changed since: the result then, the cause, and the result now."""
    names = findings.file.players
    sentences = {
        "ruling": _("The receipt was given for this result: %(then)s A ruling has changed it since: %(now)s"),
        "correction": _(
            "The receipt was given for this result: %(then)s An organiser has corrected it since: %(now)s"
        ),
    }
    now = describe_state(findings.outcome, names)
    return [
        sentences[receipt.changed_by] % {"then": labels.describe_outcome(receipt.outcome, names), "now": now}
        for receipt in findings.receipts
        if receipt.changed_by
    ]


def describe_state(outcome: Outcome | None, names: labels.Names) -> str:
    if outcome is None:
        return _("The game is reopened, and has no result yet.")
    return labels.describe_outcome(outcome, names)
