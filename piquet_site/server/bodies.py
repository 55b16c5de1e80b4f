"""Receive a request's whole body before Django sees any of it.

Django reads a body by its Content-Length. It would take a chunked body for an empty one, act on the first part of a
form whose sender was cut off, and keep one of its few threads waiting on a slow phone.
"""

from tempfile import SpooledTemporaryFile

from piquet_site.limits import MOST_BYTES

from .protocol import Application, Message, Receive, Scope, Send

_IN_MEMORY_BYTES = 256 * 1024


async def call_with_whole_body(application: Application, scope: Scope, receive: Receive, send: Send) -> None:
    framing = {
        name: value for name, value in scope["headers"] if name in (b"content-length", b"transfer-encoding")
    }
    # Django refuses a length over the limit without reading anything.
    if not framing or int(framing.get(b"content-length", 0)) > MOST_BYTES:
        return await application(scope, receive, send)

    with SpooledTemporaryFile(_IN_MEMORY_BYTES) as body:
        more = True
        while more and body.tell() <= MOST_BYTES:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body.write(message.get("body", b""))
            more = message.get("more_body", False)
        length = body.tell()
        body.seek(0)

        async def replay() -> Message:
            part = body.read(_IN_MEMORY_BYTES)
            return {"type": "http.request", "body": part, "more_body": body.tell() < length}

        headers = [(name, value) for name, value in scope["headers"] if name not in framing]
        headers.append((b"content-length", b"%d" % length))
        return await application(scope | {"headers": headers}, replay, send)
