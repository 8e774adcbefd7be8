"""A prepared statement gives what SQLAlchemy itself would."""

from datetime import UTC

from sqlalchemy import select

from app.store.prepared import Prepared, among
from app.store.tables import games, people, seats


def test_rows_are_as_sqlalchemy_gives_them(world):
    world.new_game(deadline="in 2 hours", options={"deck": {"fat": 40, "speed": 40}})
    query = select(games, seats).join(seats).where(games.c.status.in_(["playing", "paused"]))
    with world.site.database.write() as tx:
        if world.settings.database_url:
            tx.exec_driver_sql("SET LOCAL TIME ZONE 'Europe/Brussels'")
        rows, expected = Prepared(query).run(tx, {}), tx.execute(query).all()
    assert list(map(tuple, rows)) == expected != []
    assert {value.tzinfo for value in rows[0] if hasattr(value, "tzinfo")} == {UTC}


def test_a_list_may_hold_any_text(world):
    odd = ['a", "b', "c\\", "{d}", "NULL", "", "é ✕", "e\nf\x01"]
    for number, name in enumerate([*odd, "a", "b", "enf"]):
        person = world.person(f"{number}@example.org")
        world.sql("UPDATE people SET name = :name WHERE id = :id", name=name, id=person.id)
    query = Prepared(select(people.c.name).where(among(people.c.name, "names")))
    with world.site.database.read() as tx:
        assert sorted(name for (name,) in query.run(tx, {"names": odd})) == sorted(odd)
        assert query.run(tx, {"names": []}) == []
