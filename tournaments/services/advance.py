"""The one repeatable step that moves a tournament on. It looks at how things stand and appends what is missing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine import Seat
from games.eventlog import store
from games.eventlog.events import TextRef
from games.services import boards
from games.services.play import keep_seed
from piquet_site.core import uptime
from piquet_site.core.errors import Conflict, Forbidden
from tournaments.domain import draw, schedule
from tournaments.domain import events as e
from tournaments.domain.bracket import find_reseatings
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.matches import Match, has_needless_game, needs_game
from tournaments.domain.state import TournamentState
from tournaments.models import Wakeup

from . import games, notices
from .timekeeping import keep_time

TournamentWriter = store.Writer[TournamentState]

# After so long an outage the hall has emptied, and a paper round should not start without the organiser.
_LONG_OUTAGE = timedelta(minutes=30)


@contextmanager
def write_tournament(tournament_id: str, by: User | None) -> Iterator[TournamentWriter]:
    """How every service writes to an existing tournament. With no user, the system acts."""
    with store.write(TOURNAMENT, tournament_id, actor=by.player_id if by else "") as writer:
        keep_time(writer)
        take_in_results(writer)
        yield writer
        move_on(writer)
        notices.tell_of_changes(writer)


@contextmanager
def direct(tournament_id: str, by: User | None) -> Iterator[TournamentWriter]:
    """`write_tournament`, for what only an organiser or this tournament's director may do."""
    with write_tournament(tournament_id, by) as writer:
        if by:
            require_director(writer.state, by)
        if writer.state.cancelled:
            raise Conflict("over", _("This tournament was cancelled."))
        yield writer


def may_direct(t: TournamentState, user: User | None) -> bool:
    return user is not None and (user.is_organiser or user.player_id in t.directors)


def require_director(t: TournamentState, user: User) -> None:
    if not may_direct(t, user):
        raise Forbidden("directors-only", _("Only an organiser or this tournament's director may do this."))


def require_neutral(writer: TournamentWriter, match: Match) -> None:
    """A forfeit overrules play online, or a dispute, and nobody rules on their own game."""
    if writer.actor in match.players and games.needs_ruling(match):
        raise Conflict("own-game", _("Another director must decide your own match."))


def advance(tournament_id: str) -> None:
    """What the sweep does for a tournament that is due."""
    # Read first: a wake-up that arrives later may be for a result that this step does not see.
    wakeups = list(Wakeup.objects.filter(tournament_id=tournament_id).values_list("id", flat=True))
    with write_tournament(tournament_id, None):
        Wakeup.objects.filter(id__in=wakeups).delete()


def catch_up(tournament_id: str) -> None:
    """Do now what the sweep is about to do, if a game has a result that its tournament has yet to see."""
    if Wakeup.objects.filter(tournament_id=tournament_id).exists():
        advance(tournament_id)


def take_in_results(writer: TournamentWriter) -> None:
    writer.append(*games.find_new_results(writer.state), actor="")


def move_on(writer: TournamentWriter) -> None:
    release_boards(writer, stopping=writer.state.cancelled)
    if writer.state.cancelled:
        return
    _fill_places(writer)
    if decided := [match for match in writer.state.matches if has_needless_game(match, writer.state.plan)]:
        games.call_off_games(decided, actor="")
        take_in_results(writer)
    changes = find_reseatings(writer.state)
    reached = [writer.state.rounds[change.round - 1].matches[change.table] for change in changes]
    # Nothing tells us whether players with real cards have sat down, so the desk is asked.
    if changes and not any(match.paper for match in reached) and not games.have_begun(reached):
        reseat(writer, changes)
    _watch_round_clock(writer)
    while _next_step(writer):
        pass
    games.make_games(
        writer, [match for match in writer.state.matches if needs_game(match, writer.state.plan)]
    )
    _remind(writer)


def _next_step(writer: TournamentWriter) -> bool:
    """Finish, reopen, draft or publish, if one of them is due."""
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
    else:
        publish(writer, draw.draw_round(t), actor="")
    return True


def _hall_has_emptied(writer: TournamentWriter) -> bool:
    t = writer.state
    if t.plan.venue == "online" or t.plan.by_arrangement or t.plan.review:
        return False
    since = max(schedule.next_round_at(t) or t.changed_at, t.changed_at)
    return uptime.lost_between(since, writer.now) > _LONG_OUTAGE


