"""A person's earlier names and addresses are kept, so that erasing the person can find them."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "former_names",
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
    )
    # The mail about a change of address is the only trace of an earlier one.
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    old = "json_extract(facts, '$.old')" if is_sqlite else "(facts ->> 'old')"
    op.execute(
        f"INSERT INTO former_names SELECT DISTINCT person_id, {old} FROM outbox"
        f" WHERE kind = 'address_changed' AND {old} IS NOT NULL"
    )
