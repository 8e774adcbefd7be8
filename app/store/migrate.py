"""Bringing a database up to this release's schema."""

from sqlalchemy import func, inspect, select, text

from app.resources import MIGRATIONS
from app.store.database import Database, Tx

_MIGRATION_LOCK = 0x7475726E


class SchemaTooNew(Exception):
    """A later release has migrated this database."""


def migrate(database: Database) -> None:
    """Migrate in one transaction. Processes that start together take turns."""
    with database.read() as tx:
        if _is_up_to_date(tx):
            return
    with database.write(is_patient=True) as tx:
        upgrade(tx)


def _is_up_to_date(tx: Tx) -> bool:
    """Whether the stored revision is the one that starts the newest migration's file name."""
    newest = max(path.name for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))
    if not inspect(tx).has_table("alembic_version"):
        return False
    return newest.startswith(f"{tx.scalar(text('SELECT version_num FROM alembic_version'))}_")


def upgrade(tx: Tx, revision: str = "head") -> None:
    # Imported here: most starts need none of it, and it takes time and memory.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": tx})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    if tx.dialect.name == "postgresql":
        tx.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    try:
        command.upgrade(config, revision)
    except CommandError as error:
        raise SchemaTooNew(str(error)) from None
