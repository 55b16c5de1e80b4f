"""An evening with no rounds: pairing whoever is free, pausing, choosing an opponent, and closing."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players.services import players_by_id
from games.services import paper, recording
from piquet_site.core.errors import Conflict, Refusal
from tournaments.domain import drop_in
from tournaments.domain import events as e
from tournaments.domain.free_play_events import OpponentAsked, PlayClosed, PlayerPaused, PlayOpened
from tournaments.domain.matches import Match
from tournaments.domain.state import TournamentState

from . import games
from .advance import TournamentWriter, call_off_match, seat_match
from .entries import find_entry
from .free_play import pair_free_players
from .organising import reject_bots
from .results import enter_totals
from .rounds import find_match
from .writing import Actor, direct, may_direct, require_neutral, require_self_or_desk, write_tournament


def pair_now(tournament_id: str, *, by: User | None) -> list[Match]:
    """Pair whoever is free, beginning the evening if it has not begun."""
    with direct(tournament_id, by) as writer:
        _require_open(writer, desk=True)
        return pair_free_players(writer, actor=writer.actor)


def set_paused(tournament_id: str, player_id: str, paused: bool, *, by: Actor) -> None:
    """Stay out of the queue, after any match in play, or join the back of it."""
    with write_tournament(tournament_id, by) as writer:
        require_self_or_desk(writer.state, [player_id], by)
        _require_here(writer.state, player_id)
        if paused != writer.state.attendance[player_id].paused:
            writer.append(PlayerPaused(player_id, paused))


def ask(tournament_id: str, player_id: str, opponent: str, *, by: Actor) -> None:
    """Ask to play somebody next, or with "" take that back. If both ask, they meet once both are free."""
    with write_tournament(tournament_id, by) as writer:
        require_self_or_desk(writer.state, [player_id], by)
        _require_here(writer.state, player_id, *filter(None, [opponent]))
        _require_open(writer, desk=False)
        if opponent and (min(player_id, opponent), max(player_id, opponent)) in writer.state.apart:
            raise Conflict("kept-apart", _("Ask the organiser to arrange this match."))
        if opponent != writer.state.attendance[player_id].wants:
            writer.append(OpponentAsked(player_id, opponent))


def decline(tournament_id: str, player_id: str, asker: str, *, by: Actor) -> None:
    with write_tournament(tournament_id, by) as writer:
        require_self_or_desk(writer.state, [player_id], by)
        _require_here(writer.state, player_id)
        if asker in writer.state.attendance and writer.state.attendance[asker].wants == player_id:
            writer.append(OpponentAsked(asker, ""))


def choose(tournament_id: str, first: str, second: str, *, by: User | None) -> Match:
    """Seat two players at the desk. Players themselves `ask`, since it takes the word of both."""
    with direct(tournament_id, by) as writer:
        _require_here(writer.state, first, second)
        _require_open(writer, desk=True)
        if busy := drop_in.list_busy(writer.state) & {first, second}:
            raise Conflict("busy", _("%s is still playing.") % players_by_id(busy)[min(busy)])
        key = seat_match(writer, drop_in.order_seats(writer.state, (first, second))).key
    return find_match(writer.state, *key)


def record(
    tournament_id: str, first: str, second: str, totals: tuple[int, int], *, by: Actor, question: bool = False
) -> str:
    """Write down a game that was played with real cards, and give its id.

    It counts at once from the desk, unless the game is her own; else the opponent confirms it.
    With `question`, unlikely totals are refused, and so is a player's record of a game that is known already.
    """
    with write_tournament(tournament_id, by) as writer:
        t = writer.state
        desk = by is None or may_direct(t, by)
        if t.cancelled or not desk:  # The desk can add a game that was forgotten, even after the end.
            require_self_or_desk(t, [first, second], by)
        _require_two(t, first, second)
        if t.plan.venue == "online":
            raise Conflict("online-only", _("This event is played online, so its games record themselves."))
        if t.ended_early or not (desk and t.closed):
            _require_open(writer, desk=desk)
        players = players_by_id([first, second])
        if writer.actor:
            reject_bots(players.values())
        if any(set(match.players) == {first, second} for match in t.unfinished):
            raise Conflict(
                "has-match", _("These two have a match that waits for its result. Enter it there.")
            )
        pair = players[first], players[second]
        # The desk is asked about a repeat before its action is kept.
        if question and not desk and recording.find_same_game(pair, totals, writer.now):
            text = _("These two players have a game with that result on that day already.")
            raise paper.DoubtfulTotals("doubtful-totals", text, doubt="recorded-already")
        match = seat_match(writer, (first, second), "recorded")
        games.make_games(writer, [match])
        match = find_match(writer.state, *match.key)
        if writer.actor in match.players:
            paper.report_result(match.games[0].id, writer.actor, totals, insist=not question)
        else:
            enter_totals(writer, match, match.games[0].id, totals, question=question)
    return match.games[0].id


def call_off(tournament_id: str, round_number: int, table: int, *, by: User | None) -> None:
    """Take out a match that has no result. Its players keep their places in the queue."""
    with direct(tournament_id, by) as writer:
        t = writer.state
        _require_queue(t)
        if not (match := t.match_at(round_number, table)):
            return
        if t.result_of(match) or match.counted:
            raise Conflict("has-result", _("This match has a result. Clear that first."))
        require_neutral(writer, match)
        call_off_match(writer, match)


def close(tournament_id: str, *, by: User | None) -> None:
    """Begin no more matches. It is finished once those in play are."""
    with direct(tournament_id, by) as writer:
        t = writer.state
        if t.plan.has_rounds:
            raise Conflict("has-rounds", _("This tournament ends after its last round."))
        if t.status == "open":
            raise Conflict(
                "nothing-played", _("Nothing has been played. Cancel the tournament, or remove it.")
            )
        if drop_in.is_open(t):
            writer.append(PlayClosed())


def reopen(tournament_id: str, *, by: User | None) -> None:
    """Let matches begin again after a close, even if the last of them has finished."""
    with direct(tournament_id, by) as writer:
        t = writer.state
        if t.ended_early:
            raise Conflict("over", _("This tournament is over."))
        if t.closed and t.plan.ends_at and t.plan.ends_at <= writer.now:
            raise Conflict("past-its-end", _("Its time is up. Give it a later end first."))
        if t.closed:
            writer.append(PlayOpened(), *[e.Reopened()] * bool(t.finished_at))


def _require_queue(t: TournamentState) -> None:
    if not t.plan.stage.pairs_free_players:
        raise Conflict("no-queue", _("This event does not pair whoever is free."))


def _require_open(writer: TournamentWriter, *, desk: bool) -> None:
    """Refuse unless matches may begin. The desk begins the evening by acting."""
    t = writer.state
    _require_queue(t)
    if t.status == "open" and desk:
        writer.append(PlayOpened())
    elif t.status == "open":
        raise Conflict("not-begun", _("Play has not begun yet."))
    elif not drop_in.is_open(t):
        raise Conflict("closed", _("Play has closed, so no more matches begin."))


def _require_two(t: TournamentState, *players: str) -> None:
    _require_queue(t)
    if len(set(players)) < len(players):
        raise Refusal("same-player", _("Choose two different players."))
    if any(find_entry(t, player).status == "waiting" for player in players):
        raise Conflict("not-here", _("That player is on the waiting list."))


def _require_here(t: TournamentState, *players: str) -> None:
    _require_two(t, *players)
    if any(t.entries[player].status != "in" for player in players):
        raise Conflict("not-here", _("That player has left."))
