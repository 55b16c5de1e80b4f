"""What the events of teams do to a tournament."""

from datetime import datetime
from typing import Any

from msgspec.structs import replace

from games.eventlog.events import Event

from . import events as e
from .seating import by_table, unseated, with_match, with_round, without_forfeit
from .state import Round, Team, TournamentState
from .team_events import DeciderSet, LinedUp, TeamForfeited, TeamForfeitLifted, TeamSet
from .team_matches import TeamMatch, seat_boards, seat_decider

T = TournamentState


def apply_to_team(t: T, event: Event, at: datetime) -> T | None:
    match event:
        case TeamSet():
            return _with_team(t, event)
        case LinedUp():
            return _lined_up(t, event)
        case TeamForfeited():
            return _forfeited(replace(_forfeit_lifted(t, event.round, event.table), result_at=at), event)
        case TeamForfeitLifted():
            return _forfeit_lifted(t, event.round, event.table, resumes=event.resumes)
        case DeciderSet():
            meeting = t.rounds[event.round - 1].team_matches[event.table]
            t = _with_meeting(t, meeting, decider_table=event.at)
            its_round = t.rounds[event.round - 1]
            matches = [match for match in its_round.matches.values() if match.table != meeting.decider_table]
            squads = [player for team in meeting.players for player in t.players_of(team)]
            matches += [seat_decider(meeting, event.at, squads)] if event.at else []
            return with_round(t, replace(its_round, matches=by_table(matches)))
    return None


def without_team(t: T, team: str) -> T:
    team_of = {player: own for player, own in t.team_of.items() if own != team}
    return replace(t, teams=t.teams.without(team), team_of=team_of)


def without_unplayed(t: T, its_round: Round) -> Round:
    """Take out the team matches that lost a board to an early end, and had played none."""
    ended = with_round(t, its_round)
    unplayed = [
        meeting.table
        for meeting in its_round.team_matches.values()
        if not all(results := [board.result for board in ended.boards_of(meeting)])
        and not any(result and result.played for result in results)
    ]
    return unseated(its_round, unplayed) if unplayed else its_round


def _with_team(t: T, event: TeamSet) -> T:
    dropped = set(t.teams[event.team].squad if event.team in t.teams else ()) - set(event.squad)
    if dropped:
        dropped -= {
            player for meeting in t.team_matches for line_up in meeting.line_ups for player in line_up
        }
    team_of = {player: team for player, team in t.team_of.items() if player not in dropped}
    # Once it has begun, a team keeps its seed.
    rerated = event.team in t.entries and not t.rounds
    return replace(
        t,
        teams=t.teams | {event.team: Team(event.name, event.squad, event.captain)},
        team_of=team_of | dict.fromkeys(event.squad, event.team),
        entries=t.entries | {event.team: replace(t.entries[event.team], rating=event.rating)}
        if rerated
        else t.entries,
    )


def _lined_up(t: T, event: LinedUp) -> T:
    meeting = t.rounds[event.round - 1].team_matches[event.table]
    first, second = meeting.line_ups
    t = _with_meeting(t, meeting, line_ups=(first, event.players) if event.side else (event.players, second))
    its_round = t.rounds[event.round - 1]
    matches = [m for m in its_round.matches.values() if m.decider or m.table not in meeting.tables]
    for board in seat_boards(its_round.team_matches[event.table]):
        old = its_round.matches.get(board.table)
        matches.append(old if old and old.players == board.players else board)
    return with_round(t, replace(its_round, matches=by_table(matches)))


def _forfeited(t: T, event: TeamForfeited) -> T:
    meeting = t.rounds[event.round - 1].team_matches[event.table]
    unfinished = [match for match in t.matches_in(meeting) if not t.result_of(match)]
    for match in unfinished:
        winner = 1 - event.winner if match.is_turned and event.winner is not None else event.winner
        t = with_match(t, match.key, forfeit=e.Forfeited(*match.key, winner, event.reason))
    return _with_meeting(t, meeting, forfeit=event, given_up=tuple(match.table for match in unfinished))


def _forfeit_lifted(t: T, round_number: int, table: int, *, resumes: bool = False) -> T:
    meeting = t.rounds[round_number - 1].team_matches[table]
    for match in t.matches_in(meeting):
        if match.table in meeting.given_up:
            t = without_forfeit(t, match.key, resumes=resumes)
    return _with_meeting(t, meeting, forfeit=None, given_up=())


def _with_meeting(t: T, meeting: TeamMatch, **changes: Any) -> T:
    its_round = t.rounds[meeting.round - 1]
    meetings = its_round.team_matches | {meeting.table: replace(meeting, **changes)}
    return with_round(t, replace(its_round, team_matches=meetings))
