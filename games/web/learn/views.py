from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games import engine, labels
from games.presenters.scoring import write_report
from games.records import score_record
from games.rulesets import DEFAULT_RULE_SET, find_rule_sets


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    context = {"rule_sets": find_rule_sets().values(), "rules": engine.make_rules(DEFAULT_RULE_SET)}
    return render(request, "games/learn/index.html", context)


@require_safe
def rule_set_page(request: HttpRequest, rule_set: str) -> HttpResponse:
    if not (shown := find_rule_sets().get(rule_set)):
        raise Http404
    house_rules = [rule for rule in engine.HOUSE_RULES.values() if rule_set in rule.rule_sets]
    context = {
        "rules": shown.rules,
        "page": shown.page,
        "rule_sets": find_rule_sets().values(),
        "worked": work_deal(shown.sample),
        "house_rules": [_describe_house_rule(rule, rule.find_usual(rule_set)) for rule in house_rules],
    }
    return render(request, shown.page.template, context)


def work_deal(record: str) -> dict[str, Any]:
    """Score a sample deal, and give each player's name and cards before the first lead, elder first."""
    before_play = score_record(record.partition("Trick:")[0])
    players = list(zip(before_play.names, before_play.view.players, strict=True))
    return {"players": players, "report": write_report(score_record(record))}


def _describe_house_rule(rule: engine.HouseRule, usual: int | str | None) -> dict[str, str]:
    if isinstance(rule.values, range):
        others = _("%(least)s to %(most)s") % {"least": rule.values[0], "most": rule.values[-1]}
    else:
        others = ", ".join(labels.name_house_value(value) for value in rule.values if value != usual)
    named = _("not set") if usual is None else labels.name_house_value(usual)
    return {"label": _(rule.label), "help": _(rule.help), "usual": named, "others": others}
