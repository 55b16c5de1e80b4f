"""Keeping a round's clock and the break after it true through outages and jumps of the server's clock."""

from datetime import timedelta

from games.eventlog.store import Writer
from piquet_site.core import uptime
from tournaments.domain import events as e
from tournaments.domain import schedule
from tournaments.domain.state import TournamentState

_MS = timedelta(milliseconds=1)


def keep_time(writer: Writer[TournamentState]) -> None:
    t = writer.state
    if not t.rounds or t.finished_at or t.cancelled:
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
