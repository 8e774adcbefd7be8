"""The turn's clock moves from the game to its seat, so that several seats can be awaited."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

MOMENTS = ("turn_started_at", "turn_due", "remind_at", "settled_at")


def upgrade() -> None:
    for name in (*MOMENTS, "handed_in_at"):
        op.add_column("seats", sa.Column(name, sa.DateTime(timezone=True)))
    for name in ("mail_seconds_given", "seconds_used"):
        op.add_column("seats", sa.Column(name, sa.Double, nullable=False, server_default="0"))

    clock = (*MOMENTS, "mail_seconds_given")
    op.execute(
        f"UPDATE seats SET {', '.join(f'{name} = games.{name}' for name in clock)} FROM games"
        " WHERE games.id = seats.game_id AND games.to_move = seats.seat"
    )
    used = "CAST(games.seconds_used ->> seats.seat AS DOUBLE PRECISION)"
    if op.get_bind().dialect.name == "sqlite":
        used = "json_extract(games.seconds_used, '$.' || seats.seat)"
    op.execute(
        f"UPDATE seats SET seconds_used = {used} FROM games"
        f" WHERE games.id = seats.game_id AND {used} IS NOT NULL"
    )
    for name in (*clock, "seconds_used", "to_move"):
        op.drop_column("games", name)
