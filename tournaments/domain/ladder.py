"""A ladder's own events, and how its rungs follow the rest of the tournament's.

A challenge is a match, and is numbered as its round is.
"""

from dataclasses import replace
from datetime import datetime

from msgspec import structs

from games.eventlog.events import Event, TextRef, event
from tournaments.standings.rungs import Rungs, Step

from .events import PlanChanged, ResultTakenIn
from .matches import Match
from .state import TournamentState


@event("tournament.challenged")
class Challenged(Event, frozen=True):
    """The match that has just been paired is this player's challenge."""

    round: int
    challenger: str


@event("tournament.marked_away")
class MarkedAway(Event, frozen=True):
    player: str
    away: bool


@event("tournament.rung_set")
class RungSet(Event, frozen=True):
    """A director puts a player on a rung, counted from 1. Those between move by one."""

    player: str
    rung: int
    reason: TextRef | None = None


def apply_to_ladder(t: TournamentState, event: Event, at: datetime) -> TournamentState | None:
    rungs = t.rungs
    match event:
        case Challenged(number, challenger):
            rungs = replace(rungs, challengers={**rungs.challengers, number: challenger})
        case MarkedAway(player, away):
            others = {each: since for each, since in rungs.away.items() if each != player}
            rungs = replace(rungs, away=others | {player: at} if away else others)
        case RungSet(player, rung):
            rungs = rungs.after(Step("placed", player, at, rung=rung))
        case _:
            return None
    return structs.replace(t, rungs=rungs)


def follow_ladder(before: TournamentState, t: TournamentState, event: Event, at: datetime) -> TournamentState:
    """Bring the rungs into line with what an event did to the entries or to a match."""
    rungs = t.rungs
    if t.entries is not before.entries or isinstance(event, PlanChanged):
        rungs = _follow_entries(t, at)
    number = t.game_places[event.game][0] if isinstance(event, ResultTakenIn) else getattr(event, "round", 0)
    if number in rungs.challengers:
        step = _read_step(t, number, at)
        if step != _read_step(before, number, at):
            rungs = rungs.with_result(number, step or _keep_place(t, number, at))
    return t if rungs is t.rungs else structs.replace(t, rungs=rungs)


def find_challenge(t: TournamentState, number: int) -> Match | None:
    """Find a challenge's match. None if there is no such challenge, or it was called off."""
    is_known = number in t.rungs.challengers and number <= len(t.rounds)
    return next(iter(t.rounds[number - 1].matches.values()), None) if is_known else None


def was_missed(match: Match) -> bool:
    """Whether its first game ended because somebody did not sit down."""
    return not match.forfeit and [outcome.ending for outcome in match.counted] == ["no-show"]


def find_open_challenge(t: TournamentState, player: str) -> Match | None:
    return next((match for match in t.unfinished if player in match.players), None)


def list_sides(t: TournamentState, match: Match) -> tuple[str, str]:
    """Give the challenger, then the player who was challenged."""
    first, second = match.players
    return (first, second) if t.rungs.challengers[match.round] == first else (second, first)


def list_opponents(t: TournamentState, player: str) -> list[str]:
    """List those whom a player can challenge now: in reach, and like the player in no open challenge."""
    busy = {each for match in t.unfinished for each in match.players}
    in_reach = () if player in busy else t.rungs.list_in_reach(player, t.plan.reach)
    return [each for each in in_reach if each not in busy]


def list_moved(before: TournamentState, after: TournamentState) -> list[tuple[str, int, int]]:
    """List those whom others have passed or who have passed others, each with the old rung and the new."""
    old, new = ({player: rung for rung, player in enumerate(t.rungs.order, 1)} for t in (before, after))
    stayed = zip((each for each in old if each in new), (each for each in new if each in old), strict=True)
    return [(player, old[player], new[player]) for was, player in stayed if was != player]


def _follow_entries(t: TournamentState, at: datetime) -> Rungs:
    rungs, on = t.rungs, set(t.rungs.order)
    entered = {player: entry for player, entry in t.entries.items() if entry.status == "in"}
    for player in rungs.order:
        if player not in entered:
            # The result comes later, when the rung would be gone. It must count as if it had come first.
            if (match := find_open_challenge(t, player)) and (sides := list_sides(t, match))[1] == player:
                rungs = rungs.with_result(match.round, Step("open", sides[0], at, player, match.round))
            away = {each: since for each, since in rungs.away.items() if each != player}
            rungs = replace(rungs.after(Step("left", player, at)), away=away)
    for player in entered:
        if player not in on:
            rungs = rungs.after(Step("joined", player, at))
    return rungs


def _keep_place(t: TournamentState, number: int, at: datetime) -> Step | None:
    """Keep a cleared result's place if the challenged player has left, since their rung is there no longer."""
    if (match := find_challenge(t, number)) is None:
        return None
    challenger, opponent = list_sides(t, match)
    return None if opponent in t.rungs.order else Step("open", challenger, at, opponent, number)


def _read_step(t: TournamentState, number: int, at: datetime) -> Step | None:
    match = find_challenge(t, number)
    # A missed time moves nobody: the match is arranged again or, past its deadline, forfeited.
    if match is None or t.result_of(match) is None or was_missed(match):
        return None
    challenger, opponent = list_sides(t, match)
    return Step("won" if t.winner_of(match) == challenger else "not-won", challenger, at, opponent, number)
