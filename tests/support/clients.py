"""Players who know the site only by its API and its socket, and who try again when it does not answer."""

import json
import uuid
from contextlib import suppress

import httpx
from websockets.exceptions import WebSocketException

from .cluster import run_python
from .sockets import open_socket

#: How often a client looks for its next game, or tries a server that did not answer.
RETRY_SECONDS = 0.3
#: A player's pace, so that a fault falls in the middle of a game.
THINKING_SECONDS = 0.15

_SET_UP = """
import json
from accounts.models import User
from accounts.tokens.services import issue_token
from games.domain.terms import Terms, TimeControl
from tests.support.tournaments import new_tournament, tournament_of

users = [User.objects.create_user(f"{name}-{{n}}") for n in range({players})]
terms = Terms(house={{"deals": {deals}}}, clock=TimeControl({seconds}, per_move=True))
plan = dict(venue="online", pace="interval", interval=0, rounds={rounds}, limit={players}, terms=terms)
t = tournament_of(new_tournament(users, "{name}", **plan))
print(json.dumps({{"id": t.id, "slug": t.slug, "tokens": {{u.player_id: issue_token(u, "test") for u in users}}}}))
"""


def set_up_tournament(home, *, players, rounds, deals, seconds, **variables):
    """An online Swiss that starts at once: its id, its slug, and each player's token."""
    code = _SET_UP.format(
        name=f"drill{uuid.uuid4().hex[:6]}", players=players, rounds=rounds, deals=deals, seconds=seconds
    )
    return run_python(home, code, **variables)


def choose_move(view):
    """The first legal move, as a request's body; None if it is not this seat's turn."""
    play = view["play"]
    legal, named = play["legal"], {"number": view["number"], "key": uuid.uuid4().hex}
    if legal["exchange"]:
        return named | {
            "kind": "exchange",
            "cards": play["players"][view["seat"]]["hand"][: legal["exchange"]["least"]],
        }
    if legal["call"]:
        return named | {"kind": "call", "cards": legal["full_call"]}
    if legal["pique"]:
        return named | {"kind": "pique"}
    return named | {"kind": "play", "card": legal["play"][0]} if legal["play"] else None


class Client:
    """Plays one player's games until told to `stop`. Once told to `hurry`, it moves without thinking."""

    def __init__(self, urls, player_id, token, stop, hurry):
        #: The address of the socket for each seat.
        self.urls, self.token = urls, token
        self.http = httpx.Client(
            base_url=f"{urls[0]}/api/v1/",
            headers={"Authorization": f"Bearer {token}"},
            trust_env=False,
            timeout=10,
        )
        self.player_id, self.stop, self.hurry = player_id, stop, hurry
        self.acknowledged, self.surprises = [], []
        #: The ids of the games that it has played to their end.
        self.finished = set()

    def play(self, may_begin):
        with self.http, suppress(InterruptedError):
            while not self.stop.wait(RETRY_SECONDS):
                games = self._ask("GET", f"games/?player={self.player_id}")["results"]
                for game in games:
                    if game["status"] != "closed" and may_begin(len(games)):
                        self._play_game(f"games/{game['id']}/")

    def _play_game(self, path):
        view, self._move = self._ask("POST", f"{path}ready/", {})["view"], None
        while not self.stop.wait(RETRY_SECONDS):
            with (
                suppress(OSError, WebSocketException),
                open_socket(self.urls[view["seat"]], view["id"], token=self.token) as table,
            ):
                return self._play_at(table)
        raise InterruptedError

    def _play_at(self, table):
        """Play to the end as a page does: it never asks for a view, and repeats a move until it is answered."""
        must_send = True
        while not self.stop.is_set():
            if table.view and not self._move:
                if table.view["status"] == "closed":
                    self.finished.add(table.view["id"])
                    return
                self._move, must_send = choose_move(table.view), True
            if table.view and self._move and must_send:
                self.hurry.wait(THINKING_SECONDS)
                table.send(self._move)
                must_send = False
            with suppress(TimeoutError):
                message = table.receive(timeout=1)
                must_send = must_send or "retry" in message
                if "ping" in message:
                    table.send({"pong": message["ping"]})
                elif "ack" in message:
                    self.acknowledged.append((f"game:{table.view['id']}", message["ack"]))
                    self._move = None
                elif "error" in message and message["error"]["code"] != "unavailable":
                    self.surprises.append(message["error"])
        raise InterruptedError

    def _ask(self, method, path, body=None):
        """Repeat a request, key and all, until it is answered."""
        while not self.stop.is_set():
            with suppress(httpx.TransportError, json.JSONDecodeError):
                response = self.http.request(method, path, json=body)
                if response.status_code == 200:
                    return response.json()
                if response.status_code != 503:
                    self.surprises.append(f"{response.status_code} from {path}: {response.text[:200]}")
            self.stop.wait(RETRY_SECONDS)
        raise InterruptedError
