"""The `turnpost` command."""

import gc
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from app import env_file
from app.cli import access, backup, check_game, mail, mail_login, records, serve, verify

_USAGE_ERROR = 2


class _Commands(TyperGroup):
    """Takes `--env-file` after a command's name as well as before it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        shared = [option for option in self.params if "--env-file" in option.opts]
        for command in self.commands.values():
            command.params += shared


cli = typer.Typer(
    cls=_Commands,
    help="Card games by mail. Settings come from TURNPOST_* variables or a .env file.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    # Tracebacks with local variables would show hands and tokens.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
cli.command()(serve.serve)
cli.command()(access.token)
cli.command()(access.sign_in)
cli.command()(access.revoke)
cli.command()(access.erase)
cli.command()(backup.backup)
cli.command()(backup.restore)
cli.command()(mail.receive)
cli.command()(mail.check_mail)
cli.command()(mail_login.mail_login)
cli.command()(records.replay)
cli.command()(verify.verify)
cli.command()(check_game.check_game)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"turnpost {version('turnpost')}")
        raise typer.Exit


def _use_env_file(context: typer.Context, file: Path | None) -> None:
    if file:
        os.environ[env_file.NAMED_BY] = str(file.expanduser().absolute())
        context.call_on_close(lambda: os.environ.pop(env_file.NAMED_BY, None))


@cli.callback()
def _options(
    _version: Annotated[
        bool,
        typer.Option(
            "--version", "-V", callback=_show_version, is_eager=True, help="Show the version."
        ),
    ] = False,
    _env_file: Annotated[
        Path | None,
        typer.Option(
            "--env-file",
            metavar="FILE",
            callback=_use_env_file,
            expose_value=False,
            readable=False,
            help="Read the settings from this file, and not from ./.env.",
        ),
    ] = None,
) -> None:
    pass


def main() -> None:
    # Loading makes many objects and no garbage. A server that has started sets this back.
    gc.set_threshold(100_000)
    try:
        cli(prog_name="turnpost")
    except SystemExit as stop:
        # For a mistyped option too, or the mail server would return the reply to its sender.
        if stop.code == _USAGE_ERROR and "receive" in sys.argv:
            sys.exit(mail.TRY_AGAIN_LATER)
        raise
