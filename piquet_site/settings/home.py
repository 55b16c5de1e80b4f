"""The folder that holds a club's data and keys."""

import os
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs


def find_home(*, demo: bool) -> Path:
    home = Path(os.environ.get("PIQUET_HOME") or platformdirs.user_data_dir("piquet", appauthor=False))
    return home.expanduser().resolve() / "demo" if demo else home.expanduser().resolve()


def prepare_home(home: Path) -> str:
    """Make the folder if need be, and return its secret key."""
    path = home / "secret.key"
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            _create_once(path, secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        sys.exit(
            f"Error: Piquet cannot keep its data in {home}: {error.strerror}. Set PIQUET_HOME to another folder."
        )


def _create_once(path: Path, text: str) -> None:
    """Processes that start together must all read the same, whole key."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(text)
    try:
        with suppress(FileExistsError):
            os.link(draft.name, path)
    except OSError:  # A memory stick's file system has no links.
        Path(draft.name).replace(path)
    Path(draft.name).unlink(missing_ok=True)
