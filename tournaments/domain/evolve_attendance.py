"""What events do to a tournament with no rounds. Each touches one match, however many went before."""

from datetime import datetime
from typing import Any

from msgspec.structs import replace

from games.eventlog.events import Event

from . import events as e
from .free_play_events import MatchCalledOff, MatchPaired, OpponentAsked, PlayClosed, PlayerPaused, PlayOpened
from .frozen import FrozenDict
from .matches import Match, MatchResult
from .seating import with_match, with_round
from .state import Attendance, Round, TournamentState

T = TournamentState


def apply_to_attendance(t: T, event: Event, at: datetime) -> T | None:
    match event:
        case PlayOpened():
            return replace(t, opened_at=t.opened_at or at, closed=False)
        case PlayClosed():
            return replace(t, closed=True)
        case PlayerPaused():
            return _with_attendance(t, event.player, paused=event.paused, free_since=at, wants="")
        case OpponentAsked():
            return _with_attendance(t, event.player, wants=event.opponent)
        case MatchPaired(round=number, table=table):
            if number != len(t.rounds) + 1:
                raise ValueError(f"match {number} is out of order")
            match = Match(number, table.number, table.players, table.paper, "", how=event.how)
            paired = Round(e.Sheet(number, (table,)), FrozenDict({table.number: match}), at, at, at)
            return _count_meeting(replace(t, rounds=(*t.rounds, paired)), match, 1)
        case MatchCalledOff():
            its_round = t.rounds[event.round - 1]
            t = _count_meeting(t, its_round.matches[event.table], -1)
            return with_round(t, replace(its_round, sheet=e.Sheet(event.round, ()), matches=FrozenDict()))
    return None


def follow_attendance(before: T, t: T, event: Event, at: datetime) -> T:
    """Bring the players' attendance and the list of open matches into line with what an event did."""
    if isinstance(event, e.PlanChanged):  # The format may have been another.
        return replace(
            t,
            draft=None,
            attendance=FrozenDict(dict.fromkeys(t.entries, Attendance(at)) | dict(t.attendance)),
        )
    if isinstance(event, e.Entered):
        arrived = replace(
            t.attendance.get(event.player, Attendance(at)), free_since=at, paused=False, wants=""
        )
        return replace(t, attendance=t.attendance | {event.player: arrived})
    if isinstance(event, e.SeatingNoted):
        arrives = event.seating.checked_in > before.entries[event.player].seating.checked_in
        return _with_attendance(t, event.player, free_since=at) if arrives else t
    if t.rounds is before.rounds:
        return t
    named = t.game_places[event.game][0] if isinstance(event, e.ResultTakenIn) else getattr(event, "round", 0)
    for number in [named] if named else sorted(t.open_rounds):
        t = _follow_match(before, t, number, at)
    return t


def _follow_match(before: T, t: T, number: int, at: datetime) -> T:
    was, now = _find_match(before, number), _find_match(t, number)
    old, new = before.result_of(was) if was else None, t.result_of(now) if now else None
    is_open = now is not None and (new is None or now.open_game is not None)
    t = replace(t, open_rounds=t.open_rounds | {number} if is_open else t.open_rounds - {number})
    if was and old:
        t = _count_result(t, was, old, -1)
    if now and new:
        t = _count_result(t, now, new, 1)
    if now and new and not now.decided_at:
        t = with_match(t, now.key, decided_at=at)
        for player in () if now.how == "recorded" else now.players:
            t = _with_attendance(t, player, free_since=at)
    return t


def _find_match(t: T, number: int) -> Match | None:
    return next(iter(t.rounds[number - 1].matches.values()), None) if number <= len(t.rounds) else None


def _count_meeting(t: T, match: Match, by: int) -> T:
    for seat, (player, opponent) in enumerate([match.players, match.players[::-1]]):
        own = t.attendance[player]
        met = own.met | {opponent: own.met.get(opponent, 0) + by}
        t = _with_attendance(t, player, met=met, deals=own.deals + (-by if seat else by))
        # Two whose match was called off count as having just met, or they would be paired again at once.
        if match.how != "recorded":
            t = _with_attendance(t, player, last_opponent=opponent, wants="")
    return t


def _count_result(t: T, match: Match, result: MatchResult, by: int) -> T:
    drawn = result.played and result.winner is None
    for seat, player in enumerate(match.players):
        own = t.attendance[player]
        wins = own.wins + by * (result.winner == seat)
        t = _with_attendance(t, player, games=own.games + by, wins=wins, draws=own.draws + by * drawn)
    return t


def _with_attendance(t: T, player: str, **changes: Any) -> T:
    return replace(t, attendance=t.attendance | {player: replace(t.attendance[player], **changes)})
