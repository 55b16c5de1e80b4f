"""What players and organisers can do to a game. Pages, the API and tasks all come through here.

Each service locks the stream, calls `check_clock`, and hands its event to `append_and_advance`.
"""

import secrets
from datetime import timedelta

from django.db import connection
from django.utils.translation import gettext as _

from accounts.models import Player
from games import engine
from games.domain import events as e
from games.domain import pace, shuffle
from games.domain.moves import Move
from games.domain.play import BY_THE_TABLE, GAME, check, due, find_timeout, most_lag_ms, time_after_move
from games.domain.state import GameState
from games.engine import Seat
from games.engine.errors import RuleViolation
from games.eventlog import store
from games.eventlog.events import Event, TextRef
from games.eventlog.texts import keep_text
from games.models import Seed
from piquet_site.core import uptime
from piquet_site.core.errors import Conflict, Forbidden, NotFound, Refusal, translate

GameWriter = store.Writer[GameState]


def make_move(
    game_id: str, player_id: str, move: Move, *, number: int, key: str = "", lag: timedelta = timedelta()
) -> GameState:
    """Play the game's move `number`. A repeat of a request `key`, or of a forced move, appends nothing.

    `lag` is the delay that the server has measured. A little of it is not charged to the clock.
    """
    with store.write(GAME, game_id, actor=player_id) as writer:
        check_clock(writer)
        seat = own_seat(writer.state, player_id)
        earlier = writer.state.requests.get((seat, key))
        forced = writer.state.requests.get((seat, f"{pace.KEY_PREFIX}{number}"))
        if earlier and (earlier.number, earlier.move) != (number, move):
            raise Conflict("key-reused", _("That request key was used for a different move."))
        if not (earlier or (forced and forced.move == move)):
            append_move(writer, seat, move, number=number, key=key, lag=lag)
    return writer.state


