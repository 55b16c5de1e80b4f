"""A game event by event, for players' replays and directors' audits."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players.services import players_by_id
from games import engine
from games.domain.events import CardsDealt, Moved, ResultEntered
from games.domain.outcome import Outcome
from games.domain.play import GAME
from games.domain.replay import Angle, Step, find_new_scores, find_undone, see, sees_hand, unfold
from games.eventlog import store
from games.eventlog.events import Value
from games.eventlog.texts import read_text
from games.services.replay_access import find_last_shown
from piquet_site.core.errors import NotFound

from .replay_sentences import describe_step


class Entry(Value, frozen=True):
    """An event in a list."""

    sequence: int
    type: str
    at: datetime
    actor: str
    text: str
    #: A ruling took this move back, or voided its deal.
    undone: bool


class Frame(Value, frozen=True):
    """The game just after one event, from one angle."""

    event: Entry
    angle: Angle
    #: Why a result was corrected.
    reason: str
    time_left_ms: tuple[int, int] | None
    #: What the mover could have done, if this angle shows their hand.
    legal: engine.Legal | None
    scored: list[engine.Score]
    outcome: Outcome | None
    play: engine.View


class Viewer:
    """A game's history, with every card hidden that this user may not see."""

    def __init__(self, game_id: str, user: User | None) -> None:
        self.steps = unfold(store.history(GAME, game_id))
        if not self.steps or self.steps[-1].after.removed:
            raise NotFound("not-found", _("There is nothing at this address."))
        self.game = game = self.steps[-1].after
        self.last_shown = find_last_shown(game, user)
        people = players_by_id({*game.setup.players, *(step.recorded.actor for step in self.steps)} - {""})
        self._names = {key: player.name for key, player in people.items()}
        self.names = (self._names[game.setup.players[0]], self._names[game.setup.players[1]])
        self._undone = find_undone(self.steps)

    @property
    def deals(self) -> list[Step]:
        """The steps at which cards were dealt, void deals included."""
        return [step for step in self.steps if isinstance(step.recorded.event, CardsDealt)]

    def entry(self, step: Step, angle: Angle, *, ahead: bool = False) -> Entry:
        recorded = step.recorded
        actor = self._names.get(recorded.actor, "")
        text = describe_step(
            step, self._limit_angle(step, angle), self.names, actor or _("The desk"), ahead=ahead
        )
        return Entry(
            step.sequence, recorded.event.type, recorded.at, actor, text, step.sequence in self._undone
        )

    def frame(self, sequence: int, angle: Angle) -> Frame:
        if not 1 <= sequence <= len(self.steps):
            raise NotFound("no-such-event", _("This game has no such event."))
        step = self.steps[sequence - 1]
        angle, event = self._limit_angle(step, angle), step.recorded.event
        knew = isinstance(event, Moved) and sees_hand(angle, event.seat)
        return Frame(
            event=self.entry(step, angle),
            angle=angle,
            reason=read_text(event.reason) if isinstance(event, ResultEntered) else "",
            time_left_ms=step.after.clocks_at(step.recorded.at),
            legal=see(step.before, angle).legal if knew else None,
            scored=find_new_scores(step, angle),
            outcome=step.after.outcome,
            play=see(step.after, angle),
        )

    def _limit_angle(self, step: Step, angle: Angle) -> Angle:
        return angle if step.sequence <= self.last_shown else "spectator"
