"""A table's chat. It takes no lock on the game and passes through no table's socket, so no move waits for it."""

from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notices.services import notify
from accounts.talk import remarks
from accounts.talk.models import Remark
from accounts.talk.silences import find_silenced
from games.domain import hearings
from games.domain.play import GAME
from games.domain.state import GameState
from games.eventlog import store
from games.notices.disputes import ChatWasRead
from games.notices.turns import TURN_GRACE, OpponentWrote
from piquet_site.core import live
from piquet_site.core.errors import Conflict, Forbidden, NotFound
from piquet_site.core.presence import who_has_open
from piquet_site.core.transactions import writing

from . import dispute_access
from .play import own_seat

OPEN_AFTER_GAME = timedelta(days=1)


def name_topic(game_id: str, player_id: str) -> str:
    """Name the live topic of one player's chat. Anybody may follow a topic, so this one cannot be guessed."""
    return f"chat:{salted_hmac('chat', f'{game_id} {player_id}').hexdigest()[:20]}"


def is_open(game: GameState) -> bool:
    return not (game.setup.paper or _ended_more_than(game, OPEN_AFTER_GAME))


def send(game_id: str, player_id: str, text: str = "", phrase: str = "") -> Remark:
    game = store.load(GAME, game_id)
    opponent = game.setup.players[1 - own_seat(game, player_id)]
    if not is_open(game):
        raise Conflict(
            "chat-closed", _("Only an online game has a chat, and it closes a day after the game.")
        )
    with writing():
        said = remarks.say(GAME.stream(game_id), player_id, opponent, text=text, phrase=phrase)
        live.announce(name_topic(game_id, player_id))
        if player_id not in find_silenced(opponent):
            live.announce(name_topic(game_id, opponent))
            _tell_if_away(game, said, opponent)
    return said


def erase_message(game_id: str, player_id: str, message_id: int) -> None:
    """Hide a message from both players. What was typed stays for a director until `blank_erased_messages`."""
    game = store.load(GAME, game_id)
    own_seat(game, player_id)
    message = _list_lines(game_id).filter(id=message_id, author=player_id)
    if not message.exists():
        raise NotFound("no-such-message", _("You wrote no such message."))
    with writing():
        if message.filter(kind=Remark.Kind.SAID).update(kind=Remark.Kind.ERASED, phrase=""):
            _announce_to_both(game)


def blank_erased_messages() -> None:
    """Delete the words of erased messages, in the games that are past any dispute."""
    kept = Remark.objects.filter(kind=Remark.Kind.ERASED).exclude(typed="")
    for place in set(kept.values_list("place", flat=True)):
        game = store.load(GAME, place.removeprefix(GAME.stream("")))
        if _ended_more_than(game, hearings.WINDOW) and not game.disputes.open_cases:
            with writing():
                remarks.erase_remarks(place=place, kind=Remark.Kind.ERASED)


def read(game: GameState, user: User) -> list[Remark]:
    """Give a player the chat, or a director as much of it as the players have been told of."""
    if user.player_id in game.setup.players:
        return remarks.read_remarks(GAME.stream(game.id), user.player_id)
    if not (lines := list_for_director(game, user)):
        raise Forbidden(
            "not-your-chat", _("The chat is for the two players. A director reads it only in a dispute.")
        )
    return lines


def list_for_director(game: GameState, user: User | None) -> list[Remark]:
    """List the lines up to this director's latest `open_to_director` in a dispute that is still open."""
    numbers = dispute_access.list_disputes_to_rule(game, user)
    if not (user and numbers):
        return []
    since = min(game.disputes.cases[number - 1].at for number in numbers)
    reading = list_readings(game.id).filter(author=user.player_id, at__gte=since).last()
    return list(_list_lines(game.id).filter(id__lte=reading.id)) if reading else []


def open_to_director(game_id: str, user: User, dispute: int) -> None:
    """Let a director read the chat as it now stands. A line in it says so, and both players get a notice."""
    with writing(lock=f"chat:{game_id}"):
        game = store.load(GAME, game_id)
        dispute_access.require_director_of(game, user, dispute)
        if dispute not in dispute_access.list_disputes_to_rule(game, user):
            raise Forbidden("no-dispute", _("A director reads the chat only during a dispute."))
        shown = list_for_director(game, user)
        unread = _list_messages(game_id).filter(id__gt=shown[-1].id if shown else 0)
        if shown and not unread.exists():
            return
        mark = Remark.objects.create(place=GAME.stream(game_id), author=user.player, kind=Remark.Kind.READ)
        news = dict.fromkeys(game.setup.players, ChatWasRead(game.setup.players, user.player_id))
        notify(news, key=f"chat-read:{mark.id}", url=reverse("disputes", args=[game_id]))
        _announce_to_both(game)


def has_messages(game_id: str) -> bool:
    return _list_messages(game_id).exists()


def list_readings(game_id: str) -> QuerySet[Remark]:
    return _list_lines(game_id).filter(kind=Remark.Kind.READ)


def _list_lines(game_id: str) -> QuerySet[Remark]:
    return Remark.objects.filter(place=GAME.stream(game_id)).select_related("author")


def _list_messages(game_id: str) -> QuerySet[Remark]:
    """List the lines that have words for a director to read."""
    return _list_lines(game_id).exclude(typed="", phrase="")


def _ended_more_than(game: GameState, ago: timedelta) -> bool:
    return bool(game.outcome and game.closing and timezone.now() > game.closing.at + ago)


def _announce_to_both(game: GameState) -> None:
    live.announce(*(name_topic(game.id, player) for player in game.setup.players))


def _tell_if_away(game: GameState, said: Remark, opponent: str) -> None:
    """In a game that nobody need sit and watch, tell an absent opponent, at most once a day."""
    if not (game.outcome or game.setup.terms.is_quick or opponent in who_has_open(said.place)):
        key, url = f"chat:{game.id}:{said.at.date()}", reverse("game", args=[game.id])
        notify({opponent: OpponentWrote(said.author_id)}, key=key, url=url, mail_after=TURN_GRACE)
