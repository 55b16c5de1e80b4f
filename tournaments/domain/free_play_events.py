"""The events of play without rounds. A match is kept as a round of one table, so `round` is a serial number."""

from typing import Literal

from games.eventlog.events import Event, event

from .events import Table


@event("tournament.play_opened")
class PlayOpened(Event, frozen=True):
    """Matches may begin, for the first time or after a close."""


@event("tournament.play_closed")
class PlayClosed(Event, frozen=True):
    """No more matches begin. Those in play finish, and count."""


@event("tournament.player_paused")
class PlayerPaused(Event, frozen=True):
    player: str
    paused: bool


@event("tournament.opponent_asked")
class OpponentAsked(Event, frozen=True):
    """A player would like to meet this opponent next. With none, the wish is taken back or declined."""

    player: str
    opponent: str


#: A match was "paired" from the queue, "chosen" by its players or the desk, or "recorded" after it was played.
How = Literal["paired", "chosen", "recorded"]


@event("tournament.match_paired")
class MatchPaired(Event, frozen=True):
    round: int
    table: Table
    how: How


@event("tournament.match_called_off")
class MatchCalledOff(Event, frozen=True):
    """The match counts for nobody, as if it had never been paired."""

    round: int
    table: int
