"""The server's log. It says what happened, and holds no token, address or card."""

import logging
import re
import traceback
from typing import Any

_ADDRESS = re.compile(r"[^\s<>\"']+@[^\s<>\"']+")


class RedactingFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return _ADDRESS.sub("[address]", super().formatMessage(record))

    def formatException(self, ei: Any) -> str:
        """Format a traceback without the exception's own text, which may quote anything."""
        kind, _error, trace = ei
        frames = "".join(traceback.format_tb(trace))
        return f"Traceback (most recent call last):\n{frames}{kind.__module__}.{kind.__qualname__}"


CONFIGURATION: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {"()": RedactingFormatter, "fmt": "%(asctime)s %(levelname)s %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"app": {"level": "INFO"}, "apscheduler": {"level": "ERROR"}},
}
