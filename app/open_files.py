"""The system's limit on open files, of which each connection takes one."""

import sys
from contextlib import suppress

if sys.platform != "win32":
    import resource

# For the database, mail, posts, templates and child processes.
_KEPT_BACK = 200


def allow(connections: int) -> None:
    """Raise this process's limit to fit so many connections, as far as the system lets it."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # Twice, since a connection may be sending a static file.
        wanted = 2 * connections + _KEPT_BACK
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))


def room_for_connections(wanted: int | None) -> int:
    """How many of the wanted connections fit under the limit."""
    room = wanted or sys.maxsize
    if sys.platform != "win32":
        files, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if files != resource.RLIM_INFINITY:
            room = min(room, max(files - _KEPT_BACK, files // 2))
    return room
