"""Seasons, requests to join, messages to members, and mended imports."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    _add("leagues", "season", sa.Integer(), "1")
    _add("leagues", "season_name", sa.Text(), "")
    _add("leagues", "ends_in_final", sa.Boolean(), sa.false())
    _add("leagues", "tie_breaks", sa.JSON(), "[]")
    _add("leagues", "takes_sign_ups", sa.Boolean(), sa.true())
    op.add_column("leagues", sa.Column("best_of", sa.Integer))
    op.add_column("leagues", sa.Column("archived_at", MOMENT))
    _add("league_members", "skips_round", sa.Boolean(), sa.false())
    _add("league_members", "has_left", sa.Boolean(), sa.false())
    _add("league_members", "former_people", sa.JSON(), "{}")
    _add("league_lines", "season", sa.Integer(), "1")
    _add("league_lines", "has_resigned", sa.Boolean(), sa.false())
    op.add_column("games", sa.Column("league_season", sa.Integer))
    _create_tables()
    op.execute("UPDATE games SET league_season = 1 WHERE league_id IS NOT NULL")
    # Erased people, who would else be in every season to come.
    op.execute(
        "UPDATE league_members SET has_left = true WHERE person_id IS NULL AND name LIKE '✕ ____'"
    )
    _mark_resignations()
    _remember_former_people()


def _add(
    table: str,
    name: str,
    its_type: sa.Integer | sa.Text | sa.Boolean | sa.JSON,
    default: str | sa.ColumnElement[bool],
) -> None:
    op.add_column(table, sa.Column(name, its_type, nullable=False, server_default=default))


def _create_tables() -> None:
    op.create_table(
        "league_seasons",
        sa.Column("league_id", sa.Text, sa.ForeignKey("leagues.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("ends_in_final", sa.Boolean, nullable=False),
        sa.Column("tie_breaks", sa.JSON, nullable=False),
        sa.Column("best_of", sa.Integer),
        sa.Column("closed_at", MOMENT, nullable=False),
        sa.Column("member_ids", sa.JSON, nullable=False),
        sa.Column("request", sa.Text, nullable=False),
    )
    op.create_table(
        "league_requests",
        sa.Column("league_id", sa.Text, sa.ForeignKey("leagues.id"), primary_key=True),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), primary_key=True, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("at", MOMENT, nullable=False),
    )
    op.create_table(
        "league_messages",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("league_id", sa.Text, sa.ForeignKey("leagues.id"), nullable=False, index=True),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), nullable=False, index=True),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("at", MOMENT, nullable=False),
    )
    op.create_table(
        "league_mends",
        sa.Column("source_id", sa.Text, primary_key=True),
        sa.Column("league_id", sa.Text, sa.ForeignKey("leagues.id"), nullable=False, index=True),
        sa.Column("new_source_id", sa.Text),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("at", MOMENT, nullable=False),
    )


def _mark_resignations() -> None:
    op.execute(
        """
        UPDATE league_lines SET has_resigned = true WHERE EXISTS (
            SELECT 1 FROM league_members m, seats s, entries e
            WHERE m.id = league_lines.member_id AND s.game_id = league_lines.source_id
            AND (s.person_id = m.person_id OR s.name = m.name) AND s.rank = league_lines.rank
            AND e.game_id = s.game_id AND e.seat = s.seat AND e.event = 'resigned'
            AND NOT EXISTS (
                SELECT 1 FROM entries r WHERE r.game_id = e.game_id AND r.seat = e.seat
                AND r.event = 'reinstated' AND r.number > e.number
            )
        )
        """
    )


def _remember_former_people() -> None:
    """Tie a running round's seats to the members whose address was changed or corrected."""
    found = op.get_bind().execute(
        sa.text(
            """
            SELECT m.id, m.person_id, s.person_id, s.is_corrected, g.created_at
            FROM games g, seats s, league_members m
            WHERE g.league_round IS NOT NULL AND g.finished_at IS NULL AND s.game_id = g.id
            AND m.league_id = g.league_id AND m.name = s.name AND m.person_id != s.person_id
            AND s.person_id NOT IN (
                SELECT person_id FROM league_members
                WHERE league_id = g.league_id AND person_id IS NOT NULL
            )
            AND NOT EXISTS (
                SELECT 1 FROM entries e
                WHERE e.game_id = g.id AND e.seat = s.seat AND e.event = 'replaced'
            )
            ORDER BY g.created_at
            """
        ).columns(created_at=MOMENT)
    )
    members = sa.table(
        "league_members", *map(sa.column, ("id", "person_id")), sa.column("former_people", sa.JSON)
    )
    former: dict[str, dict[str, str]] = {}
    for member_id, listed, seated, is_corrected, at in found.all():
        since = at.isoformat() + ("" if at.tzinfo else "+00:00")
        former.setdefault(member_id, {}).update({listed: since, seated: since})
        values = {"former_people": former[member_id]} | (
            {"person_id": seated} if is_corrected else {}
        )
        op.execute(members.update().where(members.c.id == member_id).values(values))
