"""The texts of refereed games, the wait for their game master, and finding frozen games."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    for name in ("referee_since", "referee_remind_at"):
        op.add_column("games", sa.Column(name, sa.DateTime(timezone=True)))
    op.create_index("ix_games_status", "games", ["status"])
    op.create_table(
        "game_texts",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("salt", sa.Text),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), nullable=False, index=True),
        sa.Column("text", sa.Text, nullable=False),
    )
