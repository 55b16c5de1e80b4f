"""Our cards, as SVG in a box of 60 by 84. The index is large, and alone on the strip that a fan leaves showing."""

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games import labels
from games.engine import Card

# Each suit fills a box of 20 by 20.
_SUITS = {
    "S": "M10 0C7 4.5 1 7.5 1 12a4.3 4.3 0 0 0 7.9 2.4C8.7 17 8 18.6 6.5 20h7c-1.5-1.4-2.2-3-2.4-5.6"
    "A4.3 4.3 0 0 0 19 12C19 7.5 13 4.5 10 0z",
    "H": "M10 19.5C7 14.5 .5 11 .5 6a4.9 4.9 0 0 1 9.5-1.6A4.9 4.9 0 0 1 19.5 6c0 5-6.5 8.5-9.5 13.5z",
    "D": "M10 0Q13.5 5.5 18 10Q13.5 14.5 10 20Q6.5 14.5 2 10Q6.5 5.5 10 0z",
    "C": "M7 7.9a4.4 4.4 0 1 1 6 0a4.4 4.4 0 1 1-2 6.1c.2 3 1 4.6 2.5 6h-7C8 18.6 8.8 17 9 14"
    "a4.4 4.4 0 1 1-2-6.1z",
}
# A court card is a bust under its own headgear: a crown, a tiara, a feathered cap.
_BUST = '<path d="M21 80c0-13 7-19 17-19s17 6 17 19z"/><circle class="skin" cx="38" cy="50" r="10"/>'
_COURTS = {
    "K": '<path d="M28.5 52q9.5 6 19 0q-1 12-9.5 15q-8.5-3-9.5-15z" class="beard"/>'
    '<path class="gilt" d="M28 44l-2-17l7 7l5-11l5 11l7-7l-2 17z"/>',
    "Q": '<path d="M38 38c-13 0-13 14-15 23c8 0 7-10 15-17c8 7 7 17 15 17c-2-9-2-23-15-23z" class="beard"/>'
    '<path class="gilt" d="M30 41l-2-9l6 3l4-7l4 7l6-3l-2 9q-8-3-16 0z"/>',
    "J": '<path class="gilt" d="M40 38q1-13 14-16q0 12-11 18z"/><path d="M25 45q0-10 13-10t13 10z"/>',
}
_PAPER = '<rect class="paper" x=".5" y=".5" width="59" height="83" rx="5"/>'
_PIP = '<path class="{}" transform="translate({} {}) scale({})" d="{}"/>'

BACK = mark_safe(
    f'{_PAPER}<rect x="4" y="4" width="52" height="76" rx="3"/>'
    '<path class="ornament" d="M8 8h44v68H8zM30 20l14 22l-14 22l-14-22zM30 32l6 10l-6 10l-6-10z"/>'
)


def draw_face(card: Card) -> SafeString:
    rank, suit = card[0], _SUITS[card[1]]
    if rank in _COURTS:
        figure = mark_safe(_BUST + _COURTS[rank]) + format_html(_PIP, "emblem", 33, 68, ".5", suit)
    else:
        figure = format_html(_PIP, "pip", 23, 46, "1.6", suit)
    return format_html(
        '{}<text x="13.5" y="23" class="index-{}">{}</text>{}{}',
        mark_safe(_PAPER),
        rank,
        labels.sign_rank(rank),
        format_html(_PIP, "pip", 5, 27, ".85", suit),
        figure,
    )
