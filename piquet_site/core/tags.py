"""Template tags that every page has without loading them."""

import json
from datetime import datetime

from django import template
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from . import sharing
from .languages import join_with_and

register = template.Library()
register.filter(join_with_and)


@register.filter
def moment(value: datetime) -> str:
    """A date and time with its zone, the same on pages, in mail and in print: "Fri 3 Apr 2026, 19:30 BST"."""
    local = timezone.localtime(value)
    return f"{formats.date_format(local, 'MOMENT_FORMAT')} {local.tzname()}"


@register.filter
def signed(number: int | None) -> str:
    """With its sign, and a real minus: "+3", "0", "−3"."""
    return "" if number is None else f"{number:+}".replace("-", "−") if number else "0"


@register.simple_tag
def live(element_id: str, *topics: str, url: str = "", shared: bool = False) -> SafeString:
    """Attributes that make an element redraw itself whenever one of the topics changes.

    It is taken from its own page, or from `url`. A `shared` one asks for what all followers are given.
    """
    return format_html(
        'id="{0}" data-live="{1}" hx-get="{2}" hx-trigger="changed" hx-select="#{0}" hx-swap="outerHTML" '
        'hx-sync="this:queue last" hx-disinherit="*"{3}',
        element_id,
        " ".join(filter(None, topics)),
        url,
        format_html(' hx-headers="{}"', json.dumps({sharing.HEADER: sharing.variant()})) if shared else "",
    )


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, url_name: str, label: str) -> str:
    """A link that marks itself when the reader is in its part of the site."""
    url = reverse(url_name)
    current = context["request"].path.startswith(url)
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, "true" if current else "false", label)
