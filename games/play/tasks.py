from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.bots import THINKERS
from games.eventlog.store import Change
from piquet_base import interruptions, thinking, uptime
from piquet_base.deadlines import hand_out, soon, sweep

from .computer import pause_before_moving, play_computer_turns, think_and_move
from .flow import write_game
from .models import Game
from .state import GameState


@sweep(every=1)
def sweep_clocks() -> None:
    due = Game.objects.filter(due_at__lte=uptime.confirmed_until())
    hand_out(check_clock, due.order_by().values_list("id", flat=True))


@shared_task
def check_clock(game_id: str) -> None:
    with write_game(game_id):
        pass  # Every write keeps time first.


@interruptions.after_any
def correct_clocks() -> None:
    timed = Game.objects.filter(due_at__isnull=False).order_by("due_at")
    interruptions.look_again(check_clock, timed.values_list("id", flat=True))


@sweep(every=0.25)
def sweep_computer_turns() -> None:
    now, pause = timezone.now(), timedelta(seconds=settings.PIQUET_BOT_PAUSE)
    due = Game.objects.filter(Q(bot_turn_since__lte=now - pause) | Q(bot_turn_since__gt=now))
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
