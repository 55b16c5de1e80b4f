from django import template

from games.rating.stakes import stakes_of

register = template.Library()
register.simple_tag(stakes_of)
