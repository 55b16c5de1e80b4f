from django import template
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import gettext as _

from piquet_site.core.network import absolute_url, is_on_laptop

register = template.Library()


@register.simple_tag
def embed_code(slug: str) -> str:
    """Give the markup that frames an event's standings, as text to copy. No other site can reach a laptop."""
    if is_on_laptop():
        return ""
    url, title = absolute_url(reverse("tournament-embed", args=[slug])), escape(_("Standings"))
    return f'<iframe src="{url}" title="{title}" width="100%" height="480"></iframe>'
