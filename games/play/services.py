"""What players and organisers can do to a game. Pages, the API and tasks all come through here."""

from django.utils.translation import gettext as _

from games import engine
from games.engine import Seat
from games.eventlog.events import TextRef
from games.eventlog.texts import keep_text
from piquet_base.errors import Conflict, Forbidden, Refusal, translate

from . import events as e
from . import shuffle
from .flow import GameWriter, append_checked, write_game
from .moves import Move
from .state import GameState


class StaleMove(Conflict):
    """The game has moved on since the player last saw it."""

    def __init__(self, game: GameState) -> None:
        super().__init__("stale-move", _("The game has moved on since you chose that move."))
        self.game = game


def say_ready(game_id: str, player_id: str, entropy: str = "", *, on_page: bool = False) -> GameState:
    """Sit down, adding randomness to the shuffle. Saying it again changes nothing.

    A player who says it `on_page` may wander off, so is asked again before a quick clock starts.
    """
    if entropy and not shuffle.is_entropy(entropy):
        raise Refusal("bad-entropy", _("Randomness is up to 64 letters and digits."))
    with write_game(game_id, actor=player_id) as writer:
        game = writer.state
        seat = own_seat(game, player_id)
        if game.status == "waiting" and not game.ready[seat]:
            if game.may_have_left(1 - seat, writer.now):
                writer.append(e.LeftTable(1 - seat), actor="")
            lapses = on_page and game.setup.terms.is_quick
            if seat in game.away:
                writer.append(e.Returned(seat, lapses))
            else:
                randomness = entropy or shuffle.fill_in(game.seed_hash, seat)
                writer.append(e.SeatReady(seat, randomness, not entropy, lapses))
    return writer.state


def make_move(game_id: str, player_id: str, move: Move, *, number: int, key: str = "") -> GameState:
    """Play the move that answers move `number`. A repeat of a request `key` appends nothing."""
    with write_game(game_id, actor=player_id) as writer:
        game = writer.state
        seat = own_seat(game, player_id)
        if earlier := game.requests.get((seat, key)):
            if (earlier.number, earlier.move) != (number, move):
                raise Conflict("key-reused", _("That request key was used for a different move."))
        else:
            require_open(game)
            if number != game.number:
                raise StaleMove(game)
            append_move(writer, seat, move, key)
    return writer.state


def append_move(writer: GameWriter, seat: Seat, move: Move, key: str = "") -> None:
    game = writer.state
    if game.paused_until:
        raise Conflict("paused", _("Play has stopped for a dispute."))
    if game.turn is None:
        raise Conflict("not-in-play", _("The game is not in play."))
    time_left = game.time_after(seat, move, writer.now)
    try:
        writer.append(
            e.Moved(seat, game.number, move, time_left), actor=game.setup.players[seat], request_key=key
        )
    except engine.IllegalMove as error:
        raise Refusal(error.rule, translate(error)) from error


def resign(game_id: str, player_id: str) -> GameState:
    with write_game(game_id, actor=player_id) as writer:
        seat = own_seat(writer.state, player_id)
        require_open(writer.state)
        if writer.state.setup.paper:
            raise Conflict("paper-game", _("A game on paper ends when its result is reported."))
        writer.append(e.Resigned(seat))
    return writer.state


def call_time(game_id: str, *, actor: str = "") -> None:
    """Make the deal in hand an online game's last, if the game has begun and not ended."""
    with write_game(game_id, actor=actor) as writer:
        if writer.state.cards.deal and not (writer.state.verdict or writer.state.cards.time_called):
            writer.append(e.TimeCalled())


def call_off(game_id: str, *, actor: str = "", reason: TextRef | None = None) -> None:
    """End a game without a result. One that it has already is set aside only with a reason."""
    with write_game(game_id, actor=actor) as writer:
        verdict = writer.state.verdict
        if not verdict or (reason and verdict.ending != "annulled"):
            append_checked(writer, e.CalledOff(reason))


def enter_result(game_id: str, totals: tuple[int, int], *, actor: str, reason: str = "") -> GameState:
    """Set a game's totals on an organiser's word. Changing a result takes a reason; repeating it does nothing.

    It settles what the players have reported. She may enter her own result, unless the game is contested.
    """
    with write_game(game_id, actor=actor) as writer:
        earlier = writer.state.outcome
        if earlier and earlier.ending == "entered" and earlier.totals == totals:
            return writer.state
        append_checked(writer, e.ResultEntered(totals, keep_text(reason, author=actor) if reason else None))
    return writer.state


def own_seat(game: GameState, player_id: str) -> Seat:
    seat = game.seat_of(player_id)
    if seat is None:
        raise Forbidden("not-your-game", _("You are not playing in this game."))
    return seat


def require_open(game: GameState) -> None:
    if game.verdict:
        raise Conflict("game-over", _("The game is over."))
