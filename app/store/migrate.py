"""Bringing a database up to this release's schema."""

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import func, select

from app.resources import MIGRATIONS
from app.store.database import Database, Tx

_MIGRATION_LOCK = 0x7475726E


class SchemaTooNew(Exception):
    """A later release has migrated this database."""


def migrate(database: Database) -> None:
    """Migrate in one transaction. Processes that start together take turns."""
    with database.write() as tx:
        upgrade(tx)


def upgrade(tx: Tx, revision: str = "head") -> None:
    config = Config(attributes={"connection": tx})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    if tx.dialect.name == "postgresql":
        tx.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    try:
        command.upgrade(config, revision)
    except CommandError as error:
        raise SchemaTooNew(str(error)) from None
