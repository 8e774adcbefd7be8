"""A separate process for `strong` to think in: in a thread, it would slow every request."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor

from app.computer.thinking import MoveRequest, think

_TIMEOUT_SECONDS = 20


class ComputerProcess:
    """A worker process for use by one thread. It starts when `strong` is first asked to move."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def think(self, request: MoveRequest) -> list[str]:
        if request.level == "easy":
            return think(request)
        self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _init_worker
        )
        try:
            return self._pool.submit(think, request).result(_TIMEOUT_SECONDS)
        except Exception:
            self.close()
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None


def _init_worker() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    # Ctrl-C reaches the whole process group; the server ends this process when it is ready to.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
