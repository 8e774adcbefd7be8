"""Separate processes for computer players to think in.

In a thread, one would slow every request, and could not be cut off.
"""

import multiprocessing
import os
import signal
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection

from app.computer.thinking import MoveRequest, NoAnswer, think

_LONGEST_THOUGHT_SECONDS = 20
_LONGEST_IDLE_SECONDS = 600


class ComputerProcess:
    """A worker process for use by one thread. It starts when it is first asked to move."""

    def __init__(self) -> None:
        self._worker: tuple[multiprocessing.process.BaseProcess, Connection] | None = None

    def think(self, request: MoveRequest) -> list[str]:
        """Raises `NoAnswer` if the computer player crashes, or has to be cut off."""
        if not (self._worker and self._worker[0].is_alive()):
            self.close()
            self._worker = _start()
        pipe = self._worker[1]
        try:
            pipe.send(request)
            if not pipe.poll(_LONGEST_THOUGHT_SECONDS):
                self.close()
                raise NoAnswer(f"no move in {_LONGEST_THOUGHT_SECONDS} s")
            answer: list[str] | NoAnswer = pipe.recv()
        except (EOFError, OSError):
            self.close()
            raise NoAnswer("the end of its process") from None
        if isinstance(answer, NoAnswer):
            raise answer
        return answer

    def close(self) -> None:
        if self._worker:
            (process, pipe), self._worker = self._worker, None
            process.kill()
            process.join()
            pipe.close()


class ComputerProcesses:
    """As many workers as there are threads that think at once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle_since: dict[ComputerProcess, float] = {}

    def think(self, request: MoveRequest) -> list[str]:
        with self._lock:
            process = self._idle_since.popitem()[0] if self._idle_since else ComputerProcess()
        try:
            return process.think(request)
        finally:
            with self._lock:
                self._idle_since[process] = time.monotonic()

    def end_idle(self, seconds: float = _LONGEST_IDLE_SECONDS) -> None:
        """Give back the memory of the workers that have not been needed for so long."""
        with self._lock:
            for process, since in list(self._idle_since.items()):
                if time.monotonic() - since >= seconds:
                    del self._idle_since[process]
                    process.close()

    def close(self) -> None:
        """End the idle workers. One that still thinks ends with this process."""
        self.end_idle(0)


def _start() -> tuple[multiprocessing.process.BaseProcess, Connection]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_answer, args=(theirs,), daemon=True)
    with theirs:
        process.start()
    return process, ours


def _answer(pipe: Connection) -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    # Ctrl-C reaches the whole process group; the server ends this process when it is ready to.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            request = pipe.recv()
            _end_in(2 * _LONGEST_THOUGHT_SECONDS)
            try:
                pipe.send(think(request))
            except Exception as fault:
                pipe.send(NoAnswer.because_of(fault))
            _end_in(0)


def _end_in(seconds: int) -> None:
    """Have the system end a worker that hangs after its server was killed. 0 calls that off."""
    if hasattr(signal, "alarm"):
        signal.alarm(seconds)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
