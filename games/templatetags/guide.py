"""The guided deal on other subjects' pages: `{% load guide %}`."""

from django import template

from games.domain.play import GAME
from games.eventlog import store
from games.services import guide
from games.services.seats import TableView

register = template.Library()
register.filter(guide.is_newcomer)


@register.filter
def is_guided(table: TableView) -> bool:
    return table.terms == guide.TERMS and guide.is_guided(store.load(GAME, table.id).setup)
