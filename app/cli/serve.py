"""The command that runs the service."""

import os
import socket
from typing import Annotated

import typer

from app import open_files
from app.cli import logs
from app.cli.setting_warnings import warnings_about
from app.cli.startup import fail, opened_site, read_settings

_CONNECTIONS_BESIDE_STREAMS = 1000


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=1, max=65535, metavar="NUMBER", help="The port to listen on.")
    ] = 8000,
    workers: Annotated[
        int, typer.Option(min=1, metavar="COUNT", help="How many processes to run.")
    ] = 1,
) -> None:
    """Run the pages, the API, the clocks and mail delivery.

    The database is created or migrated first.
    """
    import uvicorn

    from app.service.accounts import sign_in

    given = read_settings()
    if "base_url" not in given.model_fields_set:
        # By the environment, which is all that the workers inherit.
        os.environ["TURNPOST_BASE_URL"] = _own_address(host, port)
    settings = read_settings()
    _check_free(host, port)
    with opened_site(settings, is_serving=True) as site:
        for warning in warnings_about(given):
            typer.echo(f"turnpost: warning: {warning}", err=True)
        typer.echo(f"Turnpost is at {settings.base_url}")
        if not settings.smtp_url:
            typer.echo(f"No mail server is set, so mail goes to {settings.maildir}")
        if not settings.smtp_url or not sign_in.operator_has_session(site):
            typer.echo(f"Open this link to sign in: {sign_in.operator_link(site)}")
    connections = settings.streams + _CONNECTIONS_BESIDE_STREAMS
    open_files.allow(connections)
    uvicorn.run(
        "app.server.stopping:app_that_stops_in_time",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        http="app.server.connections:Connection",
        limit_concurrency=connections,
        ws="none",
        log_config=logs.CONFIGURATION,
        # Mailed links have tokens in their paths.
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=20,
    )


def _own_address(host: str, port: int) -> str:
    name = "localhost" if host in ("0.0.0.0", "::") else host
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def _check_free(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        fail(f"cannot listen on {host} port {port}: {error.strerror}. Try --port or --host.")
