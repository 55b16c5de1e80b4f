from django import template
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import gettext as _

from piquet_site.core.network import absolute_url

register = template.Library()


@register.simple_tag
def embed_code(slug: str) -> str:
    """Give the markup that frames an event's standings, as text to copy."""
    url, title = absolute_url(reverse("tournament-embed", args=[slug])), escape(_("Standings"))
    return f'<iframe src="{url}" title="{title}" width="100%" height="480"></iframe>'
