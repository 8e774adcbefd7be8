"""A name that was made from an address is dropped, and kept only for erasure.

Seats keep their names: those are part of games that others have played and downloaded.
"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_MADE_UP = """
    SELECT id, name, email FROM people WHERE email IS NOT NULL
    UNION SELECT id, people.name, former_names.name FROM people
    JOIN former_names ON person_id = id WHERE former_names.name LIKE '%@%'
"""
_STEPS = (
    "INSERT INTO former_names (person_id, name) VALUES (:id, :name) ON CONFLICT DO NOTHING",
    "UPDATE people SET name = '' WHERE id = :id",
)


def upgrade() -> None:
    connection = op.get_bind()
    for person_id, name, email in connection.execute(sa.text(_MADE_UP)).all():
        if name == email.partition("@")[0][:40]:
            for step in _STEPS:
                connection.execute(sa.text(step), {"id": person_id, "name": name})
