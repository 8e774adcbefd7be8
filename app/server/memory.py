"""Keeping the C library from holding on to memory that the process has freed."""

import ctypes
import platform

_M_ARENA_MAX = -8  # From glibc's malloc.h.


def share_one_heap() -> None:
    """Have glibc keep one heap for all threads, and give back what loading has left free.

    A heap for each thread spares them a lock, which gains nothing while Python runs one at a time.
    """
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)
        libc.malloc_trim(0)
