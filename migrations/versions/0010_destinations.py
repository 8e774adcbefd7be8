"""Games' webhooks and people's ntfy topics become rows of one table, for any channel."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "destinations",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("channel", sa.Text, nullable=False),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id"), index=True),
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), index=True),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("problem", sa.Text),
    )
    op.add_column("outbox", sa.Column("destination_id", sa.Text))
    is_post = sa.text("destination_id IS NOT NULL")
    op.create_index(
        "ix_outbox_destination",
        "outbox",
        ["destination_id"],
        postgresql_where=is_post,
        sqlite_where=is_post,
    )
    _move_addresses()
    _address_posts()
    op.drop_table("webhooks")
    op.drop_column("games", "has_webhook")
    op.drop_column("people", "ntfy_url")


def _move_addresses() -> None:
    """Each destination takes the id of its owner, who had only one."""
    insert = "INSERT INTO destinations (id, channel, game_id, person_id, address, problem)"
    op.execute(f"{insert} SELECT game_id, 'webhook', game_id, NULL, url, problem FROM webhooks")
    op.execute(
        f"{insert} SELECT id, 'ntfy', NULL, id, ntfy_url, NULL FROM people"
        " WHERE ntfy_url IS NOT NULL"
    )
    # A topic that had stopped was forgotten, and only its failed notice said why.
    op.execute(
        f"{insert} SELECT person_id, 'ntfy', NULL, person_id, '', max(problem) FROM outbox"
        " WHERE kind = 'push' AND state = 'failed'"
        " AND person_id NOT IN (SELECT id FROM destinations) GROUP BY person_id"
    )


def _address_posts() -> None:
    """Each piece of news was a fact of the kinds `chat` and `push`, and is now a kind."""
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    news = "json_extract(facts, '$.news')" if is_sqlite else "(facts ->> 'news')"
    op.execute(
        f"UPDATE outbox SET destination_id = game_id, kind = 'game_' || {news} WHERE kind = 'chat'"
    )
    op.execute(
        "UPDATE outbox SET destination_id = person_id,"
        " kind = CASE WHEN game_id IS NULL THEN 'greeting' ELSE 'your_turn' END WHERE kind = 'push'"
    )
