"""Whom the reader has muted or blocked: `{% load silences %}`."""

from django import template

from accounts.talk.silences import find_silenced, list_silences

register = template.Library()
register.simple_tag(list_silences)


@register.simple_tag
def silence_level(player_id: str, other_id: str) -> str:
    return find_silenced(player_id).get(other_id, "")
