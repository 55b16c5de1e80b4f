"""Entries, withdrawals, check-in and requested byes."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, Literal

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import Player, User
from accounts.players.services import require_member
from accounts.ratings.queries import ratings_of
from piquet_site.core.errors import Conflict, Forbidden, NotFound, Refusal
from tournaments.domain import draw, swaps
from tournaments.domain import events as e
from tournaments.domain.stages import find_next_stage
from tournaments.domain.state import Entry, TournamentState

from . import games, lots
from .advance import TournamentWriter, forfeit_match
from .organising import reject_bots
from .sections import reject_double_entry
from .writing import Actor, direct, require_neutral, require_self_or_desk, write_tournament


def enter(tournament_id: str, *, by: User | Player) -> Entry:
    """Enter oneself, or come back. When the tournament is full, join its waiting list."""
    player = by.player if isinstance(by, User) else by
    with write_tournament(tournament_id, by) as writer:
        t = writer.state
        if t.parent:
            raise Forbidden("organiser-enters", _("The organiser enters the players of this event."))
        if _status(t, player.id) not in ("in", "waiting"):
            reject_double_entry(t, player.id)
            _enter(writer, player, _ratings(t, [player]), waiting=t.places_left == 0)
    return writer.state.entries[player.id]


def admit(
    tournament_id: str,
    players: Sequence[Player],
    *,
    by: User | None,
    checked_in: bool = False,
    over_limit: bool = True,
) -> TournamentState:
    """Enter players at the desk: walk-ins, returns, and those on the waiting list."""
    with direct(tournament_id, by) as writer:
        ratings = _ratings(writer.state, players)
        for player in players:
            waiting = not over_limit and writer.state.places_left == 0
            if _status(writer.state, player.id) not in ("in", "waiting" if waiting else "in"):
                _enter(writer, player, ratings, waiting=waiting, at_desk=True)
            if checked_in or (player.bot and writer.state.plan.check_in):
                _change_seating(writer, player.id, checked_in=True)
    return writer.state


def withdraw(
    tournament_id: str,
    player_id: str,
    *,
    by: Actor,
    forfeit: bool = True,
    resign: bool = False,
    erased: bool = False,
) -> None:
    """Leave, forfeiting any unfinished match. A paper table is forfeited only by the desk, and with `forfeit`.

    A game in play is resigned if the player is the one who asks, or with `resign` has asked the caller.
    """
    with write_tournament(tournament_id, by) as writer:
        desk = _require_self_or_desk(writer.state, player_id, by)
        if find_entry(writer.state, player_id).status == "withdrawn":
            return
        writer.append(e.Withdrew(player_id, erased))
        _forfeit_unplayed_team_matches(writer, player_id)
        for match in writer.state.unfinished:
            sides = [writer.state.entrant_of(player) for player in match.players]
            if (
                player_id not in sides
                or match.how == "recorded"
                or (match.paper and not (desk and forfeit))
                or games.is_held(match)
            ):
                continue
            player = match.players[sides.index(player_id)]
            if resign or writer.state.entrant_of(writer.actor) == player_id:
                games.resign_game(match, player)
            else:
                require_neutral(writer, match)
            opponent = 1 - sides.index(player_id)
            gone_too = sides[opponent] in writer.state.withdrawn
            forfeit_match(writer, match, None if gone_too else opponent)


def _forfeit_unplayed_team_matches(writer: TournamentWriter, team: str) -> None:
    """Forfeit the whole match if no board has been played. Else the team keeps those, and forfeits the rest."""
    t = writer.state
    for meeting in t.team_matches:
        if (
            team in meeting.players
            and not t.result_of(meeting)
            and not games.have_begun(t.matches_in(meeting))
        ):
            opponent = 1 - meeting.players.index(team)
            forfeit_match(writer, meeting, None if meeting.players[opponent] in t.withdrawn else opponent)


def remove(tournament_id: str, player_id: str, *, by: User | None) -> None:
    """Take out an entry that was a mistake. Somebody who has been in a round withdraws instead."""
    with direct(tournament_id, by) as writer:
        if player_id not in writer.state.entries:
            return
        if not is_removable(writer.state, player_id):
            raise Conflict("has-played", _("This player is in a published round. Withdraw them instead."))
        writer.append(e.EntryRemoved(player_id))


def is_removable(t: TournamentState, player_id: str) -> bool:
    return not any(player_id in each.sheet.players or player_id in each.sheet.seeds for each in t.rounds)


def check_in(tournament_id: str, player_id: str, *, by: Actor) -> None:
    with write_tournament(tournament_id, by) as writer:
        _require_self_or_desk(writer.state, player_id, by)
        _change_seating(writer, player_id, checked_in=True)


def check_in_all(tournament_id: str, player_ids: Sequence[str], present: bool, *, by: User | None) -> None:
    with direct(tournament_id, by) as writer:
        for player_id in player_ids:
            _change_seating(writer, player_id, checked_in=present)


def change_seating(tournament_id: str, player_id: str, *, by: User | None, **changes: Any) -> None:
    """Change some fields of a player's `Seating`: spare, online, fixed table."""
    with direct(tournament_id, by) as writer:
        plan, table = writer.state.plan, changes.get("table")
        if table and plan.team_boards and (table - plan.first_table) % plan.team_boards:
            tables = ", ".join(map(str, islice(plan.count_tables(), 3)))
            raise Refusal(
                "bad-table", _("A team's first board is at one of the tables %s, and so on.") % tables
            )
        _change_seating(writer, player_id, **changes)
        # Any other draft is made afresh.
        draft = writer.state.draft
        if (
            draft
            and draft.by_hand
            and (sheet := swaps.at_fixed_tables(writer.state, draft.sheet)) != draft.sheet
        ):
            writer.append(e.RoundDrafted(sheet, by_hand=True))


