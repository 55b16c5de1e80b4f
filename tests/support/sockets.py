"""A program at a table's socket."""

import json
import time
from contextlib import ExitStack

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30


def open_socket(site, game_id, *, token=None, client=None, query="", **options):
    """Sign in by a token, by a test client's session, or not at all."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    if client:
        headers["Cookie"] = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
    address = f"{site.replace('http', 'ws', 1)}/live/games/{game_id}/{query}"
    return Table(connect(address, additional_headers=headers, proxy=None, open_timeout=PATIENCE, **options))


class Table:
    def __init__(self, connecting):
        self._closing = ExitStack()
        self.connection = self._closing.enter_context(connecting)
        #: Every message so far, and the latest view with its earlier deals filled in.
        self.heard, self.view = [], None

    def send(self, message):
        self.connection.send(json.dumps(message))

    def receive(self, timeout=PATIENCE):
        message = json.loads(self.connection.recv(timeout))
        self.heard.append(message)
        if view := message.get("view"):
            earlier = {"earlier": self.view["play"]["earlier"]} if self.view else {}
            self.view = view | {"play": earlier | view["play"]}
        return message

    def until(self, *keys):
        """The next message that has one of these keys."""
        return next(message for message in self._listen() if message.keys() & set(keys))

    def until_number(self, number):
        messages = self._listen()
        while not self.view or self.view["number"] < number:
            next(messages)
        return self.view

    def ask(self, move):
        self.send(move)
        return self.until("ack", "error")

    def until_closed(self):
        """The close code, and the messages that came first."""
        before = len(self.heard)
        try:
            list(self._listen())
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code, self.heard[before:]

    def _listen(self):
        """Yield messages, but not for ever: pings would keep `receive` from timing out."""
        deadline = time.monotonic() + 4 * PATIENCE
        while time.monotonic() < deadline:
            yield self.receive()
        raise TimeoutError("What was waited for did not come.")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._closing.close()
