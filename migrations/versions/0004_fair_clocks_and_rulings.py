"""Fair clocks, invitations, computer players and the game master's rulings."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column("installation", sa.Column("beat_at", MOMENT))
    op.create_table(
        "outages",
        sa.Column("ended_at", MOMENT, primary_key=True),
        sa.Column("began_at", MOMENT, nullable=False),
    )
    op.create_table(
        "rulings",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), nullable=False, index=True),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("former_id", sa.Text, index=True),
        sa.Column("former_name", sa.Text),
    )
    for name in ("quiet_from", "quiet_until"):
        op.add_column("people", sa.Column(name, sa.Time))
    _extend_games()
    _extend_seats()


def _extend_games() -> None:
    for name in ("started_at", "paused_until", "remind_at", "settled_at", "computer_due_at"):
        op.add_column("games", sa.Column(name, MOMENT))
    op.create_index("ix_games_computer_due_at", "games", ["computer_due_at"])
    for column in (
        sa.Column("round_limit", sa.Integer),
        sa.Column("missed_limit", sa.Integer, nullable=False, server_default="2"),
        sa.Column("is_practice", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("has_rulings", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("mail_seconds_given", sa.Double, nullable=False, server_default="0"),
        sa.Column("seconds_used", sa.JSON, nullable=False, server_default="{}"),
    ):
        op.add_column("games", column)
    op.execute("UPDATE games SET started_at = created_at, settled_at = turn_started_at")


def _extend_seats() -> None:
    for name in ("stand_in", "is_corrected", "is_claimed", "master_may_move"):
        op.add_column(
            "seats", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        )
    for column in (
        sa.Column("state", sa.Text, nullable=False, server_default="taken"),
        sa.Column("computer", sa.Text),
        sa.Column("away_until", MOMENT),
        sa.Column("missed", sa.Integer, nullable=False, server_default="0"),
        # Nobody knows whether an older seat's link was used, so it counts as used.
        sa.Column("is_used", sa.Boolean, nullable=False, server_default=sa.true()),
    ):
        op.add_column("seats", column)
