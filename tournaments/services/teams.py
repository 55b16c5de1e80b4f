"""Teams: their squads, their line-ups, and forfeiting a whole team match."""

from collections.abc import Sequence
from statistics import mean

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player, User
from accounts.players.services import players_by_id, require_member
from accounts.ratings.queries import ratings_of
from games.domain.seating import RETURN_WITHIN_SECONDS
from games.engine import Seat
from games.eventlog.events import TextRef
from games.eventlog.texts import keep_text, read_texts
from piquet_site.core import ids, uptime
from piquet_site.core.errors import Conflict, Forbidden, NotFound, Refusal
from piquet_site.core.names import clean_name
from tournaments.domain import events as e
from tournaments.domain.matches import needs_game
from tournaments.domain.schedule import can_resume
from tournaments.domain.state import Team, TournamentState
from tournaments.domain.team_events import LinedUp, TeamForfeitLifted, TeamSet
from tournaments.domain.team_matches import TeamMatch
from tournaments.domain.teams import MOST_IN_A_SQUAD, find_team_match, takes_line_ups

from . import games, lots
from .advance import TournamentWriter, forfeit_match
from .entries import takes_entry_of
from .organising import keep_reason, reject_bots
from .results import give_forfeit
from .seating import open_matches
from .sections import describe_double_seats, lock_others
from .writing import Actor, direct, may_direct, player_id_of, require_neutral, write_tournament

NAME_LENGTH = 60


def enter_team(
    tournament_id: str, name: str, squad: Sequence[Player], captain: str = "", *, by: User | None
) -> str:
    """Enter a new team, and give its id. `squad` is in board order, and `captain` is the id of one of them."""
    with direct(tournament_id, by) as writer:
        t, team = writer.state, ids.new_id()
        if not t.plan.team_boards:
            raise Conflict("no-teams", _("This tournament is not for teams."))
        _require_place(t, team)
        if t.plan.stage.needs_teams and not t.plan.stage.check_field(len(t.entries) - len(t.withdrawn)):
            raise Conflict("full", _("This event has all its teams."))
        rating = _set_team(writer, team, _keep_name(t, team, name), squad, captain)
        writer.append(e.Entered(team, rating, lot=lots.draw_ticket(t)))
        if t.plan.check_in:
            writer.append(e.SeatingNoted(team, e.Seating(checked_in=True)))
    return team


def readmit_team(tournament_id: str, team: str, *, by: User | None) -> None:
    """Bring back a team that has withdrawn."""
    with direct(tournament_id, by) as writer:
        squad = _find_team(writer.state, team).squad
        if (entry := writer.state.entries[team]).status != "in":
            _require_place(writer.state, team)
            for player in _read_players(squad):
                require_member(player)
            writer.append(e.Entered(team, entry.rating))


def change_team(
    tournament_id: str,
    team: str,
    name: str | None = None,
    squad: Sequence[Player] | None = None,
    captain: str | None = None,
    *,
    by: Actor,
) -> None:
    """Change what is given. A captain can only put the squad in another order. Published line-ups stay."""
    with write_tournament(tournament_id, by) as writer:
        t = writer.state
        old, desk = _find_team(t, team), _require_captain_or_desk(t, team, by)
        squad = _read_players(old.squad) if squad is None else squad
        members = {player.id for player in squad}
        if captain is None:
            captain = old.captain if old.captain in members else ""
        kept = old.name if name is None else _keep_name(t, team, name)
        if not desk and (kept, members, captain) != (old.name, set(old.squad), old.captain):
            raise Forbidden(
                "directors-only", _("A captain can change the order. For anything else, ask the organiser.")
            )
        if Team(kept, tuple(player.id for player in squad), captain) != old:
            _set_team(writer, team, kept, squad, captain)


