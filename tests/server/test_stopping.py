import signal
import threading

import pytest

from app.server import stopping


@pytest.fixture
def _own_handlers():
    before = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}
    yield
    for number, handler in before.items():
        signal.signal(number, handler)


@pytest.mark.usefixtures("_own_handlers")
def test_a_process_that_does_not_stop_is_ended(monkeypatch, caplog):
    told, ended, alarms = [], threading.Event(), []
    monkeypatch.setattr("os._exit", lambda _status: ended.set())
    monkeypatch.setattr("signal.setitimer", lambda _which, seconds: alarms.append(seconds))
    signal.signal(signal.SIGTERM, lambda number, _frame: told.append(number))
    stopping.end_soon_after_a_signal(0)
    signal.raise_signal(signal.SIGTERM)
    signal.raise_signal(signal.SIGTERM)
    assert ended.wait(30)
    assert (told, alarms) == ([signal.SIGTERM] * 2, [2])
    assert "did not end" in caplog.text