def publish(writer: TournamentWriter, sheet: e.Sheet, *, actor: str) -> None:
    writer.append(e.RoundPublished(sheet, uptime.current_era()), actor=actor)
    plan = writer.state.plan
    if plan.duplicate and not writer.state.rounds[-1].in_bracket:
        seed_hash = keep_seed(plan.seed and f"{plan.seed}-{sheet.round}")
        writer.append(e.BoardsCommitted(sheet.round, seed_hash, rates_result=True), actor="")
    seat(writer, [(sheet.round, table.number) for table in sheet.tables], sheet.sit_outs)


def reseat(
    writer: TournamentWriter,
    changes: Sequence[e.Reseating],
    reason: TextRef | None = None,
    seeds: tuple[str, ...] = (),
) -> None:
    actor = writer.actor if reason else ""
    set_aside = [writer.state.rounds[change.round - 1].matches[change.table] for change in changes]
    games.call_off_games(set_aside, actor=actor, reason=reason)
    writer.append(e.BracketReseated(tuple(changes), reason, seeds), actor=actor)
    drop_empty_rounds(writer)
    seat(writer, [(change.round, change.table) for change in changes if change.players], {})


def drop_empty_rounds(writer: TournamentWriter) -> None:
    while (rounds := writer.state.rounds) and not rounds[-1].matches:
        writer.append(e.RoundSetAside(len(rounds)), actor="")


def seat(writer: TournamentWriter, keys: list[tuple[int, int]], sit_outs: dict[str, e.SitOut]) -> None:
    """A schedule or a bracket still names those who have withdrawn, so they forfeit. Tell the others."""
    key, withdrawn = notices.key_of(writer), writer.state.withdrawn
    for match in (writer.state.rounds[number - 1].matches[table] for number, table in keys):
        if withdrawn.intersection(match.players):
            winner = next(
                (seat for seat, player in enumerate(match.players) if player not in withdrawn), None
            )
            writer.append(e.Forfeited(*match.key, winner), actor="")
    t = writer.state
    byes = [player for player, why in sit_outs.items() if why == "bye"]
    notices.tell_pairings(t, (t.rounds[number - 1].matches[table] for number, table in keys), byes, key=key)


def forfeit_match(
    writer: TournamentWriter, match: Match, winner: Seat | None, reason: TextRef | None = None
) -> None:
    writer.append(e.Forfeited(*match.key, winner, reason))
    games.call_off_games([match], actor=writer.actor)
    take_in_results(writer)


def end_round(writer: TournamentWriter, round_number: int, *, actor: str) -> None:
    """Call time: tables finish the deal in hand, and no match starts another game."""
    writer.append(e.TimeCalled(round_number), actor=actor)
    games.call_time_on(writer.state.rounds[round_number - 1].matches.values(), actor=actor)
    take_in_results(writer)


def release_boards(writer: TournamentWriter, *, stopping: bool) -> None:
    """Once every table of a duplicate round has finished; or if the event is `stopping`, has been called off."""
    t = writer.state
    if not (t.rounds and (last := t.rounds[-1]).board_set) or last.boards_seed:
        return
    if not stopping and any(needs_game(match, t.plan) for match in last.matches.values()):
        return
    online = [game.id for match in last.matches.values() if not match.paper for game in match.games]
    if seed := boards.release(last.board_set, online):
        writer.append(e.BoardsReleased(last.number, seed), actor="")
        take_in_results(writer)


def _watch_round_clock(writer: TournamentWriter) -> None:
    t = writer.state
    ends = schedule.round_ends_at(t)
    if ends and not t.paused and uptime.has_come(ends, writer.now):
        end_round(writer, len(t.rounds), actor="")


def _fill_places(writer: TournamentWriter) -> None:
    for entry in [entry for entry in writer.state.entries.values() if entry.status == "waiting"]:
        if writer.state.rounds or writer.state.places_left == 0:
            return
        writer.append(e.Entered(entry.player, entry.rating), actor="")
        notices.tell_of_place(writer.state, entry.player, key=notices.key_of(writer))


def _remind(writer: TournamentWriter) -> None:
    t = writer.state
    due = schedule.reminder_at(t)
    if due and uptime.has_come(due, writer.now):
        writer.append(e.Reminded(len(t.rounds) + 1), actor="")
        if writer.now < due + schedule.REMINDER:
            notices.remind(t, len(t.rounds) + 1, due + schedule.REMINDER)
