"""Telling a player that a game or a message is waiting for them, or that their clock has started."""

from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from accounts.notices.messages import message
from accounts.notices.services import notify, retract, retract_each
from games.domain.state import GameState
from games.engine import Seat
from games.eventlog.streams import Change
from games.models import Game
from piquet_site.core.deadlines import sweep
from piquet_site.core.outbox import Outbox
from piquet_site.core.transactions import hold_lock, writing

from .challenges import AboutOpponent

# A player who answers within these times was there anyway, and gets no mail.
RETURN_GRACE = timedelta(seconds=15)
START_GRACE = timedelta(minutes=2)
TURN_GRACE = timedelta(minutes=10)

#: Each row names a game, and a player who no longer needs the notice of its start.
SEEN_STARTS = Outbox("seen starts")


@message("game.opponent_came", kind="reminder")
class OpponentCame(AboutOpponent, frozen=True):
    sentence = _("%(name)s is at the table. Come back now to begin your game.")


@message("game.began", kind="reminder")
class Began(AboutOpponent, frozen=True):
    sentence = _("Your game with %(name)s has begun. Your clock runs whenever it is your turn.")


@message("game.resumed", kind="reminder")
class Resumed(AboutOpponent, frozen=True):
    sentence = _("Your game with %(name)s has resumed. Your clock runs whenever it is your turn.")


@message("game.your_turn", kind="your-turn")
class YourTurn(AboutOpponent, frozen=True):
    sentence = _("It is your turn against %(name)s.")


@message("chat.written", kind="your-turn")
class OpponentWrote(AboutOpponent, frozen=True):
    sentence = _("%(name)s has written to you at the table.")


def call_to_table(change: Change[GameState]) -> None:
    """Call back a player who was ready before the opponent came, for as long as the game waits."""
    game, before, after = change.after, _find_absent_seats(change.before), _find_absent_seats(change.after)
    for seat in before - after:
        retract([game.setup.players[seat]], key=f"return:{game.id}")
    for seat in after - before:
        _tell(game, seat, OpponentCame, f"return:{game.id}", RETURN_GRACE)


def tell_of_start(change: Change[GameState]) -> None:
    """Tell those who may not be looking that a quick game has begun or resumed, until they move."""
    before, game = change.before, change.after
    if before is None or not game.setup.terms.is_quick:
        return
    if game.turn is not None and before.turn is None:
        if before.started_at:  # The notice of an earlier start has the same key, and would block this one.
            hold_lock(SEEN_STARTS.name)  # Or a sweep that is under way could take back the new one.
            retract(game.setup.players, key=f"start:{game.id}")
            SEEN_STARTS.clear(SEEN_STARTS.read(game.id))
        for seat in game.seats_to_notify:
            if not game.setup.bots[seat]:
                _tell(game, seat, Resumed if before.paused_until else Began, f"start:{game.id}", START_GRACE)
    for seat in _find_seats_to_notify(before) - _find_seats_to_notify(game):
        SEEN_STARTS.put(game.id, game.setup.players[seat])


@sweep(every=1)
def sweep_seen_starts() -> None:
    """Take back the notices together: as a round begins, doing so one by one would cost more than the moves."""
    if SEEN_STARTS.subjects().exists():
        with writing(lock=SEEN_STARTS.name):
            seen = SEEN_STARTS.read_oldest()
            retract_each({(player_id, f"start:{game_id}") for game_id, player_id in seen.values()})
            SEEN_STARTS.clear(seen)


def tell_of_turn(change: Change[GameState]) -> None:
    """Tell whoever must move in a slow game, and withdraw the notice of the turn before."""
    game, clock = change.after, change.after.setup.terms.clock
    if clock is None or not clock.is_slow or any(game.setup.bots):
        return
    if game.turn == (change.before.turn if change.before else None):
        return
    retract(game.setup.players, key=f"turn:{game.id}")
    if game.turn is not None:
        _tell(game, game.turn, YourTurn, f"turn:{game.id}", TURN_GRACE)


def _find_absent_seats(game: GameState | None) -> frozenset[Seat]:
    return game.left_table if game and game.status == "waiting" else frozenset()


def _find_seats_to_notify(game: GameState) -> frozenset[Seat]:
    """Find who still needs the notice. Once the game is over it only serves to explain a loss on time."""
    return frozenset() if game.verdict and game.verdict.ending != "time" else game.seats_to_notify


def _tell(game: GameState, seat: Seat, news: type[AboutOpponent], key: str, grace: timedelta) -> None:
    players, url = game.setup.players, Game(id=game.id).get_absolute_url()
    notify({players[seat]: news(players[1 - seat])}, key=key, url=url, mail_after=grace)
