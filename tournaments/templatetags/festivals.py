"""`{% load festivals %}`: what a section's own pages say of its festival. Other events pay no query."""

from django import template

from games.eventlog.texts import read_text
from tournaments.domain import hall, schedule
from tournaments.domain.state import TournamentState
from tournaments.services import sections

register = template.Library()

register.filter("tables_of", sections.name_tables)


@register.filter
def festival_name(t: TournamentState) -> str:
    return read_text(t.section.festival.title) if t.section else ""


@register.filter
def seated_elsewhere(t: TournamentState) -> list[str]:
    """Describe those at a table here, or whom the next round waits for, who are playing in another section."""
    if not (t.section and hall.is_live(t)):
        return []
    is_pairing = schedule.find_blocker(t) in (None, "no-rounds")
    players = hall.list_expected(t) if is_pairing else hall.find_seats(t)
    return list(sections.describe_double_seats(t, players, sections.load_others(t)))
