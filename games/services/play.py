"""What players and organisers can do to a game. Pages, the API and tasks all come through here."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils.translation import gettext as _

from games import engine
from games.domain import events as e
from games.domain import shuffle
from games.domain.check import Objection, check
from games.domain.moves import Move
from games.domain.play import GAME
from games.domain.state import GameState
from games.engine import Seat
from games.eventlog import store
from games.eventlog.events import Event, TextRef
from games.eventlog.texts import keep_text
from games.models import Seed
from piquet_site.core import uptime
from piquet_site.core.errors import Conflict, Forbidden, NotFound, Refusal, translate

GameWriter = store.Writer[GameState]
# Every other objection is to how the game now stands.
_REFUSALS: dict[str, type[Refusal]] = {"not-yours": Forbidden, "no-such-dispute": NotFound}


@contextmanager
def write_game(game_id: str, *, actor: str = "") -> Iterator[GameWriter]:
    """How every service writes to an existing game."""
    with store.write(GAME, game_id, actor=actor) as writer:
        was_timed = writer.state.due_at is not None
        _keep_time(writer)
        carry_on(writer)
        yield writer
        carry_on(writer)
        # A wait that has just begun is measured by the clock as it now is.
        if writer.state.due_at and not was_timed and (era := uptime.current_era()) > writer.state.era:
            writer.append(e.ClockSetBack(era, 0), actor="")


def append_checked(writer: GameWriter, event: Event) -> None:
    """Append an event, or refuse it for the reason for which `verify` would."""
    try:
        check(event, writer.state, writer.actor, writer.now)
    except Objection as objection:
        raise _REFUSALS.get(objection.rule, Conflict)(objection.rule, translate(objection)) from objection
    writer.append(event)


def carry_on(writer: GameWriter) -> None:
    """Reopen a game that has lost its result, deal while it needs cards, and close it if its result has changed."""
    if writer.state.outcome and not writer.state.verdict:
        writer.append(e.GameReopened(), actor="")
        if not (writer.state.setup.paper or writer.state.setup.board_set):
            commit_seed(writer, keep_seed())
    secret = ""
    while (
        (game := writer.state).status == "playing"
        and not game.setup.paper
        and (need := engine.needs(game.cards))
    ):
        secret = secret or secret_of(game)
        pack = game.next_pack(secret)
        writer.append(e.CardsCut((pack[0], pack[1])) if need == "cut" else e.CardsDealt(pack), actor="")
    if (outcome := game.due_outcome) and outcome != game.outcome:
        writer.append(e.GameClosed(outcome), actor="")
    if outcome and game.seed_hash and not (game.seed or game.boards_are_secret):
        writer.append(e.SeedRevealed(secret_of(game)), actor="")


def keep_seed(secret: str | None = None) -> str:
    """Store a seed, a new one unless it is given, and give its hash."""
    secret = secret or secrets.token_hex(32)
    seed = Seed(hash=shuffle.commitment(secret), secret=secret)
    Seed.objects.bulk_create([seed], ignore_conflicts=True)  # A repeated simulation repeats its seeds.
    return seed.hash


def commit_seed(writer: GameWriter, seed_hash: str) -> None:
    """Publish a seed's hash, and seat the computer players."""
    writer.append(e.SeedCommitted(seed_hash), actor="")
    setup = writer.state.setup
    for seat in engine.SEATS:
        if setup.bots[seat]:
            writer.append(
                e.SeatReady(seat, shuffle.fill_in(seed_hash, seat), True), actor=setup.players[seat]
            )


def secret_of(game: GameState) -> str:
    return Seed.objects.get(hash=game.seed_hash).secret


def _keep_time(writer: GameWriter) -> None:
    """Allow for any outage or jump of the clock, and only then hold a player to the deadline."""
    game = writer.state
    if game.due_at is None:
        return
    era, by = uptime.count_shift(game.era, game.credited_until, writer.now)
    ms = by // timedelta(milliseconds=1)
    if era > game.era:
        writer.append(e.ClockSetBack(era, ms), actor="")
    elif ms > 0:
        writer.append(e.DowntimeCredited(ms), actor="")
    if (until := writer.state.paused_until) and until <= writer.now:
        writer.append(e.PlayResumed(), actor="")
    if (deadline := (game := writer.state).deadline) and deadline <= writer.now:
        writer.append(e.NotBegun() if game.turn is None else e.TimeRanOut(game.turn), actor="")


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
