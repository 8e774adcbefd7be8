"""The schema as the queries see it. `migrations/` makes it, and a test holds the two together."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    Time,
    TypeDecorator,
    false,
    true,
)


class UtcTime(TypeDecorator[datetime]):
    """A column for a time, stored and read as UTC because SQLite drops the offset."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is None:
            return None
        return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)


def _index_where(
    only: ColumnElement[bool], name: str, *columns: ColumnElement[Any], unique: bool = False
) -> None:
    Index(name, *columns, unique=unique, postgresql_where=only, sqlite_where=only)


metadata = MetaData()

installation = Table(
    "installation",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("signing_key", Text, nullable=False),
    Column("beat_at", UtcTime),
    Column("polled_at", UtcTime),
    Column("push_key", Text),
)

outages = Table(
    "outages",
    metadata,
    Column("ended_at", UtcTime, primary_key=True),
    Column("began_at", UtcTime, nullable=False),
)

mail_troubles = Table(
    "mail_troubles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("part", Text, nullable=False),
    Column("cause", Text, nullable=False),
    Column("words", Text, nullable=False),
    Column("began_at", UtcTime, nullable=False),
    Column("retry_at", UtcTime, nullable=False),
    Column("ended_at", UtcTime),
)
_index_where(
    mail_troubles.c.ended_at.is_(None), "ix_mail_troubles_open", mail_troubles.c.part, unique=True
)

mail_grants = Table(
    "mail_grants",
    metadata,
    Column("account", Text, primary_key=True),
    Column("client", JSON, nullable=False),
    Column("refresh_token", Text, nullable=False),
    Column("access_token", Text),
    Column("expires_at", UtcTime, nullable=False),
    Column("refreshed_at", UtcTime, nullable=False),
    Column("claimed_at", UtcTime),
)

people = Table(
    "people",
    metadata,
    Column("id", Text, primary_key=True),
    Column("email", Text, unique=True),
    Column("name", Text, nullable=False),
    Column("language", Text),
    Column("timezone", Text),
    Column("is_game_master", Boolean, nullable=False),
    Column("is_operator", Boolean, nullable=False),
    Column("quiet_from", Time),
    Column("quiet_until", Time),
    Column("wants_mail", Boolean, nullable=False, server_default=true()),
    Column("wants_invitations", Boolean, nullable=False, server_default=true()),
    Column("bounced_at", UtcTime),
    Column("calendar_key", Text),
    Column("holiday_from", UtcTime),
    Column("holiday_until", UtcTime),
    Column("holiday_level", Text),
    Column("holiday_waits", Boolean),
)

credentials = Table(
    "credentials",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("person_id", ForeignKey("people.id"), nullable=False, index=True),
    Column("expires_at", UtcTime, index=True),
    # The rest is for API tokens.
    Column("name", Text),
    Column("access", Text),
    Column("created_at", UtcTime),
    Column("used_at", UtcTime),
)

requests = Table(
    "requests",
    metadata,
    Column("tag", Text, primary_key=True),
    Column("at", UtcTime, nullable=False, index=True),
    Column("is_done", Boolean, nullable=False),
)

address_changes = Table(
    "address_changes",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("email", Text, nullable=False),
    Column("expires_at", UtcTime, nullable=False),
)

