"""Moving a tournament on: take in its games' results, then pair, publish or finish, whichever is due.

Each step compares the state with what should be, and appends what is missing. So it is safe to run twice.
"""

from collections.abc import Sequence
from datetime import timedelta

from games.engine import Seat
from games.eventlog import store
from games.eventlog.events import TextRef
from games.services import boards
from games.services.play import keep_seed
from piquet_site.core import uptime
from tournaments.domain import draw, hall, playoff, schedule
from tournaments.domain import events as e
from tournaments.domain.bracket import find_reseatings
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.free_play_events import How, MatchCalledOff
from tournaments.domain.matches import Match, has_needless_game, needs_game
from tournaments.domain.state import Meeting, TournamentState
from tournaments.pairing import Pair

from . import games, notices
from .free_play import keep_play_going
from .seating import make_forfeit, open_tables, seat_deciders, seat_matches
from .sections import list_held_up, waits_for_players
from .tags import note_tags

TournamentWriter = store.Writer[TournamentState]

# After so long an outage the hall has emptied, and a paper round should not start without the organiser.
_LONG_OUTAGE = timedelta(minutes=30)
_MS = timedelta(milliseconds=1)


def advance(tournament_id: str) -> None:
    """Move a tournament on, after one of its games has ended or one of its deadlines has come."""
    with store.write(TOURNAMENT, tournament_id) as writer:
        bring_up_to_date(writer)
        move_on(writer)
        notices.tell_of_changes(writer)


def bring_up_to_date(writer: TournamentWriter) -> None:
    """Allow for any downtime, and take in the results of the games that have changed."""
    _keep_time(writer)
    # Only the rows read here are cleared: a later one may be for a result that this write does not act on.
    changed = games.CHANGED_GAMES.read(writer.state.id)
    writer.append(*games.find_new_results(writer.state, changed.values()), actor="")
    games.CHANGED_GAMES.clear(changed)


def move_on(writer: TournamentWriter) -> None:
    """Do whatever has become due, in this order."""
    release_boards(writer, stopping=writer.state.cancelled)
    if writer.state.cancelled:
        return
    _fill_places(writer)
    _call_off_needless_games(writer)
    seat_deciders(writer)
    _reseat_unstarted_matches(writer)
    _call_time_if_due(writer)
    keep_play_going(writer)
    while _next_step(writer):
        seat_deciders(writer)
    _make_due_games(writer)
    _remind(writer)
    if writer.state.finished_at:
        note_tags(writer, writer.state.entries)


def _make_due_games(writer: TournamentWriter) -> None:
    t, held = writer.state, list_held_up(writer.state)
    due = [match for match in t.unfinished if needs_game(match, t.plan) and match not in held]
    games.make_games(writer, due)
    waited = hall.list_undealt(writer.before) if writer.before else []
    if released := [match for match in due if match in waited or (match.decider and not match.games)]:
        notices.tell_pairings(writer.state, released, (), key=notices.key_of(writer))


def _next_step(writer: TournamentWriter) -> bool:
    """Finish, reopen, draft or publish, if one is due; return whether it was. The format does the pairing."""
    t = writer.state
    if schedule.is_complete(t) != bool(t.finished_at):
        writer.append(e.Reopened() if t.finished_at else e.Finished(), actor="")
    elif t.draft and t.draft.outdated and not t.draft.by_hand and not schedule.find_blocker(t):
        writer.append(e.RoundDrafted(draw.draw_round(t)), actor="")
    elif (due := schedule.next_round_at(t)) is None or not uptime.has_come(due, writer.now):
        return False
    elif _hall_has_emptied(writer):
        writer.append(e.Paused(), actor="")
    elif t.plan.review:
        writer.append(e.RoundDrafted(draw.draw_round(t)), actor="")
    elif waits_for_players(t):
        return False
    else:
        publish(writer, draw.draw_round(t), actor="")
    return True


def publish(writer: TournamentWriter, sheet: e.Sheet, *, actor: str) -> None:
    # `_keep_time` has just brought a running tournament's era up to date.
    was_running = writer.before is not None and writer.before.status == "running"
    writer.append(
        e.RoundPublished(sheet, writer.state.era if was_running else uptime.current_era()), actor=actor
    )
    plan = writer.state.plan
    if plan.duplicate and not writer.state.rounds[-1].in_bracket:
        seed_hash = keep_seed(plan.seed and f"{plan.seed}-{sheet.round}")
        writer.append(e.BoardsCommitted(sheet.round, seed_hash, rates_result=True), actor="")
    open_tables(writer, [(sheet.round, table.number) for table in sheet.tables], sheet.sit_outs)


def seat_match(writer: TournamentWriter, players: Pair, how: How = "chosen") -> Match:
    """With no rounds, add one match. The first player deals first."""
    return seat_matches(writer, [players], how, actor=writer.actor)[0]


def call_off_match(writer: TournamentWriter, match: Match) -> None:
    """With no rounds, take out a match that has no result, so that it counts for nobody."""
    games.call_off_games([match], actor=writer.actor)
    writer.append(MatchCalledOff(*match.key))


