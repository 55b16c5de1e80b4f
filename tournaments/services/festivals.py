"""Holding tournaments together as the sections of a festival."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.announcements.models import Announcement
from accounts.announcements.services import remove_announcements
from accounts.models import User
from accounts.signin.access import require_organiser
from games.eventlog import store
from games.eventlog.texts import keep_text, read_text
from piquet_site.core import ids
from piquet_site.core.errors import Conflict, NotFound, Refusal
from piquet_site.core.names import clean_name
from piquet_site.core.transactions import hold_lock, writing
from tournaments import models
from tournaments.domain import events as e
from tournaments.domain import hall
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.sections import Festival, Section, SectionSet
from tournaments.domain.state import TournamentState

from .labels import with_label
from .organising import TITLE_LENGTH, free_slug
from .sections import describe_double_entries, describe_double_seats, list_sections
from .settings import MOST_TABLES
from .writing import write_tournament

MOST_SECTIONS = 12
#: Held while any festival changes. It is taken before the locks of tournaments.
LOCK = "festivals"


class Wanted(NamedTuple):
    tournament: str
    #: With none, it follows the others, which keep room to grow.
    first_table: int | None = None
    sitting: int = 1


def hold_together(
    title: str, wanted: Sequence[Wanted], *, by: User | None, festival_id: str = ""
) -> Festival:
    """Make a festival of these sections, in this order, or change one. Those left out stand alone again."""
    if by:
        require_organiser(by)
    check_festival(title := clean_name(title), len(wanted))
    if len({each.tournament for each in wanted}) < len(wanted):
        raise Refusal("bad-sections", _("An event is named twice."))
    with writing(lock=LOCK):
        old = [row.tournament_id for row in list_sections(festival=festival_id)] if festival_id else []
        states = _lock_all([*old, *(each.tournament for each in wanted)])
        festival = _name_festival(title, states[old[0]] if old else None)
        if festival_id and not old:
            raise NotFound("not-found", _("There is nothing at this address."))
        chosen = [states[each.tournament] for each in wanted]
        for t in chosen:
            if t.section and t.section.festival.id != festival.id:
                words = {"section": read_text(t.title), "festival": read_text(t.section.festival.title)}
                raise Conflict("is-section", _("%(section)s is already a section of %(festival)s.") % words)
        planned = _plan_sections(festival, chosen, wanted)
        _check_tables(planned)
        for t in planned:
            _write_section(t.id, t.section, t.plan.first_table, by)
        for left in set(old) - {t.id for t in planned}:
            _write_section(left, None, states[left].plan.first_table, by)
    return festival


def check_festival(title: str, sections: int) -> None:
    if not 2 <= sections <= MOST_SECTIONS:
        raise Refusal("bad-sections", _("A festival has from 2 to %d events.") % MOST_SECTIONS)
    if not 0 < len(clean_name(title)) <= TITLE_LENGTH:
        raise Refusal("bad-sections", _("Give the festival a name of at most %d characters.") % TITLE_LENGTH)


def separate(festival: Festival, *, by: User | None) -> None:
    """Let every section stand alone again, at the tables that it has. The festival's announcements go."""
    if by:
        require_organiser(by)
    with writing(lock=LOCK):
        for t in _lock_all([row.tournament_id for row in list_sections(festival=festival.id)]).values():
            _write_section(t.id, None, t.plan.first_table, by)
        remove_announcements(Announcement.objects.filter(audience=festival.topic))


def list_shared_players(sections: Sequence[TournamentState]) -> list[str]:
    """Describe everybody who is entered or seated in two sections at once."""
    found = []
    for one, other in combinations(sections, 2):
        double = describe_double_entries(one, hall.list_entered(one), [other])
        lines = [
            *(text for _player, text in double),
            *describe_double_seats(one, hall.find_seats(one), [other]),
        ]
        found += [with_label(read_text(one.title), line) for line in lines]
    return found


def _lock_all(tournament_ids: Sequence[str]) -> dict[str, TournamentState]:
    for each in sorted(set(tournament_ids)):
        hold_lock(TOURNAMENT.stream(each))
    return {each: store.load(TOURNAMENT, each) for each in tournament_ids}


