"""PgBouncer in transaction mode, on loopback."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.parts.fast import needs_server
from tests.parts.ports import LOOPBACK, free_port, listens
from tests.parts.programs import find_program

CONFIGURATION = """
[databases]
* = host={host} port={database_port}
[pgbouncer]
listen_addr = {host}
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users.txt
pool_mode = transaction
default_pool_size = {connections}
server_round_robin = 1
server_login_retry = 1
"""


@contextmanager
def pooling(database_url, connections=4):
    """Yields the URL of the same database behind the pooler."""
    needs_server()
    program = find_program("pgbouncer", also_in=["/usr/sbin"])
    direct, port = urlsplit(database_url), free_port()
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="turnpost-pgbouncer-") as folder:
        settings = CONFIGURATION.format(
            host=LOOPBACK, port=port, database_port=direct.port, connections=connections
        )
        Path(folder, "pgbouncer.ini").write_text(settings)
        Path(folder, "users.txt").write_text(f'"{direct.username}" "{direct.password}"\n')
        for path in (folder, *Path(folder).iterdir()) if user else ():
            shutil.chown(path, user)
        with subprocess.Popen([program, "-q", "pgbouncer.ini"], cwd=folder, user=user) as process:
            try:
                while process.poll() is None and not listens(port):
                    time.sleep(0.02)
                yield database_url.replace(f":{direct.port}/", f":{port}/")
            finally:
                process.kill()
