"""Leagues, their members and their points."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "leagues",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("points_name", sa.Text, nullable=False),
        sa.Column("points_table", sa.JSON, nullable=False),
        sa.Column("defaults", sa.JSON, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("created_at", MOMENT, nullable=False),
    )
    op.create_table(
        "league_masters",
        sa.Column("league_id", sa.Text, sa.ForeignKey("leagues.id"), primary_key=True),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), primary_key=True, index=True),
    )
    op.create_table(
        "league_members",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("league_id", sa.Text, sa.ForeignKey("leagues.id"), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), index=True),
        sa.Column("is_playing", sa.Boolean, nullable=False),
    )
    op.create_table(
        "league_lines",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("league_id", sa.Text, sa.ForeignKey("leagues.id"), nullable=False, index=True),
        sa.Column("member_id", sa.Text, sa.ForeignKey("league_members.id"), nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("source_id", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("at", MOMENT, nullable=False),
        sa.Column("points", sa.Double, nullable=False),
        sa.Column("score", sa.Double),
        sa.Column("rank", sa.Integer),
    )
    op.create_index("ix_league_lines_once", "league_lines", ["member_id", "source_id"], unique=True)
    op.add_column("games", sa.Column("league_id", sa.Text))
    op.add_column("games", sa.Column("league_round", sa.Integer))
    op.add_column("games", sa.Column("starter", sa.Text))
    op.add_column("games", sa.Column("points_table", sa.JSON))
    op.create_index("ix_games_league_id", "games", ["league_id"])
