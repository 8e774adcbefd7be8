"""The least that a durable move can cost: lock a row, append an entry, commit."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

from fastapi import FastAPI
from pydantic import BaseModel
from sqlalchemy import (
    Column,
    Integer,
    MetaData,
    Table,
    Text,
    bindparam,
    create_engine,
    insert,
    make_url,
    select,
)

from tests.parts.ports import free_port, listens

GAMES = 32

metadata = MetaData()
games = Table(
    "bare_games", metadata, Column("id", Integer, primary_key=True), Column("length", Integer)
)
entries = Table(
    "bare_entries",
    metadata,
    Column("game_id", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("move", Text),
)
READ = select(games.c.id).where(games.c.id == bindparam("id"))
LOCK = READ.with_for_update()
NOTE = games.update().where(games.c.id == bindparam("game"))
APPEND = insert(entries)


class Move(BaseModel):
    version: int
    moves: list[str]


def create_app():
    url = make_url(os.environ["TURNPOST_DATABASE_URL"]).set(drivername="postgresql+psycopg")
    engine, app = create_engine(url, pool_size=10), FastAPI()
    reader = create_engine(url, pool_size=10, isolation_level="AUTOCOMMIT")
    metadata.create_all(engine)
    with engine.begin() as tx:
        tx.execute(insert(games), [{"id": number} for number in range(GAMES)])

    @app.post("/games/{game_id}/moves")
    def move(game_id: int, sent: Move):
        with engine.begin() as tx:
            tx.execute(LOCK, {"id": game_id}).one()
            tx.execute(APPEND, {"game_id": game_id, "number": sent.version, "move": sent.moves[0]})
        return {"version": sent.version + 1}

    @app.post("/games/{game_id}/all-queries")
    def move_with_all_queries(game_id: int, sent: Move):
        """With one-column stand-ins for reading the token and the seats, and noting the turn."""
        with reader.connect() as tx:
            tx.execute(READ, {"id": game_id}).one()
        with engine.begin() as tx:
            tx.execute(LOCK, {"id": game_id}).one()
            tx.execute(READ, {"id": game_id}).one()
            tx.execute(APPEND, {"game_id": game_id, "number": sent.version, "move": sent.moves[0]})
            tx.execute(NOTE, {"game": game_id, "length": sent.version})
        return {"version": sent.version + 1}

    return app


@contextmanager
def running(environment):
    """Yields its port. It runs on the same uvicorn as Turnpost."""
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", "--factory", f"{__name__}:create_app"]
    options = ["--port", str(port), "--log-level", "error"]
    with subprocess.Popen(command + options, env=environment) as server:
        try:
            while server.poll() is None and not listens(port):
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()