def request_bye(
    tournament_id: str,
    player_id: str,
    round_number: int,
    kind: Literal["half-bye", "absent"] | None,
    *,
    by: User | None,
) -> None:
    """Ask to miss a later round; None takes the request back. Only the desk grants points for it."""
    with write_tournament(tournament_id, by) as writer:
        t = writer.state
        if not _require_self_or_desk(t, player_id, by) and kind == "half-bye":
            raise Forbidden("directors-only", _("Ask the organiser for a bye that earns points."))
        if not (
            t.plan.stage.allows_requested_byes and len(t.rounds) < round_number <= draw.count_table_rounds(t)
        ):
            raise Conflict(
                "no-such-round",
                _(
                    "A bye can be asked for only in a round that is still to come, in a format that allows it."
                ),
            )
        if find_entry(t, player_id).byes.get(round_number) != kind:
            writer.append(e.ByeRequested(player_id, round_number, kind))


def keep_apart(tournament_id: str, first: str, second: str, apart: bool = True, *, by: User | None) -> None:
    with direct(tournament_id, by) as writer:
        if find_entry(writer.state, first) == find_entry(writer.state, second):
            raise Refusal("same-player", _("Choose two different players."))
        pair = (min(first, second), max(first, second))
        if (pair in writer.state.apart) != apart:
            writer.append(e.KeptApart(pair, apart))


def takes_entry_of(t: TournamentState, player_id: str, *, at_desk: bool = False) -> bool:
    """Say whether a player may enter now. Without late entry, a stage takes back only its own players.

    The desk can also seat a latecomer in the last round, and bring a player back until the playoff begins.
    """
    if t.status != "running":
        return t.status == "open"
    if t.closed:
        return False
    if (stage := find_next_stage(t)) and stage.allows_late_entry:
        return True
    may_qualify = stage is not None and not t.bracket_seeds and not is_removable(t, player_id)
    if at_desk and (may_qualify or swaps.is_open_to_swaps(t)):
        return True
    return any(player_id in each.sheet.seeds for each in t.rounds)


def _enter(
    writer: TournamentWriter, player: Player, ratings: dict[str, int], *, waiting: bool, at_desk: bool = False
) -> None:
    t = writer.state
    require_member(player)
    if t.plan.team_boards:
        raise Conflict("teams-only", _("This tournament is for teams. A player enters as part of one."))
    if not takes_entry_of(t, player.id, at_desk=at_desk):
        raise Conflict("entries-closed", _("This tournament takes no more entries."))
    # With no actor it is a simulation, which makes up the results of its paper tables.
    if t.plan.venue == "mixed" or (t.plan.venue == "paper" and writer.actor):
        reject_bots([player])
    lot = 0 if player.id in t.entries else lots.draw_ticket(t)
    writer.append(e.Entered(player.id, ratings[player.id], waiting, lot))


def _ratings(t: TournamentState, players: Sequence[Player]) -> dict[str, int]:
    return {who: standing.rating for who, standing in ratings_of(players, t.plan.terms.rule_set).items()}


def _change_seating(writer: TournamentWriter, player_id: str, **changes: Any) -> None:
    old = find_entry(writer.state, player_id).seating
    if (new := replace(old, **changes)) != old:
        writer.append(e.SeatingNoted(player_id, new))


def _status(t: TournamentState, player_id: str) -> str | None:
    return t.entries[player_id].status if player_id in t.entries else None


def find_entry(t: TournamentState, player_id: str) -> Entry:
    if player_id not in t.entries:
        raise NotFound("not-entered", _("That player has not entered this tournament."))
    return t.entries[player_id]


def _require_self_or_desk(t: TournamentState, entrant: str, by: Actor) -> bool:
    """A captain acts for a team."""
    return require_self_or_desk(t, [t.teams[entrant].captain if entrant in t.teams else entrant], by)
