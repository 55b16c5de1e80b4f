"""Every connection is an open file, and macOS allows a process only 256 of those unless it asks for more."""

import sys
from contextlib import suppress

MOST_STREAMS = 10_000
# For the database, the workers, static files and uploads.
_SPARE_FILES = 128
# Older releases of macOS grant no more than this, whatever their hard limit says.
_MACOS_OPEN_MAX = 10_240


def make_room_for_streams() -> int:
    """Raise the limit on open files, and return how many streams fit. Each leaves room for its page's request."""
    if sys.platform == "win32":  # Sockets do not count as files there.
        return MOST_STREAMS
    import resource

    wanted = 2 * MOST_STREAMS + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return MOST_STREAMS
    for step in (_MACOS_OPEN_MAX, wanted):
        limit = step if hard == resource.RLIM_INFINITY else min(step, hard)
        if limit > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
                soft = limit
    return min(MOST_STREAMS, (soft - _SPARE_FILES) // 2)
