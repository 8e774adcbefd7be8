"""Take-backs, reserves of time, holidays and plans."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    empty: dict[str, dict[str, sa.types.TypeEngine[Any]]] = {
        "people": {
            "holiday_from": MOMENT,
            "holiday_until": MOMENT,
            "holiday_level": sa.Text(),
            "holiday_waits": sa.Boolean(),
        },
        "games": {
            "reserve_seconds": sa.Double(),
            "idle_since": MOMENT,
            "idle_until": MOMENT,
            "take_back": sa.JSON(),
        },
        "seats": {
            "quiet_hours": sa.Text(),
            "stand_in_level": sa.Text(),
            "holiday_seen": sa.Text(),
            "asked_from": sa.Integer(),
            "plan": sa.JSON(),
        },
    }
    for table, columns in empty.items():
        for name, its_type in columns.items():
            op.add_column(table, sa.Column(name, its_type))
    for name in ("seconds_added", "reserve_lent", "reserve_spent"):
        op.add_column("seats", sa.Column(name, sa.Double, nullable=False, server_default="0"))
    for name in ("is_on_holiday", "has_left_holiday", "may_take_back", "passes", "has_unseen_turn"):
        _add_flag("seats", name)
    _add_flag("outbox", "is_private")


def _add_flag(table: str, name: str) -> None:
    op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
