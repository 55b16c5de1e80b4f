"""The least HTTP and WebSocket that a crowd of clients needs, since they share the processor with the server."""

import asyncio
import re
import time
from urllib.parse import urlsplit

_TEXT, _CLOSE, _PING, _PONG = 1, 8, 9, 10
_NUMBER = re.compile(rb'"status":"\w+","number":(\d+)')
_UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec-WebSocket-Version": "13",
}


class Connection:
    def __init__(self, url):
        self.place, self.reader, self.writer = urlsplit(url), None, None

    async def send(self, method, path, headers, body=b""):
        """Gives the answer's status and headers."""
        if self.reader is None or self.reader.at_eof():
            self.close()
            self.reader, self.writer = await asyncio.open_connection(self.place.hostname, self.place.port)
        lines = headers | {"Host": self.place.netloc, "Content-Length": len(body)}
        head = "".join(f"{name}: {value}\r\n" for name, value in lines.items())
        self.writer.write(f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + body)
        status, *fields = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        return int(status.split()[1]), dict(field.lower().split(": ", 1) for field in fields)

    async def ask(self, method, path, headers, body=b""):
        try:
            status, fields = await self.send(method, path, headers, body)
        except (
            asyncio.IncompleteReadError,
            ConnectionError,
        ):  # The server had just closed an idle connection.
            self.reader = None
            status, fields = await self.send(method, path, headers, body)
        answer = await self.reader.readexactly(int(fields["content-length"]))
        assert status == 200, (status, answer[:300])
        return answer

    async def follow(self, topic):
        status, _ = await self.send("GET", f"/live/?topic={topic}", {})
        assert status == 200
        await self.changed()

    async def changed(self):
        await self.reader.readuntil(b"data: changed")

    def close(self):
        if self.writer:
            self.writer.close()


class Socket(asyncio.Protocol):
    """The least WebSocket that a player's page needs: it answers pings, and notes when each view came."""

    def __init__(self):
        self.buffer, self.transport, self.is_upgraded = b"", None, False
        #: When each move number was first seen.
        self.seen, self.number = {}, 0
        self.news, self.failure = asyncio.Event(), None

    @classmethod
    async def open(cls, url, game_id, headers):
        place = urlsplit(url)
        transport, self = await asyncio.get_running_loop().create_connection(cls, place.hostname, place.port)
        lines = headers | _UPGRADE | {"Host": place.netloc, "Origin": url}
        head = "".join(f"{name}: {value}\r\n" for name, value in lines.items())
        self.transport = transport
        transport.write(f"GET /live/games/{game_id}/?page=1 HTTP/1.1\r\n{head}\r\n".encode())
        await self.reach(1)
        return self

    async def reach(self, number):
        while self.number < number:
            assert self.failure is None, self.failure
            self.news.clear()
            await self.news.wait()

    def send(self, payload, opcode=_TEXT):
        size = bytes([0x80 | len(payload)]) if len(payload) < 126 else b"\xfe" + len(payload).to_bytes(2)
        self.transport.write(
            bytes([0x80 | opcode]) + size + b"\0\0\0\0" + payload
        )  # A mask that changes nothing.

    def data_received(self, data):
        self.buffer += data
        if not self.is_upgraded:
            _head, self.is_upgraded, rest = self.buffer.partition(b"\r\n\r\n")
            self.buffer = rest if self.is_upgraded else self.buffer
        while self.is_upgraded and len(self.buffer) >= 2:
            size = self.buffer[1]
            start = 2 + {126: 2, 127: 8}.get(size, 0)
            end = start + (int.from_bytes(self.buffer[2:start]) if start > 2 else size)
            if len(self.buffer) < end:
                return
            opcode, payload, self.buffer = self.buffer[0] & 15, self.buffer[start:end], self.buffer[end:]
            self._take(opcode, payload)

    def _take(self, opcode, payload):
        if opcode == _PING:
            self.send(payload, _PONG)
        elif payload.startswith(b'{"ping"'):
            self.send(payload.replace(b"ping", b"pong"))
        elif opcode != _TEXT or b'"error":{' in payload:
            self.connection_lost(payload[-300:])
        elif payload.startswith(b'{"view"'):
            self.number = int(_NUMBER.search(payload)[1])
            self.seen.setdefault(self.number, time.perf_counter())
            self.news.set()

    def connection_lost(self, reason):
        self.failure = self.failure or reason or "The socket closed."
        self.news.set()

    def close(self):
        self.send(b"", _CLOSE)
        self.transport.close()