former_names = Table(
    "former_names",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("name", Text, primary_key=True),  # Or an address.
)

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("options", JSON, nullable=False),
    Column("secret", Text, nullable=False),
    Column("commitment", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("timezone", Text, nullable=False),
    Column("master_id", ForeignKey("people.id"), nullable=False, index=True),
    Column("created_at", UtcTime, nullable=False),
    Column("deadline", UtcTime),
    Column("turn_limit_seconds", Double, nullable=False),
    Column("status", Text, nullable=False, index=True),
    Column("log_length", Integer, nullable=False),
    Column("digest", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("due_at", UtcTime, index=True),
    Column("finished_at", UtcTime),
    Column("started_at", UtcTime),
    Column("round_limit", Integer),
    Column("missed_limit", Integer, nullable=False),
    Column("is_practice", Boolean, nullable=False),
    Column("has_rulings", Boolean, nullable=False),
    Column("paused_until", UtcTime),
    Column("computer_due_at", UtcTime, index=True),
    # No foreign key: SQLite cannot add one to a table without rebuilding it.
    Column("league_id", Text, index=True),
    Column("league_round", Integer),
    Column("starter", Text),
    Column("points_table", JSON(none_as_null=True)),
    Column("reserve_seconds", Double),
    Column("idle_since", UtcTime),
    Column("idle_until", UtcTime),
    Column("take_back", JSON(none_as_null=True)),
    Column("league_season", Integer),
    Column("referee_since", UtcTime),
    Column("referee_remind_at", UtcTime),
)

seats = Table(
    "seats",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("seat", Text, primary_key=True),
    Column("person_id", ForeignKey("people.id"), index=True),
    Column("name", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("link_key", Text, nullable=False),
    Column("score", Integer),
    Column("rank", Integer),
    Column("points", Double),
    Column("state", Text, nullable=False),
    Column("computer", Text),
    Column("stand_in", Boolean, nullable=False),
    Column("away_until", UtcTime),
    Column("missed", Integer, nullable=False),
    Column("is_used", Boolean, nullable=False),
    Column("is_corrected", Boolean, nullable=False),
    Column("is_claimed", Boolean, nullable=False),
    Column("master_may_move", Boolean, nullable=False),
    Column("turn_started_at", UtcTime),
    Column("turn_due", UtcTime),
    Column("remind_at", UtcTime),
    Column("settled_at", UtcTime),
    Column("handed_in_at", UtcTime),
    Column("mail_seconds_given", Double, nullable=False),
    Column("seconds_used", Double, nullable=False),
    Column("untold_since", UtcTime),
    Column("told_at", UtcTime),
    Column("waits_until", UtcTime),
    Column("quiet_hours", Text),
    Column("seconds_added", Double, nullable=False, server_default="0"),
    Column("reserve_lent", Double, nullable=False, server_default="0"),
    Column("reserve_spent", Double, nullable=False, server_default="0"),
    Column("stand_in_level", Text),
    Column("holiday_seen", Text),
    Column("is_on_holiday", Boolean, nullable=False, server_default=false()),
    Column("has_left_holiday", Boolean, nullable=False, server_default=false()),
    Column("may_take_back", Boolean, nullable=False, server_default=false()),
    Column("asked_from", Integer),
    Column("plan", JSON(none_as_null=True)),
    Column("passes", Boolean, nullable=False, server_default=false()),
    Column("has_unseen_turn", Boolean, nullable=False, server_default=false()),
)

rulings = Table(
    "rulings",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("person_id", ForeignKey("people.id"), nullable=False, index=True),
    Column("reason", Text, nullable=False),
    Column("former_id", Text, index=True),
    Column("former_name", Text),
)

game_texts = Table(
    "game_texts",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("hash", Text, primary_key=True),
    Column("salt", Text),
    Column("person_id", ForeignKey("people.id"), nullable=False, index=True),
    Column("text", Text, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("at", UtcTime, nullable=False),
    Column("author", Text, nullable=False),
    Column("seat", Text),
    Column("move", Text),
    Column("event", Text),
    Column("facts", JSON(none_as_null=True)),
    Column("request", Text),
)

news = Table(
    "news",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("number", BigInteger, index=True),
    Column("game_id", ForeignKey("games.id"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("person_id", ForeignKey("people.id")),
    Column("at", UtcTime, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("key", Text, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("person_id", ForeignKey("people.id"), index=True),
    Column("game_id", ForeignKey("games.id"), index=True),
    Column("seat", Text),
    Column("facts", JSON, nullable=False),
    Column("priority", Integer, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("due_at", UtcTime),
    Column("attempts", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("problem", Text),
    Column("settled_at", UtcTime),
    Column("destination_id", Text),
    Column("handed_at", UtcTime),  # Of a mail that is being sent, or that the server took.
    Column("refusal", Text),
    Column("refused_at", UtcTime),
    # The desk leaves such a mail out, since its mere sending would betray a plan.
    Column("is_private", Boolean, nullable=False, server_default=false()),
)
_index_where(outbox.c.destination_id.is_not(None), "ix_outbox_destination", outbox.c.destination_id)
_index_where(outbox.c.handed_at.is_not(None), "ix_outbox_handed", outbox.c.handed_at)
_index_where(outbox.c.refusal.is_not(None), "ix_outbox_refusal", outbox.c.refusal)
_index_where(
    outbox.c.due_at.is_not(None),
    "ix_outbox_waiting",
    *outbox.c["channel", "priority", "due_at", "id"],
)

rate_counts = Table(
    "rate_counts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("expires_at", UtcTime, primary_key=True),
    Column("count", Integer, nullable=False),
)

remarks = Table(
    "remarks",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("game_id", ForeignKey("games.id"), nullable=False, index=True),
    Column("person_id", ForeignKey("people.id"), nullable=False, index=True),
    Column("seat", Text),
    Column("at", UtcTime, nullable=False),
    Column("text", Text, nullable=False),
)

talk_read = Table(
    "talk_read",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("remark_id", BigInteger, nullable=False),
)

notes = Table(
    "notes",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("text", Text, nullable=False),
)

harmless_texts = Table(
    "harmless_texts",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("tag", Text, primary_key=True),
    Column("at", UtcTime, nullable=False),
)

received = Table(
    "received",
    metadata,
    Column("key", Text, primary_key=True),
    Column("at", UtcTime, nullable=False, index=True),
)

destinations = Table(
    "destinations",
    metadata,
    Column("id", Text, primary_key=True),
    Column("channel", Text, nullable=False),
    Column("person_id", ForeignKey("people.id"), index=True),
    Column("game_id", ForeignKey("games.id"), index=True),
    Column("address", Text, nullable=False),
    Column("problem", Text),
    Column("league_id", Text, index=True),
    Column("device", Text, index=True),
    Column("link_key", Text),
    Column("created_at", UtcTime),
)

leagues = Table(
    "leagues",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("points_name", Text, nullable=False),
    Column("points_table", JSON, nullable=False),
    Column("defaults", JSON, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("season", Integer, nullable=False, server_default="1"),
    Column("season_name", Text, nullable=False, server_default=""),
    Column("ends_in_final", Boolean, nullable=False, server_default=false()),
    Column("tie_breaks", JSON, nullable=False, server_default="[]"),
    Column("takes_sign_ups", Boolean, nullable=False, server_default=true()),
    Column("best_of", Integer),
    Column("archived_at", UtcTime),
)

league_seasons = Table(
    "league_seasons",
    metadata,
    Column("league_id", ForeignKey("leagues.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("ends_in_final", Boolean, nullable=False),
    Column("tie_breaks", JSON, nullable=False),
    Column("best_of", Integer),
    Column("closed_at", UtcTime, nullable=False),
    Column("member_ids", JSON, nullable=False),
    Column("request", Text, nullable=False),
)

league_masters = Table(
    "league_masters",
    metadata,
    Column("league_id", ForeignKey("leagues.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True, index=True),
)

league_members = Table(
    "league_members",
    metadata,
    Column("id", Text, primary_key=True),
    Column("league_id", ForeignKey("leagues.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("person_id", ForeignKey("people.id"), index=True),
    Column("is_playing", Boolean, nullable=False),
    Column("skips_round", Boolean, nullable=False, server_default=false()),
    Column("has_left", Boolean, nullable=False, server_default=false()),
    Column("former_people", JSON, nullable=False, server_default="{}"),
)

league_requests = Table(
    "league_requests",
    metadata,
    Column("league_id", ForeignKey("leagues.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True, index=True),
    Column("name", Text, nullable=False),
    Column("at", UtcTime, nullable=False),
)

league_messages = Table(
    "league_messages",
    metadata,
    Column("id", Text, primary_key=True),
    Column("league_id", ForeignKey("leagues.id"), nullable=False, index=True),
    Column("person_id", ForeignKey("people.id"), nullable=False, index=True),
    Column("subject", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("at", UtcTime, nullable=False),
)

league_lines = Table(
    "league_lines",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("league_id", ForeignKey("leagues.id"), nullable=False, index=True),
    Column("member_id", ForeignKey("league_members.id"), nullable=False),
    Column("source", Text, nullable=False),
    Column("source_id", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("at", UtcTime, nullable=False),
    Column("points", Double, nullable=False),
    Column("score", Double),
    Column("rank", Integer),
    Column("season", Integer, nullable=False, server_default="1"),
    Column("has_resigned", Boolean, nullable=False, server_default=false()),
    Index("ix_league_lines_once", "member_id", "source_id", unique=True),
)

league_mends = Table(
    "league_mends",
    metadata,
    Column("source_id", Text, primary_key=True),
    Column("league_id", ForeignKey("leagues.id"), nullable=False, index=True),
    Column("new_source_id", Text),
    Column("reason", Text, nullable=False),
    Column("at", UtcTime, nullable=False),
)