def _name_festival(title: str, member: TournamentState | None) -> Festival:
    if not (member and member.section):
        return Festival(ids.new_id(), free_slug(models.Section, title), keep_text(title))
    old = member.section.festival
    return old if read_text(old.title) == title else replace(old, title=keep_text(title))


def _plan_sections(
    festival: Festival, chosen: Sequence[TournamentState], wanted: Sequence[Wanted]
) -> list[TournamentState]:
    """Give each state as it would be. A section's tables end where the next one's begin."""
    firsts = {each.tournament: each.first_table for each in wanted if each.first_table}
    seated = [t for t in chosen if hall.takes_tables(t)]
    # One that is in play stays where it is, if it can.
    for t in sorted(seated, key=lambda t: not t.unfinished):
        if t.id not in firsts:
            ends = [_leave_room(other, firsts[other.id]) for other in seated if other.id in firsts]
            firsts[t.id] = max([t.plan.first_table, *ends])
    starts = [firsts[t.id] for t in seated]
    if len(set(starts)) < len(starts):
        raise Refusal("section-tables", _("Two sections cannot begin at the same table."))
    if max(starts, default=0) > MOST_TABLES:
        raise Refusal("section-tables", _("A section's first table is at most %d.") % MOST_TABLES)
    planned = []
    for number, (t, each) in enumerate(zip(chosen, wanted, strict=True), 1):
        first = firsts[t.id] if hall.takes_tables(t) else t.plan.first_table
        last = min((start - 1 for start in starts if start > first and hall.takes_tables(t)), default=None)
        section = Section(festival, number, each.sitting, last)
        planned.append(replace(t, section=section, plan=replace(t.plan, first_table=first)))
    return planned


def _leave_room(t: TournamentState, first: int) -> int:
    """Give the first table after this section, when it has room for twice its field: 11, 21 and so on."""
    room = max(2 * hall.count_tables(t), (t.plan.limit or 0) // 2 * (t.plan.team_boards + 1), 10)
    last = max(
        [first + room - 1, *hall.list_fixed_tables(t), *(m.table for m in hall.find_seats(t).values())]
    )
    return -(-last // 10) * 10 + 1


def _check_tables(planned: Sequence[TournamentState]) -> None:
    for t in filter(hall.is_live, planned):
        words = {"section": read_text(t.title), "count": hall.count_tables(t)}
        if hall.count_missing_tables(t):
            text = _("%(section)s needs %(count)s tables. Begin the next section at a higher one.")
            raise Refusal("section-tables", text % words)
        if stray := [number for number in hall.list_fixed_tables(t) if not hall.owns_table(t, number)]:
            text = _(
                "In %(section)s somebody is always at table %(table)s, which would not be one of its own."
            )
            raise Conflict("section-tables", text % (words | {"table": min(stray)}))
        for number in sorted({match.table for match in hall.find_seats(t).values()}):
            if any(other is not t and hall.owns_table(other, number) for other in planned):
                text = _("%(section)s is playing at table %(table)s, so no other section can have it yet.")
                raise Conflict("section-tables", text % (words | {"table": number}))


def _write_section(tournament_id: str, section: Section | None, first_table: int, by: User | None) -> None:
    with write_tournament(tournament_id, by) as writer:
        t = writer.state
        moves_by = first_table - t.plan.first_table
        if moves_by and t.teams and t.unfinished:
            text = _("The tables of %s cannot be renumbered while its teams are playing.")
            raise Conflict("tables-in-use", text % read_text(t.title))
        if moves_by or section != t.section:
            writer.append(SectionSet(section))
        if moves_by:
            writer.append(e.PlanChanged(replace(t.plan, first_table=first_table)))
        if moves_by and t.draft and t.draft.by_hand:  # Any other draft is made afresh.
            tables = tuple(replace(each, number=each.number + moves_by) for each in t.draft.sheet.tables)
            writer.append(e.RoundDrafted(replace(t.draft.sheet, tables=tables), by_hand=True))
