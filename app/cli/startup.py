"""Getting a command to its database, or stopping it with one line that says why not."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn, TypeVar

import typer
from pydantic import ValidationError

from app.cli.setting_warnings import unknown_names
from app.engine.refusals import Refusal
from app.env_file import BadEnvFile
from app.settings import Settings

if TYPE_CHECKING:
    from app.service.site import Site


NAME_THE_SETTINGS = "Give the service's settings with --env-file FILE."

Item = TypeVar("Item")


def progress(items: Iterable[Item], label: str) -> Iterator[Item]:
    """Yield the items, with a progress bar if standard error is a terminal."""
    with typer.progressbar(
        items, label=label, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield from bar


def fail(message: str) -> NoReturn:
    typer.echo(f"turnpost: {message}", err=True)
    raise typer.Exit(1)


def read_settings() -> Settings:
    try:
        for name, meant in unknown_names().items():
            if meant:
                fail(f"{name}: there is no such setting. Did you mean {meant}?")
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        why = first["msg"].removeprefix("Value error, ")
        fail(f"TURNPOST_{str(first['loc'][0]).upper()}: {why}")
    except BadEnvFile as problem:
        fail(str(problem))


def settings_with_database() -> Settings:
    """Read the settings for a command that has no use for a new, empty database."""
    settings = read_settings()
    if not has_database(settings):
        fail(f"there is no Turnpost database {database_place(settings)}. {NAME_THE_SETTINGS}")
    return settings


def has_database(settings: Settings) -> bool:
    """Whether Turnpost's tables are there. Looking makes no file."""
    from app.store import archive
    from app.store.database import Database, sqlite_file

    if file := sqlite_file(settings):
        try:
            if not file.exists():
                return False
        except OSError as error:
            fail(f"cannot use {file}: {error.strerror}")
    with reporting_failures(settings), Database(settings) as database, database.read() as tx:
        return archive.exists(tx)


def database_place(settings: Settings) -> str:
    from app.store.database import sqlite_file

    file = sqlite_file(settings)
    return f"in {file.absolute()}" if file else "at TURNPOST_DATABASE_URL"


@contextmanager
def opened_site(settings: Settings | None = None, *, is_serving: bool = False) -> Iterator["Site"]:
    """Open the site. If its database has to be made first, say so: it may be the wrong one."""
    # Imported here, so that commands that need no database start quickly.
    from app.service.site import open_site

    settings = settings or read_settings()
    is_new = not has_database(settings)
    with reporting_failures(settings):
        site = open_site(settings)
        if is_new:
            # Scripts read what the other commands print.
            typer.echo(f"Made a new, empty database {database_place(settings)}", err=not is_serving)
        with site.database:
            yield site


@contextmanager
def reporting_failures(settings: Settings) -> Iterator[None]:
    from app.store.database import DatabaseAway, DataFolderUnusable, sqlite_file
    from app.store.migrate import SchemaTooNew
    from app.store.refusals import DatabaseRefuses, explaining_refusals

    try:
        with explaining_refusals(settings):
            yield
    except DataFolderUnusable as error:
        fail(f"TURNPOST_DATA_DIR: cannot use {settings.data_dir}: {error}")
    except (DatabaseAway, DatabaseRefuses) as why:
        name = "TURNPOST_DATABASE_URL" if settings.database_url else sqlite_file(settings)
        fail(f"cannot use the database ({name}): {why}")
    except SchemaTooNew:
        fail("this data belongs to a newer Turnpost: upgrade, or restore an older backup")
    except Refusal as refusal:
        fail(str(refusal))
