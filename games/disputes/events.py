"""What can happen in a dispute. Pure. A game's disputes are numbered from 1, as are its rulings."""

from games.engine import Seat
from games.eventlog.events import Event, TextRef, event

from .decisions import Decision


@event("game.dispute_raised")
class DisputeRaised(Event, frozen=True):
    """About one event, one deal, or with neither the whole game."""

    seat: Seat
    reason: TextRef
    sequence: int | None = None
    deal: int | None = None
    pause_seconds: int = 0


@event("game.dispute_noted")
class DisputeNoted(Event, frozen=True):
    """An answer, a question or more evidence, from a player or a director."""

    dispute: int
    text: TextRef


@event("game.dispute_withdrawn")
class DisputeWithdrawn(Event, frozen=True):
    dispute: int


@event("game.director_named")
class DirectorNamed(Event, frozen=True):
    dispute: int
    director: str


@event("game.cards_inspected")
class CardsInspected(Event, frozen=True):
    """A director may now see the hidden cards of a running game, as far as this event."""

    dispute: int


@event("game.ruled")
class Ruled(Event, frozen=True):
    decision: Decision
    reason: TextRef
    dispute: int | None = None
    #: Whether it ends that dispute.
    final: bool = True
