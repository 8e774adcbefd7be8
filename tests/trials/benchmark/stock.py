"""Many stored games, made by copying one within Postgres."""

from app.store import tables

_NEW_ID = "translate(substr(md5(:salt || n), 1, 16), '0189', 'wxyz')"


def copy_game(world, game_id, copies, salt):
    """With its whole log and outbox. Each copy gets people of its own."""
    new = {
        "game_id": _NEW_ID,
        "person_id": ":salt || n || person_id",
        "key": "md5(:salt || n || key)",
    }
    players = "id IN (SELECT person_id FROM seats WHERE game_id = :game)"
    for table, where, changed in (
        (tables.people, players, {"id": ":salt || n || id", "email": ":salt || n || email"}),
        (tables.games, "id = :game", {"id": _NEW_ID, "master_id": "'operator'"}),
        (tables.seats, "game_id = :game", new),
        (tables.entries, "game_id = :game", new),
        (tables.outbox, "game_id = :game", new),
    ):
        names = [c.name for c in table.c if c is not table.autoincrement_column]
        quoted = ", ".join(f'"{name}"' for name in names)
        values = ", ".join(changed.get(name, f'"{name}"') for name in names)
        world.sql(
            f"INSERT INTO {table.name} ({quoted}) "
            f"SELECT {values} FROM generate_series(1, :copies) n, {table.name} WHERE {where}",
            salt=salt,
            copies=copies,
            game=game_id,
        )
    world.sql("ANALYZE")
