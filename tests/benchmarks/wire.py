"""The least HTTP that a crowd of clients needs, since they share the processor with the server."""

import asyncio
from urllib.parse import urlsplit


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
