"""People, games, their append-only logs, and the outbox."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    _create_people()
    _create_games()
    _create_log()
    _create_outbox()


def _create_people() -> None:
    op.create_table(
        "installation",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("signing_key", sa.Text, nullable=False),
    )
    op.create_table(
        "people",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("email", sa.Text, unique=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("language", sa.Text),
        sa.Column("timezone", sa.Text),
        sa.Column("is_game_master", sa.Boolean, nullable=False),
        sa.Column("is_operator", sa.Boolean, nullable=False),
    )
    op.create_table(
        "credentials",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), nullable=False, index=True),
        sa.Column("expires_at", MOMENT, index=True),
    )
    op.create_table(
        "rate_counts",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("expires_at", MOMENT, primary_key=True),
        sa.Column("count", sa.Integer, nullable=False),
    )


def _create_games() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("rules_version", sa.Integer, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("commitment", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("timezone", sa.Text, nullable=False),
        sa.Column("master_id", sa.Text, sa.ForeignKey("people.id"), nullable=False, index=True),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("deadline", MOMENT),
        sa.Column("turn_limit_seconds", sa.Double, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("log_length", sa.Integer, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("to_move", sa.Text),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("turn_started_at", MOMENT),
        sa.Column("turn_due", MOMENT),
        sa.Column("due_at", MOMENT, index=True),
        sa.Column("finished_at", MOMENT),
    )
    op.create_table(
        "seats",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("seat", sa.Text, primary_key=True),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("link_key", sa.Text, nullable=False),
        sa.Column("score", sa.Integer),
        sa.Column("rank", sa.Integer),
        sa.Column("points", sa.Double),
    )


def _create_log() -> None:
    op.create_table(
        "entries",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", MOMENT, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("seat", sa.Text),
        sa.Column("move", sa.Text),
        sa.Column("event", sa.Text),
        sa.Column("facts", sa.JSON),
        sa.Column("request", sa.Text),
    )
    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            "CREATE FUNCTION refuse_log_change() RETURNS trigger LANGUAGE plpgsql AS "
            "$$ BEGIN RAISE EXCEPTION 'the log is append-only'; END $$"
        )
        op.execute(
            "CREATE TRIGGER entries_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON entries "
            "FOR EACH STATEMENT EXECUTE FUNCTION refuse_log_change()"
        )
        return
    # Alembic's batch mode rebuilds a table without its triggers: never use it on this one.
    refuse = "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
    op.execute(f"CREATE TRIGGER entries_no_update BEFORE UPDATE ON entries {refuse}")
    op.execute(f"CREATE TRIGGER entries_no_delete BEFORE DELETE ON entries {refuse}")
    # INSERT OR REPLACE deletes without firing the trigger above.
    op.execute(
        "CREATE TRIGGER entries_no_replace BEFORE INSERT ON entries WHEN EXISTS "
        f"(SELECT 1 FROM entries WHERE game_id = NEW.game_id AND number = NEW.number) {refuse}"
    )


def _create_outbox() -> None:
    op.create_table(
        "outbox",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), index=True),
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), index=True),
        sa.Column("seat", sa.Text),
        sa.Column("facts", sa.JSON, nullable=False),
        sa.Column("priority", sa.Integer, nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
        sa.Column("due_at", MOMENT),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("problem", sa.Text),
        sa.Column("settled_at", MOMENT),
    )
    waiting = sa.text("due_at IS NOT NULL")
    op.create_index(
        "ix_outbox_waiting",
        "outbox",
        ["priority", "due_at"],
        postgresql_where=waiting,
        sqlite_where=waiting,
    )
