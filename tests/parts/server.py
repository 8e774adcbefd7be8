"""The real `turnpost serve`, as a child process on loopback."""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx2
import pytest

from tests.parts.fast import needs_server
from tests.parts.ports import LOOPBACK, free_port

TURNPOST = Path(sys.executable).with_name("turnpost")
PATIENCE_SECONDS = 60


class Server:
    """Runs inside a `with`. `settings` are named as in `Settings`; None leaves one unset."""

    def __init__(self, folder, *arguments, program=TURNPOST, **settings):
        needs_server()
        self.port = free_port()
        self.url = f"http://{LOOPBACK}:{self.port}"
        self._console = folder / f"console-{self.port}.txt"
        self._folder, self._program, self._arguments = folder, program, arguments
        self.environment = os.environ | {
            f"TURNPOST_{name.upper()}": str(value)
            for name, value in ({"data_dir": folder / "data"} | settings).items()
            if value is not None
        }
        self.http = httpx2.Client(base_url=self.url, trust_env=False, timeout=PATIENCE_SECONDS)
        self.start()

    def start(self):
        with self._console.open("a") as console:
            self._process = subprocess.Popen(
                [self._program, "serve", "--port", str(self.port), *self._arguments],
                cwd=self._folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=subprocess.STDOUT,
                # A process group of its own, which holds its workers and nothing else.
                start_new_session=True,
            )

    def kill(self):
        if self._process.poll() is None:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    @property
    def pid(self):
        return self._process.pid

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.http.close()
        self.kill()

    @property
    def console(self):
        """All that it has printed."""
        return self._console.read_text()

    def answers(self):
        with suppress(httpx2.TransportError):
            return self.http.get("/healthz").is_success
        return False

    def wait_until_up(self):
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not self.answers():
            status = self._process.poll()
            if status is not None or time.monotonic() > give_up:
                why = "did not come up in time" if status is None else f"ended with status {status}"
                pytest.fail(f"turnpost serve {why}:\n{self.console}", pytrace=False)
            time.sleep(0.05)

    def stop(self, how=signal.SIGTERM):
        """Ask the main process to stop, as a service manager does, and return its exit status."""
        self._process.send_signal(how)
        return self.wait()

    def wait(self):
        return self._process.wait(PATIENCE_SECONDS)


@pytest.fixture
def serve(tmp_path):
    """Starts a server and waits for it. Several may start at once with `wait=False`."""
    with ExitStack() as servers:

        def start(*arguments, wait=True, **settings):
            server = servers.enter_context(Server(tmp_path, *arguments, **settings))
            if wait:
                server.wait_until_up()
            return server

        yield start