def set_line_up(
    tournament_id: str, round_number: int, team: str, players: Sequence[str], *, by: Actor
) -> None:
    """Say who plays on each board of a published round; "" leaves a board empty, and so forfeits it."""
    with write_tournament(tournament_id, by) as writer:
        t = writer.state
        squad, desk = _find_team(t, team).squad, _require_captain_or_desk(t, team, by)
        if not (meeting := find_team_match(t, round_number, team)):
            raise NotFound("no-such-match", _("This team has no match in that round."))
        side = meeting.players.index(team)
        old, new = meeting.line_ups[side], (*players, *[""] * (t.plan.team_boards - len(players)))
        if new == old:
            return
        _check_line_up(new, t.plan.team_boards, {*squad, *old})
        if not takes_line_ups(t, meeting, at_desk=desk):
            raise Conflict("round-over", _("This match is over, so its line-up cannot change."))
        if (left := None if desk else _count_time_to_appear(t, meeting)) == 0:
            raise Conflict(
                "too-late", _("The time to appear has passed. Ask the organiser to change the line-up.")
            )
        changed = [board for board in t.boards_of(meeting) if board.players[side] != new[board.number - 1]]
        if fixed := list_fixed_boards(t, meeting, at_desk=desk) & {board.number for board in changed}:
            raise Conflict("table-begun", _("Board %d has begun, so its players stay.") % min(fixed))
        if (
            t.section
            and not desk
            and (busy := list(describe_double_seats(t, set(new) - set(old), lock_others(t))))
        ):
            raise Conflict("plays-elsewhere", " ".join(busy))
        games.call_off_games([board.match for board in changed if board.match], actor=writer.actor)
        writer.append(LinedUp(*meeting.key, side, new))
        meeting = writer.state.rounds[round_number - 1].team_matches[meeting.table]
        fresh = [writer.state.boards_of(meeting)[board.number - 1].match for board in changed]
        open_matches(writer, seated := list(filter(None, fresh)))
        # A change buys no time, but an opponent who was at the old table needs enough to come to the new.
        if left:
            keys = {match.key for match in seated}
            due = [
                match for match in writer.state.unfinished if match.key in keys and needs_game(match, t.plan)
            ]
            games.make_games(writer, due, max(left, min(t.plan.appear_within, RETURN_WITHIN_SECONDS)))


def _count_time_to_appear(t: TournamentState, meeting: TeamMatch) -> int | None:
    """Count the seconds that are left of an online match's time to appear. With real cards there is no limit."""
    if meeting.paper or t.plan.by_arrangement:
        return None
    its_round, now = t.rounds[meeting.round - 1], timezone.now()
    used = now - its_round.clock_from - uptime.lost_between(its_round.credited_until, now)
    return max(t.plan.appear_within - max(int(used.total_seconds()), 0), 0)


def list_fixed_boards(t: TournamentState, meeting: TeamMatch, *, at_desk: bool = False) -> set[int]:
    """List the boards, from 1, whose players can no longer change."""
    boards = t.boards_of(meeting)
    if not takes_line_ups(t, meeting, at_desk=at_desk) or (
        not at_desk and _count_time_to_appear(t, meeting) == 0
    ):
        return {board.number for board in boards}
    # A captain cannot undo a forfeit that the desk has given.
    return {
        board.number
        for board in boards
        if board.match and ((board.result and not at_desk) or games.have_begun([board.match]))
    }


def forfeit_team_match(
    tournament_id: str,
    round_number: int,
    table: int,
    winner: Seat | None,
    *,
    by: User | None,
    reason: str = "",
) -> None:
    """Give a side every board, or with None neither. If a board has a result, that takes a reason."""
    with direct(tournament_id, by) as writer:
        give_forfeit(writer, find_meeting(writer.state, round_number, table), winner, reason, by)


def lift_team_forfeit(
    tournament_id: str, round_number: int, table: int, *, by: User | None, reason: str
) -> None:
    """Have the boards decide the match again. One that can no longer be played stays forfeited by itself."""
    with direct(tournament_id, by) as writer:
        if (meeting := find_meeting(writer.state, round_number, table)).forfeit:
            boards = writer.state.matches_in(meeting)
            for match in boards:
                require_neutral(writer, match)
            resumes = can_resume(writer.state, meeting)
            writer.append(TeamForfeitLifted(round_number, table, keep_reason(reason, by), resumes))
            for was, now in zip(boards, writer.state.matches_in(meeting), strict=True):
                # With no game and no forfeit, it would count as lost by both.
                if was.forfeit and not (now.forfeit or now.counted) and writer.state.result_of(now):
                    writer.append(was.forfeit)


