"""Getting a command to its database, or stopping it with one line that says why not."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn, TypeVar

import typer
from pydantic import ValidationError

from app.cli.setting_warnings import unknown_names
from app.engine.refusals import Refusal
from app.settings import Settings

if TYPE_CHECKING:
    from app.service.site import Site


NO_DATABASE = "there is no Turnpost database here: check TURNPOST_DATABASE_URL or _DATA_DIR"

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
    except UnicodeError:
        fail("cannot read .env: save it as UTF-8")
    except OSError as error:
        fail(f"cannot read .env: {error.strerror}")


@contextmanager
def opened_site(settings: Settings | None = None) -> Iterator["Site"]:
    # Imported here, so that commands that need no database start quickly.
    from app.service.site import open_site

    settings = settings or read_settings()
    with reporting_failures(settings):
        site = open_site(settings)
        with site.database:
            yield site


@contextmanager
def reporting_failures(settings: Settings) -> Iterator[None]:
    from app.store.database import DatabaseAway, DataFolderUnusable
    from app.store.migrate import SchemaTooNew

    try:
        yield
    except DataFolderUnusable as error:
        fail(f"TURNPOST_DATA_DIR: cannot use {settings.data_dir}: {error}")
    except DatabaseAway as away:
        fail(f"cannot use the database (TURNPOST_DATABASE_URL): {away}")
    except SchemaTooNew:
        fail("this data belongs to a newer Turnpost: upgrade, or restore an older backup")
    except Refusal as refusal:
        fail(str(refusal))
