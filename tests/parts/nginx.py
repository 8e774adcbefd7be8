"""nginx on loopback, handing each request to the next server."""

import subprocess
import time
from contextlib import contextmanager

from tests.parts.fast import needs_server
from tests.parts.ports import LOOPBACK, free_port, listens
from tests.parts.programs import find_program

CONFIGURATION = """
daemon off;
master_process off;
pid {folder}/nginx.pid;
events {{}}
http {{
    log_format served $upstream_addr;
    access_log {folder}/served.txt served;
    {temporary}
    upstream turnpost {{ {servers} }}
    server {{
        listen {host}:{port};
        location / {{ proxy_pass http://turnpost; }}
    }}
}}
"""


@contextmanager
def balancing(folder, ports):
    """Yields its URL. `served.txt` in the folder gets a line for each request: who served it."""
    needs_server()
    program, port = find_program("nginx", also_in=["/usr/sbin"]), free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        CONFIGURATION.format(
            folder=folder,
            host=LOOPBACK,
            port=port,
            servers=" ".join(f"server {LOOPBACK}:{each};" for each in ports),
            temporary=" ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds),
        )
    )
    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            while process.poll() is None and not listens(port):
                time.sleep(0.02)
            yield f"http://{LOOPBACK}:{port}"
        finally:
            process.terminate()
