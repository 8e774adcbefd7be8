"""Making sure that a serving process ends: soon after it is told to, and with its parent."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from multiprocessing.process import BaseProcess
from types import FrameType

from fastapi import FastAPI

from app.server import app_from_environment

logger = logging.getLogger(__name__)

SECONDS_TO_STOP = 30


def app_that_stops_in_time() -> FastAPI:
    """Create the app in a serving process. uvicorn has set its signal handlers by now."""
    end_soon_after_a_signal(SECONDS_TO_STOP)
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=[parent], daemon=True).start()
    return app_from_environment()


def end_soon_after_a_signal(seconds: float) -> None:
    """Add a last resort to the signal handlers. Like a crash, it loses nothing that was saved."""
    handlers = {int(each): signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}
    last_resort = threading.Timer(seconds, _end_now, [seconds])
    last_resort.daemon = True
    is_stopping = False

    def stop(number: int, frame: FrameType | None) -> None:
        nonlocal is_stopping
        if not is_stopping:
            is_stopping = True
            last_resort.start()
            if sys.platform != "win32":
                # The system ends the process if even that thread cannot run, or cannot log.
                signal.setitimer(signal.ITIMER_REAL, seconds + 2)
        if callable(handler := handlers[number]):
            handler(number, frame)

    for number in handlers:
        signal.signal(number, stop)


def _end_now(seconds: float) -> None:
    logger.error("The work in hand did not end in %g seconds. Stopping without it.", seconds)
    os._exit(1)


def _stop_after(parent: BaseProcess) -> None:
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
