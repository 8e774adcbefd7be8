"""A league's games that a removed game master had started pass to one who is still there."""

from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    masters = "FROM league_masters WHERE league_masters.league_id = games.league_id"
    op.execute(
        f"UPDATE games SET master_id = (SELECT min(person_id) {masters})"
        f" WHERE EXISTS (SELECT 1 {masters}) AND master_id NOT IN (SELECT person_id {masters})"
    )
