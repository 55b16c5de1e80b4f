"""The folder that holds a club's data and keys."""

import os
import sys
from pathlib import Path

import platformdirs

from piquet_site.core.keys import read_key


def find_home(*, demo: bool) -> Path:
    home = Path(os.environ.get("PIQUET_HOME") or platformdirs.user_data_dir("piquet", appauthor=False))
    return home.expanduser().resolve() / "demo" if demo else home.expanduser().resolve()


def prepare_home(home: Path) -> str:
    """Make the folder if need be, and return its secret key."""
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        return read_key(home / "secret.key")
    except OSError as error:
        sys.exit(
            f"Error: Piquet cannot keep its data in {home}: {error.strerror}. Set PIQUET_HOME to another folder."
        )
