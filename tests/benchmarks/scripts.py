"""Games whose every move is known beforehand, so that a client spends nothing on choosing one."""

from dataclasses import dataclass

from django.conf import settings
from django.test import Client

from accounts.models import User
from accounts.tokens.services import issue_token
from games.domain.events import Moved
from games.domain.moves import FIELDS
from games.domain.play import GAME
from games.domain.terms import Terms, TimeControl
from games.eventlog import store
from games.presenters.moves import MoveSerializer
from games.services import play
from piquet_site.core.transactions import writing
from tests.support.games import new_game, play_on

#: The longest kind of game, with a clock that is never in danger.
TERMS = Terms("rubicon", clock=TimeControl(7200))
_CSRF = "a" * 32
_MOVES = MoveSerializer()


@dataclass
class Table:
    game_id: str
    #: By seat: the headers of a program with a token, and of a signed-in browser.
    api: list[dict[str, str]]
    browser: list[dict[str, str]]


@writing()
def seat_tables(count):
    """Each with two players of its own, and all with the same cards."""
    tables = []
    for _ in range(count):
        users = [User.objects.create_user(f"player{User.objects.count()}") for _seat in range(2)]
        tokens = [{"Authorization": f"Bearer {issue_token(user, 'benchmark')}"} for user in users]
        tables.append(Table(new_game(*users, TERMS, rated=True), tokens, list(map(_sign_in, users))))
    return tables


def play_until(table, script, count):
    """Make a script's first moves, in one write."""
    with store.write(GAME, table.game_id) as writer:
        for seat, body in script[:count]:
            play.append_move(writer, seat, **_MOVES.run_validation(body))


def write_script():
    """The seat and the request's body for each move of a game at such a table."""
    game = play_on(seat_tables(1)[0].game_id)
    return [
        (event.seat, {"number": event.number, "key": f"k{event.number}", **_describe(event.move)})
        for recorded in store.history(GAME, game.id)
        if isinstance(event := recorded.event, Moved)
    ]


def _describe(move):
    fields = {name: getattr(move, name) for name in FIELDS[move.kind]}
    return {"kind": move.kind} | {name: value for name, value in fields.items() if value is not None}


def _sign_in(user):
    client, name = Client(), settings.SESSION_COOKIE_NAME
    client.force_login(user)
    cookies = f"{name}={client.cookies[name].value}; csrftoken={_CSRF}"
    return {"Cookie": cookies, "X-CSRFToken": _CSRF}