def _keep_time(writer: TournamentWriter) -> None:
    """Keep a round's clock and the break after it true through outages and jumps of the server's clock."""
    t = writer.state
    if not (t.rounds and t.plan.has_rounds) or t.finished_at or t.cancelled:
        return
    since = t.rounds[-1].credited_until
    era, by = uptime.count_shift(t.era, since, writer.now)
    # Play with real cards goes on while the laptop sleeps, and so does a break.
    if t.plan.venue == "paper" and by > timedelta():
        by = min(by, uptime.skipped_since(t.era, since))
    round_ms = by // _MS
    if era > t.era:
        break_ms = min(uptime.count_shift(t.era, t.result_at, writer.now).by // _MS, 0)
        writer.append(e.ClockSetBack(era, round_ms, break_ms), actor="")
    elif round_ms > 0 and schedule.round_ends_at(t):
        writer.append(e.DowntimeCredited(round_ms), actor="")


def _hall_has_emptied(writer: TournamentWriter) -> bool:
    t = writer.state
    if t.plan.venue == "online" or t.plan.by_arrangement or t.plan.review:
        return False
    since = max(schedule.next_round_at(t) or t.changed_at, t.changed_at)
    return uptime.lost_between(since, writer.now) > _LONG_OUTAGE


def release_boards(writer: TournamentWriter, *, stopping: bool) -> None:
    """Make a duplicate round's boards public once every table has finished or, if `stopping`, been called off."""
    t = writer.state
    if not (t.rounds and (last := t.rounds[-1]).board_set) or last.boards_seed:
        return
    if not stopping and any(needs_game(match, t.plan) for match in last.matches.values()):
        return
    online = [game.id for match in last.matches.values() if not match.paper for game in match.games]
    if seed := boards.release(last.board_set, online):
        writer.append(e.BoardsReleased(last.number, seed), actor="")
        take_in_results(writer)


def _fill_places(writer: TournamentWriter) -> None:
    for entry in [entry for entry in writer.state.entries.values() if entry.status == "waiting"]:
        t = writer.state  # With no rounds, a place that comes free can be taken at any time.
        if (t.rounds and t.plan.has_rounds) or t.closed or t.places_left == 0:
            return
        writer.append(e.Entered(entry.player, entry.rating), actor="")
        notices.tell_of_place(writer.state, entry.player, key=notices.key_of(writer))


def _call_off_needless_games(writer: TournamentWriter) -> None:
    t = writer.state
    if decided := [match for match in t.unsettled if has_needless_game(match, t.plan)]:
        games.call_off_games(decided, actor="")
        take_in_results(writer)


def _reseat_unstarted_matches(writer: TournamentWriter) -> None:
    """Follow a changed result through the bracket, unless a match that it reaches may have begun."""
    t = writer.state
    seeds = () if playoff.find_passed_over(t) else playoff.find_new_order(t)
    if seeds and _are_unstarted([match for match in t.matches if match.slot]):
        reseat(writer, find_reseatings(t, seeds), seeds=seeds)
    elif (changes := find_reseatings(t)) and _are_unstarted(list_reached(t, changes)):
        reseat(writer, changes)


def _are_unstarted(matches: Sequence[Match]) -> bool:
    # Nothing tells us whether players with real cards have sat down, so the desk is asked.
    return not any(match.paper for match in matches) and not games.have_begun(matches)


def list_reached(t: TournamentState, changes: Sequence[e.Reseating]) -> list[Match]:
    return [
        match for each in changes for match in t.matches_in(t.rounds[each.round - 1].meetings[each.table])
    ]


def reseat(
    writer: TournamentWriter,
    changes: Sequence[e.Reseating],
    reason: TextRef | None = None,
    seeds: tuple[str, ...] = (),
) -> None:
    actor = writer.actor if reason else ""
    games.call_off_games(list_reached(writer.state, changes), actor=actor, reason=reason)
    writer.append(e.BracketReseated(tuple(changes), reason, seeds), actor=actor)
    drop_empty_rounds(writer)
    open_tables(writer, [(change.round, change.table) for change in changes if change.players], {})


def drop_empty_rounds(writer: TournamentWriter) -> None:
    while (rounds := writer.state.rounds) and not rounds[-1].meetings:
        writer.append(e.RoundSetAside(len(rounds)), actor="")


def _call_time_if_due(writer: TournamentWriter) -> None:
    t = writer.state
    ends = schedule.round_ends_at(t)
    if ends and not t.paused and uptime.has_come(ends, writer.now):
        end_round(writer, t.timed_rounds[0].number, actor="")


def end_round(writer: TournamentWriter, round_number: int, *, actor: str) -> None:
    """Call time: tables finish the deal in hand, and no match starts another game."""
    writer.append(e.TimeCalled(round_number), actor=actor)
    games.call_time_on(writer.state.rounds[round_number - 1].matches.values(), actor=actor)
    take_in_results(writer)


def _remind(writer: TournamentWriter) -> None:
    t = writer.state
    due = schedule.reminder_at(t)
    if due and uptime.has_come(due, writer.now):
        writer.append(e.Reminded(len(t.rounds) + 1), actor="")
        if writer.now < due + schedule.REMINDER:
            notices.remind(t, len(t.rounds) + 1, due + schedule.REMINDER)


def forfeit_match(
    writer: TournamentWriter, match: Meeting, winner: Seat | None, reason: TextRef | None = None
) -> None:
    """Decide a match unplayed, and call off its open games. A team match takes all its boards with it."""
    writer.append(make_forfeit(match, winner, reason))
    games.call_off_games(writer.state.matches_in(match), actor=writer.actor)
    take_in_results(writer)


def take_in_results(writer: TournamentWriter) -> None:
    """Take in the results that this write has itself given to games."""
    writer.append(*games.find_new_results(writer.state), actor="")


def catch_up(tournament_id: str) -> None:
    """Advance now, without waiting for the task, if a game has a result that its tournament has yet to see."""
    if games.CHANGED_GAMES.read(tournament_id):
        advance(tournament_id)