def append_move(
    writer: GameWriter, seat: Seat, move: Move, *, number: int, key: str = "", lag: timedelta = timedelta()
) -> None:
    game = writer.state
    lag_ms = max(min(lag // timedelta(milliseconds=1), most_lag_ms(game, writer.now)), 0)
    moved = e.Moved(seat, number, move, time_after_move(game, seat, move, lag_ms, writer.now), lag_ms)
    _append(writer, moved, actor=game.setup.players[seat], key=key)
    advance(writer)


def append_forced_move(writer: GameWriter) -> bool:
    """Make the move of the seat on turn, if it has no choice and its player wants that. Says whether it did."""
    game = writer.state
    seat, move = game.turn, pace.find_forced_move(game)
    if seat is None or move is None:
        return False
    if wanted := Player.objects.filter(id=game.setup.players[seat], plays_forced_moves=True).exists():
        key, lag = f"{pace.KEY_PREFIX}{game.number}", pace.find_usual_lag(game, seat)
        append_move(writer, seat, move, number=game.number, key=key, lag=lag)
    return wanted


def append_and_advance(writer: GameWriter, event: Event) -> None:
    """Append an event or refuse it, then append whatever it makes due."""
    _append(writer, event)
    advance(writer)


def check_clock(writer: GameWriter) -> None:
    """Allow for any outage or jump of the server's clock, then end a pause or a wait that has run out."""
    advance(writer)  # Something is due here only if the stream has lost its last events.
    game = writer.state
    if game.due_at is None:
        return
    era, by = uptime.count_shift(game.era, game.credited_until, writer.now)
    ms = by // timedelta(milliseconds=1)
    if era > game.era:
        _append(writer, e.ClockSetBack(era, ms))
    elif ms > 0:
        _append(writer, e.DowntimeCredited(ms))
    while timeout := find_timeout(writer.state, writer.now):
        # Nobody loses on time on a move that the server was to make for them.
        if not (isinstance(timeout, e.TimeRanOut) and append_forced_move(writer)):
            append_and_advance(writer, timeout)


def advance(writer: GameWriter) -> None:
    """Append all that is due: cut and deal, close the game and reveal its seed, or reopen it."""
    secret = ""
    while next_type := due(game := writer.state):
        if next_type in (e.GameClosed, e.GameReopened):
            _append(writer, e.GameClosed(game.due_outcome) if game.due_outcome else e.GameReopened())
        elif next_type is e.SeedCommitted:
            commit_seed(writer)
        elif next_type is e.SeedRevealed:
            _append(writer, e.SeedRevealed(secret_of(game)))
        else:
            secret = secret or secret_of(game)
            pack = game.next_pack(secret)
            _append(writer, e.CardsCut((pack[0], pack[1])) if next_type is e.CardsCut else e.CardsDealt(pack))
    # A deadline that this write has started belongs to the server's clock as it is now.
    started = writer.before and not writer.before.due_at and game.due_at
    if started and (era := uptime.current_era()) > game.era:
        _append(writer, e.ClockSetBack(era, 0))


def _append(writer: GameWriter, event: Event, *, actor: str = "", key: str = "") -> None:
    """Append an event that passes the same `check` that `verify` makes, or raise a `Refusal`."""
    actor = "" if type(event) in BY_THE_TABLE else actor or writer.actor
    try:
        check(writer.state, event, actor, writer.now)
        writer.append(event, actor=actor, request_key=key)
    except engine.IllegalMove as error:
        raise Refusal(error.rule, translate(error)) from error
    except RuleViolation as error:
        if error.rule == "stale-move":
            raise StaleMove(translate(error), writer.state) from error
        refusal = {"not-yours": Forbidden, "no-such-dispute": NotFound}.get(error.rule, Conflict)
        raise refusal(error.rule, translate(error)) from error


class StaleMove(Conflict):
    """The game has moved on since the player last saw it."""

    def __init__(self, message: str, game: GameState) -> None:
        super().__init__("stale-move", message)
        self.game = game


def say_ready(game_id: str, player_id: str, entropy: str = "", *, on_page: bool = False) -> GameState:
    """Sit down, adding randomness to the shuffle. Saying it again changes nothing.

    A player who says it `on_page` may wander off, so is asked again before a quick clock starts.
    """
    if entropy and not shuffle.is_entropy(entropy):
        raise Refusal("bad-entropy", _("Randomness is up to 64 letters and digits."))
    with store.write(GAME, game_id, actor=player_id) as writer:
        check_clock(writer)
        game = writer.state
        seat = own_seat(game, player_id)
        if game.status == "waiting" and not game.ready[seat]:
            if game.may_have_left(1 - seat, writer.now):
                _append(writer, e.LeftTable(1 - seat))
            expires = on_page and game.setup.terms.is_quick
            if seat in game.left_table:
                append_and_advance(writer, e.Returned(seat, expires))
            else:
                randomness = entropy or shuffle.fill_in(game.seed_hash, seat)
                append_and_advance(writer, e.SeatReady(seat, randomness, not entropy, expires))
    return writer.state


def resign(game_id: str, player_id: str) -> GameState:
    with store.write(GAME, game_id, actor=player_id) as writer:
        check_clock(writer)
        append_and_advance(writer, e.Resigned(own_seat(writer.state, player_id)))
    return writer.state


def call_time(game_id: str, *, actor: str = "") -> None:
    """Make the deal in hand an online game's last, if the game has begun and not ended."""
    with store.write(GAME, game_id, actor=actor) as writer:
        check_clock(writer)
        if writer.state.cards.deal and not (writer.state.verdict or writer.state.cards.time_called):
            append_and_advance(writer, e.TimeCalled())


def call_off(game_id: str, *, actor: str = "", reason: TextRef | None = None) -> None:
    """End a game without a result. A result that it has already is set aside only with a reason."""
    with store.write(GAME, game_id, actor=actor) as writer:
        check_clock(writer)
        verdict = writer.state.verdict
        if not verdict or (reason and verdict.ending != "annulled"):
            append_and_advance(writer, e.CalledOff(reason))


def enter_result(game_id: str, totals: tuple[int, int], *, actor: str, reason: str = "") -> GameState:
    """Set a game's totals for an organiser. Changing a result takes a reason; repeating it does nothing.

    It overrides the players' reports. An organiser may enter her own result, unless the game is disputed.
    """
    with store.write(GAME, game_id, actor=actor) as writer:
        check_clock(writer)
        earlier = writer.state.outcome
        if not (earlier and earlier.ending == "entered" and earlier.totals == totals):
            text = keep_text(reason, author=actor) if reason else None
            append_and_advance(writer, e.ResultEntered(totals, text))
    return writer.state


def own_seat(game: GameState, player_id: str) -> Seat:
    seat = game.seat_of(player_id)
    if seat is None:
        raise Forbidden("not-your-game", _("You are not playing in this game."))
    return seat


def commit_seed(writer: GameWriter, kept: str = "") -> None:
    """Publish the hash of the boards, of the `kept` seed or of a new one, and seat the computer players."""
    setup = writer.state.setup
    seed_hash = setup.board_set or kept or keep_seed()
    _append(writer, e.SeedCommitted(seed_hash))
    for seat in engine.SEATS:
        if setup.bots[seat]:
            _append(
                writer, e.SeatReady(seat, shuffle.fill_in(seed_hash, seat), True), actor=setup.players[seat]
            )


def keep_seed(secret: str | None = None) -> str:
    """Store a seed, a new one unless it is given, and return its hash."""
    return keep_seeds([secret])[0]


def keep_seeds(given: list[str | None]) -> list[str]:
    chosen = [secret or secrets.token_hex(32) for secret in given]
    seeds = [Seed(hash=shuffle.commitment(secret), secret=secret) for secret in chosen]
    Seed.objects.bulk_create(seeds, ignore_conflicts=True)  # A repeated simulation repeats its seeds.
    return [seed.hash for seed in seeds]


def secret_of(game: GameState) -> str:
    # Read by the moves that deal or close a game, where the ORM would add a quarter to the cost.
    with connection.cursor() as cursor:
        cursor.execute("SELECT secret FROM games_seed WHERE hash = %s", [game.seed_hash])
        if (row := cursor.fetchone()) is None:
            raise Seed.DoesNotExist(f"The seed of game {game.id} is missing.")
    return str(row[0])
