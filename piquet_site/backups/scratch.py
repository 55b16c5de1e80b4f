"""Working files. They hold keys and names, so none may outlive its work, even if the process is killed."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from filelock import FileLock

#: Where earlier releases left each download.
OLD_DOWNLOAD = "download.zip"
_DRAFT_NOTE = "draft-path"
_OUR_NAME = re.compile(r"\.(backup|restore)-[0-9a-f]{16}(\.part|\.lock)?")
_OLD_NAME = re.compile(r"\.(backup|restore)-\w{8}")
_OLD_CONTENTS = re.compile(r"piquet\.sqlite3(-\w+)?|draft\.zip|(secret|signing)\.key")


@contextmanager
def scratch_folder(purpose: str) -> Iterator[Path]:
    """A private folder in the home. Its lock, which the system frees if we die, marks it as in use."""
    folder: Path = settings.PIQUET_HOME / f".{purpose}-{secrets.token_hex(8)}"
    with _locked(folder, wait=True):
        folder.mkdir(mode=0o700)
        try:
            yield folder
        finally:
            _remove(folder)


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """Write a file that appears whole or not at all, readable by its owner alone."""
    with scratch_folder("backup") as folder:
        draft = path.with_name(f"{folder.name}.part")
        (folder / _DRAFT_NOTE).write_bytes(bytes(draft))
        draft.touch(0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())  # The power may go, or the memory stick be pulled, straight after.
        draft.replace(path)


def remove_leftovers(*also_in: Path) -> None:
    """Remove what a killed backup or restore left, and nothing that one still running needs."""
    home = settings.PIQUET_HOME
    for folder in (home, home / "backups", *also_in):
        for leftover in filter(_is_ours, [*folder.glob(".backup-*"), *folder.glob(".restore-*")]):
            with suppress(OSError), _locked(leftover, wait=False):  # A lock that is held raises an OSError.
                _remove(leftover)


def _is_ours(path: Path) -> bool:
    """A mistyped home may be any folder. Earlier releases' names are so short that the contents must fit too."""
    with suppress(OSError):
        if _OLD_NAME.fullmatch(path.name):
            return all(_OLD_CONTENTS.fullmatch(file.name) for file in path.iterdir())
    return bool(_OUR_NAME.fullmatch(path.name))


@contextmanager
def _locked(working_file: Path, *, wait: bool) -> Iterator[None]:
    path = settings.PIQUET_HOME / f"{working_file.stem}.lock"
    with FileLock(path, blocking=wait):
        try:
            yield
        finally:
            with suppress(OSError):  # Windows removes it only as it is released.
                path.unlink()


def _remove(path: Path) -> None:
    if not path.is_dir():
        path.unlink(missing_ok=True)
        return
    with suppress(OSError):  # There is no draft, or its disk has gone.
        draft = Path(os.fsdecode((path / _DRAFT_NOTE).read_bytes()))
        if draft.name == f"{path.name}.part":
            draft.unlink()
    shutil.rmtree(path)
