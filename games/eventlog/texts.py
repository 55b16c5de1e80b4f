"""Keeping and reading the text that events refer to."""

import hashlib
import secrets
from collections.abc import Iterable

from .events import TextRef
from .models import Text


def keep_text(body: str, *, author: str = "") -> TextRef:
    text = Text.objects.create(body=body, author=author, salt=secrets.token_hex(16))
    return TextRef(text.id, text_hash(text.salt, text.body))


def text_hash(salt: str, body: str) -> str:
    return hashlib.sha256(f"{salt}{body}".encode()).hexdigest()


def read_text(ref: TextRef | None) -> str:
    """Read one text, or "" if there is none."""
    return read_texts([ref])[ref.id] if ref else ""


def read_texts(refs: Iterable[TextRef | None]) -> dict[str, str]:
    """Read texts by their ids, in one query."""
    return {text.id: str(text) for text in Text.objects.filter(id__in=[ref.id for ref in refs if ref])}
