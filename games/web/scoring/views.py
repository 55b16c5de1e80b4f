"""The public scoring pages. Picked cards and entered points live in the address, so Back and sharing work."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from games import engine, labels
from games.engine import Bonus, Rules, View
from games.engine.cards import put
from games.engine.scores import BONUS_POINTS, IN_PLAY
from games.engine.settling import FIRST_LEAD, Points, Settlement, lacks_first_lead
from games.presenters.scoring import describe_standing, write_report
from games.rulesets import DEFAULT_RULE_SET, PACK_OF_36, find_rule_sets
from piquet_site.core.errors import Refusal

from .forms import CardsForm, RecordForm, Table
from .points import PointsField, PointsForm

#: A score's label and points, and the entries left if it is removed. One that the rules supply cannot be.
Row = tuple[str, tuple[int, int], list[str] | None]


# Nothing is stored and nobody is signed in for it, so a stale tab need not lose a typed record.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def record_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            form = RecordForm(request.POST, request.FILES)
        except RequestDataTooBig:
            raise Refusal("too-large", _("A record may be 1 MB at most.")) from None
    elif (sample := request.GET.get("sample", "")) in engine.RULE_SETS:
        form = RecordForm({"record": find_rule_sets()[sample].sample})
    else:
        form = RecordForm()
    report = write_report(form.scored) if form.is_valid() and form.scored else None
    context = {
        "form": form,
        "report": report,
        "rule_sets": engine.RULE_SETS,
        "sample": find_rule_sets()[DEFAULT_RULE_SET].sample,
    }
    return render(request, "games/scoring/record.html", context)


@require_safe
def cards_page(request: HttpRequest) -> HttpResponse:
    # With `start`, a link only fills in the rules, names and totals.
    is_sent = "rule_set" in request.GET and "start" not in request.GET
    table = {key: value for key, value in request.GET.items() if key not in ("elder", "younger", "played")}
    form = CardsForm(request.GET) if is_sent else CardsForm(initial=table)
    # Each card, with the rule sets whose pack has it.
    pack = {
        card: [name for name, rules in engine.RULE_SETS.items() if card in rules.pack] for card in PACK_OF_36
    }
    context: dict[str, Any] = {"form": form, "pack": pack}
    if form.is_valid():
        view, played = form.scored.view, list(form.played_cards)
        context |= {
            "report": write_report(form.scored),
            "before_last": played[:-1],
            "turn": _offer_cards(view, form.table.names, played),
            "pique": _find_declarable(form.table, view.deals[0].bonuses),
        }
    return render(request, "games/scoring/cards.html", context)


@require_safe
def points_page(request: HttpRequest) -> HttpResponse:
    query = request.GET.copy()
    query.setdefault("rule_set", DEFAULT_RULE_SET)
    form = PointsForm(query)
    is_valid = form.is_valid()
    written = [PointsField.write(entry) for entry in form.entries]
    if is_valid and form.cleaned_data["seat"] is not None:
        query.setlist("entered", written)
        del query["seat"], query["points"]
        if form.cleaned_data["part"] == "tricks":  # The answer was about the points that were last until now.
            query.pop("last_trick", None)
        return redirect(f"{request.path}?{query.urlencode()}#add")
    table = form.table
    rows = _list_rows(table.rules, form.entries, written)
    context: dict[str, Any] = {"form": form, "table": table, "entered": written, "rows": rows}
    if form.entries and (settled := form.settlement):
        context |= {
            "settled": settled,
            "lead_added": lacks_first_lead(table.rules, form.entries),
            "findings": _tell_findings(table, settled),
            "bonuses": [
                (labels.name_term(table.rules, bonus.name), put((0, 0), bonus.seat, BONUS_POINTS[bonus.name]))
                for bonus in settled.bonuses
                if bonus.outcome == "scored"
            ],
            "pique": _find_declarable(table, settled.bonuses),
        }
    return render(request, "games/scoring/points.html", context)


def _offer_cards(view: View, names: labels.Names, played: list[str]) -> dict[str, Any] | None:
    """The hand on turn, with the cards played so far after each card that may come next."""
    if view.turn is None:
        return None
    hand = view.players[view.turn].hand or ()
    return {
        "name": names[view.turn],
        "trick": len(played) // 2 + 1,
        "lead": view.lead,
        "cards": [(card, [*played, card] if card in view.legal.play else None) for card in hand],
    }


def _find_declarable(table: Table, bonuses: Sequence[Bonus]) -> Bonus | None:
    """The pique that depends on whether it was declared."""
    earned = (bonus for bonus in bonuses if bonus.name == "pique" and bonus.outcome in ("scored", "passed"))
    return next(earned, None) if table.rules.pique_is_declared else None


def _list_rows(rules: Rules, entries: Sequence[Points], written: list[str]) -> list[Row]:
    rows: list[Row] = []
    for place, entry in enumerate(entries):
        others = written[:place] + written[place + 1 :]
        rows.append((labels.name_term(rules, entry.column), put((0, 0), entry.seat, entry.points), others))
    if lacks_first_lead(rules, entries):
        calls = sum(entry.column not in IN_PLAY for entry in entries)
        rows.insert(calls, (_("The first lead"), (FIRST_LEAD.points, 0), None))
    return rows


def _tell_findings(table: Table, settled: Settlement) -> list[str]:
    findings = [labels.explain_bonus(table.rules, bonus, table.names) for bonus in settled.bonuses]
    findings = findings or [_("No pique or repique: nobody has reached 30 in this deal.")]
    if settled.game_over:
        result = labels.describe_result(engine.find_result(table.rules, settled.totals), table.names)
        findings += [result, _("The game ends as the target is reached: nothing later is scored.")]
    elif any(table.totals):
        findings.append(describe_standing(table.names, settled.totals))
    return findings
