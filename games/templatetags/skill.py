from django import template
from django.utils.formats import number_format

register = template.Library()


@register.filter
def signed(points: float) -> str:
    """Write points with a plus or a true minus."""
    return ("+" if points > 0 else "−" if points < 0 else "") + number_format(abs(points))
