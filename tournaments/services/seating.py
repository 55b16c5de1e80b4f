"""Seating players at new matches, and telling them."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from games.engine import Seat
from games.eventlog.events import Event, TextRef
from games.eventlog.store import Writer
from tournaments.domain import draw
from tournaments.domain import events as e
from tournaments.domain.free_play_events import How, MatchPaired, PlayOpened
from tournaments.domain.matches import Match
from tournaments.domain.state import Meeting, TournamentState
from tournaments.domain.team_events import DeciderSet, TeamForfeited
from tournaments.domain.team_matches import TeamMatch, needs_decider
from tournaments.formats.stage import Draw
from tournaments.pairing import Pair

from . import games, notices


def open_tables(
    writer: Writer[TournamentState], keys: list[tuple[int, int]], sit_outs: dict[str, e.SitOut]
) -> None:
    """Do as `open_matches` does for these tables, each a round and a number, and tell of the byes."""
    t = writer.state
    byes = [player for player, why in sit_outs.items() if why == "bye"]
    open_matches(writer, [t.rounds[number - 1].meetings[table] for number, table in keys], byes)


def open_matches(
    writer: Writer[TournamentState], meetings: Sequence[Meeting], byes: Sequence[str] = ()
) -> None:
    """Tell the players their pairings. Any who have withdrawn, but whom a schedule still names, forfeit."""
    key = notices.key_of(writer)
    _forfeit_withdrawn(writer, meetings)
    t = writer.state
    seated = [
        t.rounds[each.round - 1].team_matches[each.table]
        if isinstance(each, TeamMatch)
        else t.rounds[each.round - 1].matches[each.table]
        for each in meetings
    ]
    notices.tell_pairings(t, seated, byes, key=key)


def make_forfeit(meeting: Meeting, winner: Seat | None, reason: TextRef | None = None) -> Event:
    forfeited = TeamForfeited if isinstance(meeting, TeamMatch) else e.Forfeited
    return forfeited(*meeting.key, winner, reason)


def _forfeit_withdrawn(writer: Writer[TournamentState], meetings: Sequence[Meeting]) -> None:
    """Forfeit for whoever has withdrawn. A decider is also lost by a line-up that has all left the squad."""
    t, withdrawn = writer.state, writer.state.withdrawn
    for each in meetings:
        is_decider = isinstance(each, Match) and each.decider
        staying = [
            seat
            for seat, player in enumerate(each.players)
            if (entrant := t.entrant_of(player)) not in withdrawn
            and (not is_decider or player in t.players_of(entrant))
        ]
        if len(staying) < 2:
            writer.append(make_forfeit(each, next(iter(staying), None)), actor="")


def seat_deciders(writer: Writer[TournamentState]) -> None:
    """Give each level knockout match between teams its further game, and drop one that is no longer needed.

    Its players are told when its game is made, which may wait for one who is busy in another section.
    """
    t = writer.state
    for meeting in (each for each in t.team_matches if each.slot):
        its_round = writer.state.rounds[meeting.round - 1]
        needed = needs_decider(meeting, its_round.matches, t.plan) and not t.ended_early
        decider = its_round.matches.get(meeting.decider_table or 0)
        if needed and not decider:
            taken = {table for each in its_round.team_matches.values() for table in each.tables}
            table = next(number for number in count(t.plan.first_table) if number not in taken)
            writer.append(DeciderSet(*meeting.key, table), actor="")
            _forfeit_withdrawn(writer, [writer.state.rounds[meeting.round - 1].matches[table]])
        elif decider and not needed and not t.result_of(decider):
            games.call_off_games([decider], actor="")
            writer.append(DeciderSet(*meeting.key, None), actor="")


def seat_matches(
    writer: Writer[TournamentState], pairs: Sequence[Pair], how: How, *, actor: str
) -> list[Match]:
    """With no rounds, add a match for each pair, at the lowest free tables."""
    t = writer.state
    if not pairs:
        return []
    if not t.opened_at:
        writer.append(PlayOpened(), actor=actor)
    tables = draw.number_tables(
        t, Draw(pairs), taken={match.table for match in t.unfinished if match.how != "recorded"}
    )
    for number, table in enumerate(tables, len(t.rounds) + 1):
        writer.append(
            MatchPaired(number, replace(table, paper=True) if how == "recorded" else table, how),
            actor=actor,
        )
    matches = [match for each in writer.state.rounds[len(t.rounds) :] for match in each.matches.values()]
    if how != "recorded":
        open_matches(writer, matches)
    return matches
