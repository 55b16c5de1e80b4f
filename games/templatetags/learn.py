"""Examples for the rules pages: `{% load learn %}`."""

from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games import labels
from games.engine import Part, Rules, find_result, sort_cards
from games.engine.holdings import find_holdings, value_holdings

register = template.Library()


@register.filter
def prose(text: str, rules: Rules) -> SafeString:
    """Translate some HTML from a rule set's file, and fill in the target."""
    return mark_safe(_(text) % {"target": rules.target})


@register.inclusion_tag("games/learn/parts/example.html")
def example(rules: Rules, part: Part, cards: str) -> dict[str, Any]:
    """Show some cards, with what the engine finds in them and what they score if they win the part."""
    hand = sort_cards(cards.split())
    holdings = find_holdings(rules, part, hand)
    return {
        "cards": hand,
        "counting": {card for holding in holdings for card in holding.cards},
        "held": labels.say_holdings(rules, part, holdings),
        "points": value_holdings(rules, part, holdings, hand),
    }


@register.simple_tag
def worth(rules: Rules, high: int, low: int) -> str:
    """Say what a win with these totals is worth."""
    value = find_result(rules, (high, low)).value
    return _("A win by %(high)s to %(low)s is worth %(value)s.") % {"high": high, "low": low, "value": value}
