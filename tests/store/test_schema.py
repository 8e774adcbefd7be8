import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import DBAPIError

from app.store.migrate import SchemaTooNew
from app.store.tables import metadata


def test_the_migrations_make_the_schema_that_the_queries_expect(world):
    with world.site.database.read() as tx:
        assert compare_metadata(MigrationContext.configure(tx), metadata) == []


def test_the_database_itself_refuses_to_change_the_log(world):
    game = world.new_game()
    game.play("A", "eat")
    is_postgres = world.settings.database_url is not None
    for statement in (
        "UPDATE entries SET move = 'end'",
        "DELETE FROM entries",
        "TRUNCATE entries"
        if is_postgres
        else "INSERT OR REPLACE INTO entries SELECT * FROM entries",
    ):
        with pytest.raises(DBAPIError, match="append-only"):
            world.sql(statement)
    assert game.log() == ["eat"]


def test_a_database_of_a_later_release_is_left_alone(world):
    world.sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SchemaTooNew):
        world.restart()
