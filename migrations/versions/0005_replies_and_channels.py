"""Moves by reply, unsubscribing, chat services, ntfy and calendars."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column("installation", sa.Column("polled_at", MOMENT))
    for column in (
        sa.Column("wants_mail", sa.Boolean, nullable=False, server_default=sa.true()),
        sa.Column("wants_invitations", sa.Boolean, nullable=False, server_default=sa.true()),
        sa.Column("bounced_at", MOMENT),
        sa.Column("ntfy_url", sa.Text),
        sa.Column("calendar_key", sa.Text),
    ):
        op.add_column("people", column)
    op.add_column(
        "games", sa.Column("has_webhook", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "received",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("at", MOMENT, nullable=False, index=True),
    )
    op.create_table(
        "webhooks",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("problem", sa.Text),
    )
    op.add_column("outbox", sa.Column("channel", sa.Text, nullable=False, server_default="mail"))
    op.create_index("ix_outbox_key", "outbox", ["key"])
    op.drop_index("ix_outbox_waiting", "outbox")
    waiting = sa.text("due_at IS NOT NULL")
    op.create_index(
        "ix_outbox_waiting",
        "outbox",
        ["channel", "priority", "due_at", "id"],
        postgresql_where=waiting,
        sqlite_where=waiting,
    )
