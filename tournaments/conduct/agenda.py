"""What a tournament is waiting for, and until when. Pure."""

from datetime import datetime, timedelta
from typing import Literal

from . import draw
from .bracket import find_reseatings
from .state import TournamentState

#: Why the next round cannot be paired: it is "over", a bracket needs a "ruling", "results" are missing,
#: there are "no-more" rounds, or there are "too-few" players.
Hindrance = Literal["over", "ruling", "results", "no-more", "too-few"]

REMINDER = timedelta(hours=1)


def find_hindrance(t: TournamentState) -> Hindrance | None:
    if t.cancelled or t.finished_at:
        return "over"
    if find_reseatings(t):
        return "ruling"
    more = draw.has_more_rounds(t)
    if not (t.plan.by_arrangement and more) and t.unfinished:
        return "results"
    if not more:
        return "no-more"
    return None if draw.has_enough_players(t) else "too-few"


def is_complete(t: TournamentState) -> bool:
    return bool(t.rounds) and not (t.unfinished or draw.has_more_rounds(t) or find_reseatings(t))


def set_time_of(t: TournamentState, round_number: int) -> datetime | None:
    """The time announced for a round, if it has one."""
    times = (t.plan.starts_at, *(t.plan.round_times if t.plan.pace == "times" else ()))
    return times[round_number - 1] if round_number <= len(times) else None


def next_round_at(t: TournamentState) -> datetime | None:
    """When the next round is drafted or published with nobody clicking. None while it waits for anything else."""
    if t.paused or t.draft or t.plan.imported or find_hindrance(t):
        return None
    if t.plan.pace == "manual":
        return t.result_at if t.rounds and t.plan.review else None
    if announced := set_time_of(t, len(t.rounds) + 1):
        return announced
    if t.rounds:
        return t.result_at + timedelta(seconds=t.plan.interval)
    return t.changed_at if t.places_left == 0 else None


def round_ends_at(t: TournamentState) -> datetime | None:
    """When time will be called in the round being played."""
    if t.status != "running" or t.plan.round_length is None or t.rounds[-1].time_called or not t.unfinished:
        return None
    return t.rounds[-1].clock_from + timedelta(seconds=t.plan.round_length)


def reminder_at(t: TournamentState) -> datetime | None:
    coming = len(t.rounds) + 1
    if t.status in ("finished", "cancelled") or t.reminded_of >= coming or not draw.has_more_rounds(t):
        return None
    announced = None if t.plan.by_arrangement else set_time_of(t, coming)
    # Nobody needs reminding of what was only just announced, or of the next round of the same evening.
    since = t.rounds[-1].published_at if t.rounds else t.created_at
    return announced - REMINDER if announced and announced - since > 3 * REMINDER else None


def due_at(t: TournamentState) -> datetime | None:
    times = (next_round_at(t), None if t.paused else round_ends_at(t), reminder_at(t))
    return min((time for time in times if time), default=None)
