"""Reading a festival's sections, and keeping their tables and their players apart."""

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.players.services import players_by_id
from accounts.registries import Audience
from games.eventlog import store
from games.eventlog.streams import Change
from games.eventlog.texts import read_text
from games.models import Withheld
from piquet_site.core.errors import Conflict
from piquet_site.core.transactions import hold_lock
from tournaments.domain import events as e
from tournaments.domain import hall
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.matches import Match
from tournaments.domain.sections import SectionSet
from tournaments.domain.state import TournamentState
from tournaments.models import Director, Entry, Section


def list_sections(**match: str) -> QuerySet[Section]:
    """List sections in order, without those of an import that was undone."""
    found = Section.objects.filter(**match).exclude(tournament_id__in=Withheld.objects.values("key"))
    return found.select_related("title", "tournament__title").order_by("number")


def load_others(t: TournamentState) -> list[TournamentState]:
    """Read the other sections of a tournament's festival. One that stands alone costs no query."""
    rows = list_sections(festival=t.section.festival.id).exclude(tournament_id=t.id) if t.section else ()
    return [store.load(TOURNAMENT, row.tournament_id) for row in rows]


def lock_others(t: TournamentState) -> list[TournamentState]:
    """`load_others`, within a write. Of two sections that take one player at once, the second sees the first."""
    if t.section:
        hold_lock(t.section.festival.topic)
    return load_others(t)


def find_seated_elsewhere(t: TournamentState, players: Iterable[str]) -> set[str]:
    """Find those of these players who are at a table in another section. Call it within a write."""
    if not (t.section and hall.takes_tables(t)):
        return set()
    return {player for other in lock_others(t) for player in hall.find_seats(other)}.intersection(players)


def waits_for_players(t: TournamentState) -> bool:
    """Say whether a round that would start by itself must wait for somebody in another section."""
    return bool(t.section and find_seated_elsewhere(t, hall.list_expected(t)))


def list_held_up(t: TournamentState) -> list[Match]:
    """List the matches that must not begin yet, since a player is at a game in another section."""
    if not (undealt := hall.list_undealt(t)):
        return []
    # One that is itself held up keeps nobody busy, or two could wait for each other.
    playing = (match for other in lock_others(t) for match in hall.find_seats(other).values() if match.games)
    busy = {player for match in playing for player in match.players}
    return [match for match in undealt if busy.intersection(match.players)]


def describe_double_entries(
    t: TournamentState, players: Iterable[str], others: Iterable[TournamentState]
) -> Iterator[tuple[str, str]]:
    """Yield each of these players who is also in a section that plays at the same time, with a sentence."""
    players = set(players)
    for other in others:
        if hall.play_at_once(t, other) and (both := players & hall.list_entered(other)):
            text = _("%(name)s is also in %(section)s, which plays at the same time.")
            title = read_text(other.title)
            for player in sorted(players_by_id(both).values(), key=lambda each: each.name_key):
                yield player.id, text % {"name": player, "section": title}


def describe_double_seats(
    t: TournamentState, players: Iterable[str], others: Iterable[TournamentState]
) -> Iterator[str]:
    """Describe where any of these players is at a table in another section."""
    players = set(players)
    for other in others:
        if both := players & (seats := hall.find_seats(other)).keys():
            text = _("%(name)s is still playing in %(section)s, at table %(table)s.")
            title = read_text(other.title)
            for player in sorted(players_by_id(both).values(), key=lambda each: each.name_key):
                yield text % {"name": player, "section": title, "table": seats[player.id].table}


def list_clashes(before: TournamentState, after: TournamentState) -> list[str]:
    """Describe whom a change has entered or seated in two sections at once, and any table that it borrows."""
    if not after.section:
        return []
    was_seated = {(player, match.key) for player, match in hall.find_seats(before).items()}
    seated = {p: match for p, match in hall.find_seats(after).items() if (p, match.key) not in was_seated}
    entered = hall.list_entered(after) - hall.list_entered(before)
    others = lock_others(after) if seated or entered else []
    return [
        *(text for _player, text in describe_double_entries(after, entered, others)),
        *describe_double_seats(after, seated, others),
        # A match of an earlier round keeps its number, which may since have been given away.
        *(
            _("Table %(table)s now belongs to %(section)s. Find the players another.")
            % {"table": table, "section": read_text(other.title)}
            for table in sorted({match.table for match in seated.values() if match.paper})
            for other in others
            if hall.is_live(other) and hall.owns_table(other, table)
        ),
    ]


def reject_double_entry(t: TournamentState, player_id: str) -> None:
    """Refuse a player's own entry to a second section at the same time. Only the desk may allow that."""
    for _player, text in describe_double_entries(t, [player_id], lock_others(t)):
        advice = _("Withdraw from that first, or ask the organiser to enter you in both.")
        raise Conflict("plays-elsewhere", f"{text} {advice}")


def keep_to_own_tables(change: Change[TournamentState]) -> None:
    """Refuse a write that would take a section outside its tables, whichever action made it."""
    before, t = change.before, change.after
    if not (before and before.section and t.section and hall.takes_tables(t)):
        return
    events = [recorded.event for recorded in change.events]
    if any(isinstance(event, SectionSet) for event in events):
        return  # The festival's own service checks all its sections together.
    if t.plan.first_table != before.plan.first_table or not hall.takes_tables(before):
        raise Conflict("section-tables", _("A section's tables are set with the others, under “Sections”."))
    # A result or a deadline must never be refused, and needs no more tables than were counted before.
    may_grow = any(isinstance(event, e.Entered | e.PlanChanged) for event in events)
    is_short = may_grow and hall.count_missing_tables(t) > hall.count_missing_tables(before)
    asked = hall.list_fixed_tables(t) - hall.list_fixed_tables(before)
    if before.draft and len(t.rounds) > len(before.rounds):
        asked |= t.rounds[-1].matches.keys()
    if is_short or not all(hall.owns_table(t, number) for number in asked):
        words = {"section": read_text(t.title), "tables": name_tables(t)}
        text = (
            _("%(section)s would need more tables (%(tables)s). An organiser can add some, under “Sections”.")
            if is_short
            else _("That would take a table that does not belong to %(section)s (%(tables)s).")
        )
        raise Conflict("section-tables", text % words)


def name_tables(t: TournamentState) -> str:
    if not (t.section and hall.takes_tables(t)):
        return ""
    numbers = {"first": t.plan.first_table, "last": t.section.last_table}
    if t.section.last_table == t.plan.first_table:
        return _("Table %(first)s") % numbers
    return (_("Tables %(first)s–%(last)s") if t.section.last_table else _("Tables from %(first)s")) % numbers


def find_festival_audience(festival_id: str) -> Audience | None:
    if not (rows := list(list_sections(festival=festival_id))):
        return None
    ids = [row.tournament_id for row in rows]
    entries = Entry.objects.filter(tournament_id__in=ids, player__bot="").exclude(status="withdrawn")
    return Audience(
        str(rows[0].title),
        reverse("festival", args=[rows[0].slug]),
        entries.values_list("player", flat=True),
        rows[0].title_id,
        Director.objects.filter(tournament_id__in=ids).values_list("player", flat=True),
    )
