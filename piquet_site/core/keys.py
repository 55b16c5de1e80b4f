"""Secrets that are made once and kept in a file."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def read_key(path: Path) -> str:
    """32 random bytes in hexadecimal, made on first use. Processes that start together all read the same."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_hex(32))
        try:
            with suppress(FileExistsError):
                os.link(draft.name, path)
        except OSError:  # A memory stick's file system has no links.
            Path(draft.name).replace(path)
        Path(draft.name).unlink(missing_ok=True)
    return path.read_text().strip()
