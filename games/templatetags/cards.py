"""Cards and the game's words in templates: `{% load cards %}`."""

import re
from collections.abc import Iterable

from django import template
from django.templatetags.static import static
from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games import labels
from games.engine import Card
from games.labels.memory import remembered
from games.models import Game

register = template.Library()

register.filter("card_name", labels.name_card)
register.filter("rule_set_name", labels.name_rule_set)
register.filter("term", labels.name_term)
register.filter(labels.describe_terms)
register.filter("against", labels.show_totals)

_INDEX = '<text x="25" y="44" class="index-{}">{}</text>'
_SIGN = re.compile(r"\w{1,2}([♠♥♦♣])")


@register.simple_tag
@remembered
def card(code: Card | None) -> SafeString:
    """A card's picture; with None, its back. It needs `games/cards.css`."""
    return format_html(
        '<svg class="card {}" viewBox="0 0 120 168" role="img" aria-label="{}"><use href="{}#{}"/>{}</svg>',
        f"suit-{code[1]}" if code else "back",
        labels.name_card(code) if code else _("a card face down"),
        static("games/cards.svg"),
        code or "back",
        format_html(_INDEX, code[0], labels.sign_rank(code[0])) if code else "",
    )


@register.filter
def describe_result(game: Game) -> str:
    """Say who won and how, which the totals do not show if the game was cut short."""
    outcome = game.outcome
    return labels.describe_outcome(outcome, (game.first.name, game.second.name)) if outcome else ""


@register.filter
def signs(cards: Iterable[Card | None]) -> SafeString:
    """Draw cards within a line of text."""
    return format_html_join(
        " ",
        '<span class="sign suit-{}" role="img" aria-label="{}">{}&#xFE0E;</span>',
        ((code[1], labels.name_card(code), labels.sign_card(code)) for code in cards if code),
    )


@register.filter
def with_signs(text: str) -> SafeString:
    """A sentence whose cards, such as "10♥", get their colours."""
    suits = dict(zip("♠♥♦♣", "SHDC", strict=True))
    marked = _SIGN.sub(
        lambda sign: f'<span class="sign suit-{suits[sign[1]]}">{sign[0]}&#xFE0E;</span>',
        conditional_escape(text),
    )
    return mark_safe(marked)
