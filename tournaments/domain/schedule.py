"""What a tournament is waiting for, and until when."""

from datetime import datetime, timedelta
from typing import Literal

from . import draw, drop_in, hall, playoff
from .bracket import find_reseatings
from .events import Reseating
from .stages import find_next_index
from .state import Meeting, TournamentState

#: Why the next round cannot be paired: it is "over", there is a "tie" for a place in the playoff, a bracket
#: needs a "ruling", "results" are missing, there are "no-more" rounds, there are "too-few" players, or the format
#: has "no-rounds".
Blocker = Literal["over", "tie", "ruling", "results", "no-more", "too-few", "no-rounds"]

REMINDER = timedelta(hours=1)


def find_blocker(t: TournamentState) -> Blocker | None:
    if t.cancelled or t.finished_at:
        return "over"
    if not t.plan.has_rounds:
        return "no-rounds"
    if find_open_tie(t):
        return "tie"
    if needs_ruling(t):
        return "ruling"
    more = draw.has_more_rounds(t)
    if not (t.plan.by_arrangement and more) and t.unfinished:
        return "results"
    if not more:
        return "no-more"
    return None if draw.has_enough_players(t) else "too-few"


def needs_ruling(t: TournamentState) -> bool:
    """Say whether the bracket no longer agrees with the results that it was paired on."""
    return not t.ended_early and bool(
        find_reseatings(t) or playoff.find_passed_over(t) or playoff.find_new_order(t)
    )


def find_replay(t: TournamentState) -> tuple[tuple[str, ...], list[Reseating]]:
    """Find what a replay would change: the seeds, if the qualifiers or their order have, and the matches."""
    seeds = playoff.reseed(t) if playoff.find_passed_over(t) else playoff.find_new_order(t)
    return seeds, find_reseatings(t, seeds)


def find_open_tie(t: TournamentState) -> playoff.Tie | None:
    """Find a tie that must be settled before the playoff can be paired, or paired again."""
    if not t.plan.playoff or t.ended_early or t.plan.imported:
        return None
    if t.bracket_seeds:
        return playoff.find_tie(t) if playoff.find_passed_over(t) else None
    table_is_final = not t.unfinished and find_next_index(t) > 0
    return playoff.find_tie(t) if table_is_final else None


def can_resume(t: TournamentState, meeting: Meeting) -> bool:
    """Say whether a match can be played on once its forfeit is undone, even if that forfeit ended the tournament.

    Once a later round has begun its players are at other tables, so only a bracket's match can. A table with real
    cards that has no game to decide it can always wait for its result.
    """
    its_round = t.rounds[meeting.round - 1]
    if t.ended_early or t.plan.by_arrangement or t.plan.imported or its_round.boards_seed:
        return False
    if meeting.slot or (meeting.paper and not all(match.counted for match in t.matches_in(meeting))):
        return True
    return not its_round.time_called and (its_round is t.rounds[-1] or not t.plan.has_rounds)


def is_complete(t: TournamentState) -> bool:
    return bool(t.rounds or t.closed) and not (t.unfinished or draw.has_more_rounds(t) or needs_ruling(t))


def set_time_of(t: TournamentState, round_number: int) -> datetime | None:
    """Give the time announced for a round, if it has one."""
    times = (t.plan.starts_at, *(t.plan.round_times if t.plan.pace == "times" else ()))
    return times[round_number - 1] if round_number <= len(times) else None


def next_round_at(t: TournamentState) -> datetime | None:
    """Say when the next round is drafted or published by itself; None while it waits for anything else."""
    if t.paused or t.draft or t.plan.imported or find_blocker(t):
        return None
    if t.plan.pace == "manual":
        return t.result_at if t.rounds and t.plan.review else None
    if announced := set_time_of(t, len(t.rounds) + 1):
        return announced
    if t.rounds:
        return t.result_at + timedelta(seconds=t.plan.interval)
    return t.changed_at if t.places_left == 0 else None


def play_opens_at(t: TournamentState) -> datetime | None:
    """Say when an evening with no rounds begins by itself."""
    if not t.plan.stage.pairs_free_players or t.status != "open" or t.paused or t.plan.pace == "manual":
        return None
    return t.plan.starts_at or (t.changed_at if t.places_left == 0 else None)


def play_closes_at(t: TournamentState) -> datetime | None:
    return t.plan.ends_at if not t.plan.has_rounds and drop_in.is_open(t) else None


def pairs_by_itself(t: TournamentState) -> bool:
    return t.plan.stage.pairs_free_players and drop_in.is_open(t) and t.plan.pace != "manual" and not t.paused


def round_ends_at(t: TournamentState) -> datetime | None:
    """Say when time will be called in the round being played."""
    if t.status != "running" or t.plan.round_length is None or not t.timed_rounds:
        return None
    return t.timed_rounds[0].clock_from + timedelta(seconds=t.plan.round_length)


def reminder_at(t: TournamentState) -> datetime | None:
    coming = len(t.rounds) + 1
    if t.status in ("finished", "cancelled") or t.reminded_of >= coming or not draw.has_more_rounds(t):
        return None
    announced = None if t.plan.by_arrangement or t.opened_at else set_time_of(t, coming)
    # Nobody needs reminding of what was only just announced, or of the next round of the same evening.
    since = t.rounds[-1].published_at if t.rounds else t.created_at
    return announced - REMINDER if announced and announced - since > 3 * REMINDER else None


def due_at(t: TournamentState) -> datetime | None:
    times: tuple[datetime | None, ...] = (
        next_round_at(t),
        None if t.paused else round_ends_at(t),
        reminder_at(t),
    )
    # Nothing is appended when a player opens their page, so an arena with players to pair is always due.
    # So is a section, whose players may be finishing in another.
    waiting = (
        t.opened_at
        if pairs_by_itself(t) and (t.plan.venue != "paper" or t.section) and len(drop_in.list_free(t)) > 1
        else None
    )
    times += (play_opens_at(t), play_closes_at(t), waiting, t.result_at if hall.list_undealt(t) else None)
    return min((time for time in times if time), default=None)
