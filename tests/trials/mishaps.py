"""What goes wrong around a service. Each is a context in which it has gone wrong."""

import asyncio
import resource
from contextlib import contextmanager

from tests.parts.smtp import MailServer


class UnreliableMailServer(MailServer):
    mishap = None

    @contextmanager
    def failing(self, mishap):
        self.mishap = mishap
        yield
        self.mishap = None

    async def handle_MAIL(self, *arguments):
        if self.mishap == "5xx to the sender":
            return "554 Not today"
        return await super().handle_MAIL(*arguments)

    async def handle_RCPT(self, *arguments):
        replies = {"4xx": "451 Try later", "5xx to the recipient": "550 No such user"}
        return replies.get(self.mishap) or await super().handle_RCPT(*arguments)

    async def handle_DATA(self, server, *arguments):
        if self.mishap in ("hang", "drop"):
            while self.mishap == "hang":
                await asyncio.sleep(0.05)
            server.transport.abort()
            return "421 Gone"
        return await super().handle_DATA(server, *arguments)


MAIL_MISHAPS = ("hang", "4xx", "5xx to the sender", "5xx to the recipient", "drop")


@contextmanager
def killed(server):
    server.kill()
    server.start()
    yield
    server.wait_until_up()


@contextmanager
def postgres_crashed(cluster):
    cluster.crash()
    yield
    cluster.start()


@contextmanager
def postgres_read_only(cluster):
    """As a hosted Postgres becomes when its disk is full."""
    reload = "SELECT pg_reload_conf()"
    cluster.administer("ALTER SYSTEM SET default_transaction_read_only = on", reload)
    yield
    cluster.administer("ALTER SYSTEM RESET default_transaction_read_only", reload)


@contextmanager
def disk_full(servers):
    """No file of theirs can be written to. Linux only."""
    for server in servers:
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    yield
    for server in servers:
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
