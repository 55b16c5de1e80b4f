"""What a tournament tells its players, and those who run it."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django.urls import reverse

from accounts.models import User
from accounts.notices.messages import Message
from accounts.notices.services import notify
from games.eventlog.store import Writer
from tournaments.domain import schedule
from tournaments.domain.changes import compare_matches
from tournaments.domain.free_play_events import OpponentAsked, PlayerPaused
from tournaments.domain.matches import Match
from tournaments.domain.playoff import find_qualifiers
from tournaments.domain.standings import find_struck_out
from tournaments.domain.state import Meeting, TournamentState
from tournaments.domain.team_events import LinedUp, TeamSet
from tournaments.domain.team_matches import Board, TeamMatch

from . import messages as m


def key_of(writer: Writer[Any]) -> str:
    """Name the latest event, so that its notices are sent once."""
    return f"{writer.stream}:{writer.head.sequence if writer.head else 0}"


def tell_pairings(t: TournamentState, meetings: Iterable[Meeting], byes: Iterable[str], *, key: str) -> None:
    if t.plan.by_arrangement:  # Its league tells them, with the deadline.
        return
    news: dict[str, Message] = dict.fromkeys(byes, m.HasBye(t.title.id, len(t.rounds)))
    for meeting in (each for each in meetings if not each.forfeit):
        for board in t.boards_of(meeting) if isinstance(meeting, TeamMatch) else ():
            news |= _tell_of_empty_board(t, meeting, board)
        for match in t.matches_in(meeting):
            for player, opponent in _both_ways(match):
                news[player] = m.Paired(
                    t.title.id, _round_of(t, match), opponent, match.table if match.paper else None
                )
    _tell(t, news, key)


def _tell_of_empty_board(t: TournamentState, meeting: Meeting, board: Board) -> dict[str, Message]:
    alone = () if board.match else filter(None, board.players)
    return dict.fromkeys(alone, m.BoardIsEmpty(t.title.id, meeting.round))


def remind(t: TournamentState, round_number: int, at: datetime) -> None:
    news = dict.fromkeys(_list_players(t), m.RoundIsDue(t.title.id, round_number, at))
    _tell(t, news, f"{t.id}:{round_number}:{at:%Y%m%d%H%M}")


def tell_of_place(t: TournamentState, player: str, *, key: str) -> None:
    _tell(t, {player: m.PlaceIsFree(t.title.id)}, key)


def tell_of_changes(writer: Writer[TournamentState]) -> None:
    """Notify every player whom a write has affected, except its author."""
    before, t, key = writer.before, writer.state, key_of(writer)
    if before is None or not writer.events or t.plan.by_arrangement or t.plan.imported:
        return
    news: dict[str, Message] = {}
    for was, now in compare_matches(before, t):
        if what := _find_change(was, now):
            for player, opponent in _both_ways(was):
                won = now and now.forfeit and t.winner_of(now) == player
                news[player] = m.MatchChanged(t.title.id, _round_of(t, was), opponent, "won" if won else what)
    if t.cancelled > before.cancelled or t.ended_early > before.ended_early:
        news |= dict.fromkeys(_list_players(t), m.Ended(t.title.id, cancelled=t.cancelled))
    if before.bracket_seeds and t.bracket_seeds:
        for player in set(before.bracket_seeds) ^ set(t.bracket_seeds):
            news[player] = m.Qualified(t.title.id, player in t.bracket_seeds)
    for ruling in t.tie_rulings[len(before.tie_rulings) :]:
        # With groups, the loser of one tie may still go through as the best of the next place.
        tie, through = schedule.find_open_tie(t), find_qualifiers(t)
        for player in {*ruling.through, *ruling.out}.difference(tie.players if tie else ()):
            news[player] = m.Qualified(t.title.id, player in through)
    news |= dict.fromkeys(t.withdrawn - before.withdrawn, m.Withdrawn(t.title.id))
    news |= _list_personal_news(before, writer)
    _tell(t, news, f"{key}:changes", but=writer.actor)
    _tell_of_striking_out(before, t, writer.actor, key)
    _notify_directors(before, t, writer.actor, key)


def _list_personal_news(before: TournamentState, writer: Writer[TournamentState]) -> dict[str, Message]:
    t, news = writer.state, dict[str, Message]()
    for recorded in writer.events:
        match recorded.event:
            case PlayerPaused(player=player, paused=True):
                news[player] = m.WasPaused(t.title.id)
            case OpponentAsked(player=player, opponent=other) if other and t.attendance[player].wants:
                news[other] = m.IsAsked(t.title.id, player)
            case LinedUp(round=number, table=table):
                was, now = (each.rounds[number - 1].team_matches[table] for each in (before, t))
                for old, new in zip(before.boards_of(was), t.boards_of(now), strict=True):
                    news |= _tell_of_empty_board(t, now, new) if old.players != new.players else {}
            case TeamSet(team=team, name=name, squad=squad):
                for player in set(squad) ^ set(before.teams[team].squad if team in before.teams else ()):
                    news[player] = m.SquadChanged(t.title.id, name.id, player in squad)
    return news


def _round_of(t: TournamentState, match: Match) -> int:
    return match.round if t.plan.has_rounds else 0


def _tell_of_striking_out(before: TournamentState, t: TournamentState, actor: str, key: str) -> None:
    struck_out = set(find_struck_out(t))
    for leaver in struck_out.symmetric_difference(find_struck_out(before)):
        matches = (match for each in t.table_rounds for match in each.meetings.values())
        met = {player for match in matches if leaver in match.players for player in match.players}
        news = m.StruckOut(t.title.id, t.teams[leaver].name.id if t.teams else leaver, leaver in struck_out)
        _tell(t, dict.fromkeys(met - t.withdrawn - {leaver}, news), f"{key}:struck:{leaver}", but=actor)


def _find_change(was: Match, now: Match | None) -> m.Change | None:
    if now is None:
        return "off"
    if now.forfeit != was.forfeit:
        return "forfeited" if now.forfeit else "restored"
    return "cleared" if len(now.counted) < len(was.counted) else None


def _notify_directors(before: TournamentState, t: TournamentState, actor: str, key: str) -> None:
    """Tell the directors when a ruling is needed, since nobody may be watching the desk."""
    if not (t.plan.playoff or t.bracket_seeds):
        return
    blocker = schedule.find_blocker(t)
    if blocker in ("tie", "ruling") and blocker != schedule.find_blocker(before):
        people = {*t.directors, *User.objects.list_organisers()} - {actor}
        notify(
            dict.fromkeys(people, m.NeedsDesk(t.title.id)),
            key=f"{key}:desk",
            url=reverse("desk", args=[t.slug]),
        )


def _both_ways(match: Match) -> tuple[tuple[str, str], ...]:
    return match.players, (match.players[1], match.players[0])


def _list_players(t: TournamentState) -> list[str]:
    return [entry.player for entry in t.entries.values() if entry.status == "in"]


def _tell(t: TournamentState, news: Mapping[str, Message], key: str, but: str = "") -> None:
    """News for a team goes to each of its squad."""
    if news := {
        player: each for entrant, each in news.items() for player in t.players_of(entrant) if player != but
    }:
        notify(news, key=key, url="" if t.removed else reverse("tournament", args=[t.slug]))
