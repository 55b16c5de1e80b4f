"""Django's whole answer to a GET, kept so that it can be sent later, or to several readers."""

from dataclasses import dataclass, field

from .protocol import Application, Message, Scope, Send


@dataclass
class Answer:
    status: int = 500
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)
    body: bytes = b""

    async def record(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status, self.headers = message["status"], message["headers"]
        self.body += message.get("body", b"")

    async def send_by(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})


async def ask(django: Application, scope: Scope) -> Answer:
    answer = Answer()
    await django(scope, _receive_nothing, answer.record)
    return answer


async def _receive_nothing() -> Message:
    return {"type": "http.request", "body": b""}
