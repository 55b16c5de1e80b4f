"""What a player can check without trusting the club: receipts, audit files and reports."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.signin.access import visitor
from games.domain.audit_file import Findings, write_file
from games.domain.signatures import public_key
from games.services import exports, verifying
from games.services.exports import club_key
from games.services.replay_access import load_exportable, load_whole
from piquet_site.core.downloads import send_file
from piquet_site.core.errors import NotFound, Refusal


class VerifyForm(forms.Form):
    file = forms.FileField(
        label=_("Audit file or report"),
        required=False,
        help_text=_(
            "A finished game's audit file is on its replay. With a receipt alone, the club's present copy is checked."
        ),
    )
    receipt = forms.CharField(
        label=_("Receipt"),
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 4, "spellcheck": "false"}),
        help_text=_("Paste the receipt that you were given when the game ended, or the whole mail."),
    )

    def clean(self) -> dict[str, Any]:
        if not (self.errors or self.cleaned_data["file"] or self.cleaned_data["receipt"]):
            raise forms.ValidationError(_("Choose a file, or paste a receipt."))
        return self.cleaned_data


def verify(request: HttpRequest) -> HttpResponse:
    form = VerifyForm(request.POST, request.FILES) if request.method == "POST" else VerifyForm()
    context: dict[str, Any] = {"form": form, "club_key": public_key(club_key())}
    if form.is_valid():
        try:
            context |= _check(request, form, context["club_key"])
        except verifying.Unproven as unproven:
            context |= _describe_failure(unproven)
        except NotFound:
            context["problem"] = _("The club has no record of the game that this receipt is for.")
        except Refusal as refusal:
            form.add_error("receipt", refusal.message)
    return render(request, "games/proofs/verify.html", context)


def _describe_failure(unproven: verifying.Unproven) -> dict[str, str]:
    """A fault in the log is worded only in English, as `verify` prints it, so say where it is."""
    if "sequence" not in unproven.extra:
        return {"problem": unproven.message}
    return {
        "problem": _("The check fails at event %(sequence)s.") % unproven.extra,
        "fault": unproven.message,
    }


def _check(request: HttpRequest, form: VerifyForm, own_key: str) -> dict[str, Any]:
    upload, text = form.cleaned_data["file"], form.cleaned_data["receipt"]
    receipts = verifying.parse_receipts(text) if text else []
    if upload:
        data = upload.read()
    else:
        data = write_file(
            exports.export_audit(load_exportable(receipts[0].game_id, visitor(request)))
        ).encode()
    if verifying.is_report(data):
        return {"verdict": verifying.check_report(data, receipts, own_key)}
    findings = verifying.check_export(data, receipts)
    file = findings.file
    return {
        "verdict": verifying.Verdict(" – ".join(file.players), file.key, verifying.describe_proof(findings)),
        "changes": [*verifying.describe_changes(findings), *_compare_with_club(request, findings)],
    }


def _compare_with_club(request: HttpRequest, findings: Findings) -> list[str]:
    """Say so if the club's copy now has another result than the file."""
    try:
        game = load_exportable(findings.game.id, visitor(request))
    except Refusal:  # It is another club's game, or not one that this visitor may see.
        return []
    if game.outcome == findings.outcome:
        return []
    now = verifying.describe_state(game.outcome, findings.file.players)
    return [_("The club's own copy now has another result than this file: %(now)s") % {"now": now}]


def audit_file(request: HttpRequest, game_id: str) -> HttpResponse:
    file = exports.export_audit(load_exportable(game_id, visitor(request)))
    return send_file(write_file(file), _name_file(game_id, "json"), "application/json")


def record_file(request: HttpRequest, game_id: str) -> HttpResponse:
    return send_file(
        exports.export_record(load_whole(game_id, visitor(request))), _name_file(game_id, "piquet")
    )


def receipt_file(request: HttpRequest, game_id: str) -> HttpResponse:
    receipts = exports.list_receipts(load_exportable(game_id, visitor(request)))
    name = _("receipt-%(id)s") % {"id": game_id}
    return send_file("".join(f"{receipt}\n" for receipt in receipts), f"{name}.txt")


def _name_file(game_id: str, extension: str) -> str:
    return _("game-%(id)s") % {"id": game_id} + f".{extension}"
