"""Commands that copy a whole installation."""

import gzip
import io
import json
import os
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Annotated, Any, cast

import typer

from app.cli.startup import (
    database_place,
    fail,
    progress,
    read_settings,
    reporting_failures,
    settings_with_database,
)

_GZIP_START = b"\x1f\x8b"


def backup(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Where to write it; - for standard output.")
    ],
) -> None:
    """Copy the database to a file.

    The copy holds the key that signs links. The service can keep running.
    """
    from app.service.site import wall_clock
    from app.store import backup
    from app.store.database import Database

    settings = settings_with_database()
    with reporting_failures(settings), Database(settings) as database:
        try:
            with _open_for_writing(file) as raw, gzip.GzipFile("", "wb", 6, raw) as packed:
                for line in progress(backup.lines_of(database, wall_clock()), "Rows"):
                    packed.write(json.dumps(line).encode() + b"\n")
        except OSError as error:
            fail(f"cannot write {file}: {error.strerror}")
    typer.echo(f"Backed up {line['rows']} rows. Keep it private: it holds every hand.", err=True)


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup; - for standard input.")],
    move: Annotated[
        bool,
        typer.Option(
            "--move", help="Nothing has happened since the backup: keep it all, and mail nobody."
        ),
    ] = False,
    revoke: Annotated[
        bool,
        typer.Option(
            "--revoke", help="End every link, session and API token. Players get a new link."
        ),
    ] = False,
) -> None:
    """Fill an empty database from a backup.

    All that happened after the backup is undone. When the service starts, players are mailed that,
    and get a whole turn. The backup may be of an earlier release, and of SQLite or Postgres.
    """
    from app.cli.restore_report import restore_report
    from app.service.site import wall_clock
    from app.service.upkeep.going_back import go_back
    from app.store import backup, restored
    from app.store.database import Database

    if move and revoke:
        fail("--move keeps every link and --revoke ends them all: choose one")
    settings = read_settings()
    with reporting_failures(settings), Database(settings) as database, ExitStack() as stack:
        try:
            with _open_for_reading(file) as raw:
                is_packed = raw.peek(2).startswith(_GZIP_START)
                lines = map(json.loads, gzip.GzipFile(fileobj=raw) if is_packed else raw)
                stopped_by = wall_clock() - settings.longest_silence
                restoring = backup.restoring(database, progress(lines, "Rows"), stopped_by)
                filled = stack.enter_context(restoring)
        except backup.StillRunning:
            fail("Turnpost is running on this database: stop it, wait a moment and try again")
        except backup.NotEmpty:
            fail("the database is not empty, so nothing was restored")
        except backup.BadBackup as bad:
            fail(f"nothing was restored from {file}: {bad}")
        except (ValueError, LookupError, TypeError, AttributeError, EOFError, zlib.error):
            fail(f"nothing was restored from {file}: it is damaged, or no backup of Turnpost")
        except OSError as error:
            fail(f"cannot read {file}: {error.strerror or error}")
        tx, now = filled.tx, wall_clock()
        moment = filled.made_at or restored.last_sign_of_life(tx) or now
        contents = restored.contents(tx, now)
        went_back = None if move else go_back(tx, moment, now, revoke=revoke)
    typer.echo(f"Restored {filled.rows} rows {database_place(settings)}")
    is_dated = filled.made_at is not None
    report = restore_report(moment, now, contents, went_back, is_dated=is_dated, revoked=revoke)
    typer.echo(report, err=True)  # Scripts read the line above.


def _open_for_reading(file: Path) -> io.BufferedReader:
    return io.BufferedReader(cast(Any, sys.stdin.buffer)) if str(file) == "-" else file.open("rb")


@contextmanager
def _open_for_writing(file: Path) -> Iterator[IO[bytes]]:
    """Open a file that only its owner can read, and that gets its name once it is complete."""
    if str(file) == "-":
        yield sys.stdout.buffer
        return
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        partial = Path(folder, "backup")
        partial.touch(0o600)
        with partial.open("wb") as raw:
            yield raw
            raw.flush()
            os.fsync(raw.fileno())
        partial.replace(file)
