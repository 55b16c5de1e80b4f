import random
import time
from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from piquet_site.core import thinking, uptime
from piquet_site.core.deadlines import hand_out, run_for_each, soon, sweep
from piquet_site.core.transactions import writing

from .bots import THINKERS
from .domain.play import GAME
from .domain.state import GameState
from .eventlog import store
from .eventlog.streams import Change
from .models import DealReview, Game
from .services import background, chat, forced, play
from .services.computer import pause_before_moving, play_computer_turns, think_and_move
from .services.review import review_next_deal


@sweep(every=1)
def sweep_clocks() -> None:
    due = Game.objects.filter(due_at__lte=uptime.confirmed_until())
    hand_out(check_clock, due.order_by().values_list("id", flat=True))


@shared_task
def check_clock(game_id: str) -> None:
    with store.write(GAME, game_id) as writer:
        play.check_clock(writer)


def correct_clocks() -> None:
    timed = Game.objects.filter(due_at__isnull=False).order_by("due_at")
    run_for_each(check_clock, timed.values_list("id", flat=True))


@sweep(every=0.25)
def sweep_computer_turns() -> None:
    now, pause = timezone.now(), timedelta(seconds=settings.PIQUET_BOT_PAUSE)
    # Practice games too, which are on no list.
    due = Game._base_manager.filter(Q(bot_turn_since__lte=now - pause) | Q(bot_turn_since__gt=now))
    turns = list(due.order_by("bot_turn_since").values_list("id", "to_move__bot"))
    hand_out(move_for_computer, (game_id for game_id, bot in turns if bot not in THINKERS))
    for game_id, bot in turns:
        if bot in THINKERS:
            thinking.ask(think_for_computer, game_id, game_id)


@shared_task
def move_for_computer(game_id: str) -> None:
    play_computer_turns(game_id)


@shared_task
def think_for_computer(game_id: str) -> None:
    with thinking.attending_to(game_id):
        think_and_move(game_id)


def wake_computer(change: Change[GameState]) -> None:
    game = change.after
    if game.bot_to_move and game.bot_to_move not in THINKERS and not pause_before_moving(game):
        soon(move_for_computer, game.id)


_FORCED_SECONDS = 0.5


@sweep(every=_FORCED_SECONDS)
def sweep_forced_moves() -> None:
    if due := list(forced.list_due_moves()):
        # Moves that all fell on the sweep's beat could be told from a person's.
        time.sleep(random.uniform(0, _FORCED_SECONDS))
        hand_out(move_for_player, due)


@shared_task
def move_for_player(due: tuple[str, int]) -> None:
    forced.make_forced_move(*due)


# All reviews are one subject, so that they never take more than one thread from the games being played.
_SUBJECT = "reviews"


@sweep(every=0.5)
def sweep_reviews() -> None:
    if DealReview.objects.filter(next_try_at__lte=timezone.now()).exists():
        thinking.ask(review_a_deal, _SUBJECT)


@shared_task
def review_a_deal() -> None:
    with thinking.attending_to(_SUBJECT):
        review_next_deal()


@sweep(every=3)
def sweep_unreviewed_games() -> None:
    if background.has_time_to_spare() and (game_id := background.find_unreviewed_game()):
        thinking.ask(review_in_background, "background", game_id)


@shared_task
def review_in_background(game_id: str) -> None:
    with thinking.attending_to("background"):
        background.review_in_background(game_id)


@sweep(every=600)
def sweep_erased_messages() -> None:
    chat.blank_erased_messages()


def bring_reviews_forward() -> None:
    now = timezone.now()
    with writing():
        DealReview.objects.filter(next_try_at__gt=now).update(next_try_at=now)
