"""Running a process that reads an untrusted file, and ending it at its limits. Uses no framework."""

import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

import psutil


def run_watched(
    command: Sequence[str], data: bytes, *, seconds: float, memory: int, env: Mapping[str, str] | None = None
) -> tuple[int, bytes] | None:
    """Give it `data` as its input. Returns its exit status and output, or None if it passed a limit.

    Watching it works on every system, unlike a memory limit.
    """
    deadline = time.monotonic() + seconds
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as output:
        source.write(data)
        source.seek(0)
        with subprocess.Popen(
            command, stdin=source, stdout=output, stderr=subprocess.DEVNULL, env=env
        ) as process:
            while process.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    # On Windows a virtual environment's Python starts the real one as its child.
                    family = [parent := psutil.Process(process.pid), *parent.children()]
                    if time.monotonic() > deadline or any(p.memory_info().rss > memory for p in family):
                        for each in reversed(family):
                            each.kill()
                        return None
                time.sleep(0.01)
        output.seek(0)
        return process.returncode, output.read()
