from django import template

from games.presenters.stakes import stakes_of

register = template.Library()
register.simple_tag(stakes_of)
