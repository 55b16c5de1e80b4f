from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games import engine, labels

from .worked import work_deal


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    context = {"rule_sets": _list_rule_sets(), "rules": engine.make_rules("classic")}
    return render(request, "games/learn/index.html", context)


@require_safe
def rule_set_page(request: HttpRequest, rule_set: str) -> HttpResponse:
    if rule_set not in engine.RULE_SETS:
        raise Http404
    rules = engine.make_rules(rule_set)
    context = {
        "rules": rules,
        "rule_sets": _list_rule_sets(),
        "worked": work_deal(rule_set),
        "house_rules": [
            _tell_house_rule(rule) for rule in engine.HOUSE_RULES.values() if rule_set in rule.rule_sets
        ],
    }
    return render(request, f"games/learn/{rule_set}.html", context)


def _list_rule_sets() -> list[dict[str, Any]]:
    return [
        {"rules": rules, "about": labels.describe_rule_set(name)} for name, rules in engine.RULE_SETS.items()
    ]


def _tell_house_rule(rule: engine.HouseRule) -> dict[str, str]:
    if isinstance(rule.values, range):
        others = _("%(least)s to %(most)s") % {"least": rule.values[0], "most": rule.values[-1]}
    else:
        others = ", ".join(labels.name_house_value(value) for value in rule.values if value != rule.default)
    usual = _("not set") if rule.default is None else labels.name_house_value(rule.default)
    return {"label": _(rule.label), "help": _(rule.help), "usual": usual, "others": others}