def drop_erased(tournament_id: str, player_id: str) -> None:
    """Take an erased person out of their squad, and forfeit any board that waits for them. The team plays on."""
    with write_tournament(tournament_id, None) as writer:
        t = writer.state
        key = t.team_of[player_id]
        if player_id in (team := t.teams[key]).squad:
            squad = tuple(player for player in team.squad if player != player_id)
            captain = "" if team.captain == player_id else team.captain
            writer.append(TeamSet(key, team.name, squad, captain, t.entries[key].rating))
        for match in t.unfinished:
            if player_id in match.players:
                forfeit_match(writer, match, 1 - match.players.index(player_id))


def find_meeting(t: TournamentState, round_number: int, table: int) -> TeamMatch:
    if 1 <= round_number <= len(t.rounds) and (meeting := t.rounds[round_number - 1].team_matches.get(table)):
        return meeting
    raise NotFound("no-such-match", _("There is no such team match in this round."))


def _find_team(t: TournamentState, team: str) -> Team:
    if team not in t.teams:
        raise NotFound("not-entered", _("That team has not entered this tournament."))
    return t.teams[team]


def _require_place(t: TournamentState, team: str) -> None:
    if not takes_entry_of(t, team, at_desk=True):
        raise Conflict("entries-closed", _("This tournament takes no more entries."))


def _require_captain_or_desk(t: TournamentState, team: str, by: Actor) -> bool:
    desk = by is None or may_direct(t, by)
    if not desk and player_id_of(by) != t.teams[team].captain:
        raise Forbidden("captains-only", _("Only the team's captain or the organiser may do this."))
    if t.cancelled or (t.finished_at and not desk):
        raise Conflict("over", _("This tournament is over."))
    return desk


def _keep_name(t: TournamentState, team: str, typed: str) -> TextRef:
    name, texts = clean_name(typed), read_texts(each.name for each in t.teams.values())
    if not 0 < len(name) <= NAME_LENGTH:
        raise Refusal("bad-name", _("A team needs a name, of up to %d characters.") % NAME_LENGTH)
    if any(texts[each.name.id].casefold() == name.casefold() for key, each in t.teams.items() if key != team):
        raise Conflict("name-taken", _("There is already a team called “%s”.") % name)
    old = t.teams[team].name if team in t.teams else None
    return old if old and texts[old.id] == name else keep_text(name)


def _set_team(
    writer: TournamentWriter, team: str, name: TextRef, squad: Sequence[Player], captain: str
) -> int:
    """Check and append a team. Give its rating, which is the mean of those on its boards."""
    t, members = writer.state, tuple(player.id for player in squad)
    if not 0 < len(members) <= MOST_IN_A_SQUAD:
        raise Refusal("bad-squad", _("A squad has from 1 to %d players.") % MOST_IN_A_SQUAD)
    if len(set(members)) < len(members):
        raise Refusal("bad-squad", _("A player is named twice."))
    if captain and captain not in members:
        raise Refusal("bad-captain", _("The captain must be in the squad. List a non-playing captain last."))
    for player in squad:
        if t.team_of.get(player.id, team) != team:
            raise Conflict("in-another-team", _("%s is in another team, or has played for one.") % player)
        if player.id not in t.team_of:
            require_member(player)
    # With no actor it is a simulation, which makes up the results of its paper tables.
    if t.plan.venue == "mixed" or (t.plan.venue == "paper" and writer.actor):
        reject_bots(squad)
    ratings = ratings_of(squad[: t.plan.team_boards], t.plan.terms.rule_set)
    rating = round(mean(standing.rating for standing in ratings.values()))
    writer.append(TeamSet(team, name, members, captain, rating))
    return rating


def _check_line_up(players: Sequence[str], boards: int, squad: set[str]) -> None:
    named = list(filter(None, players))
    if len(players) > boards:
        raise Refusal(
            "bad-line-up", ngettext("A team has %d board.", "A team has %d boards.", boards) % boards
        )
    if len(set(named)) < len(named):
        raise Refusal("bad-line-up", _("A player is named twice."))
    if not set(named) <= squad:
        raise Refusal("bad-line-up", _("Only the team's own squad can play for it."))


def _read_players(player_ids: Sequence[str]) -> list[Player]:
    players = players_by_id(player_ids)
    return [players[each] for each in player_ids]
