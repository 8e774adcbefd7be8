import gzip
from datetime import time
from pathlib import Path

import pytest
from sqlalchemy.exc import DBAPIError
from typer.testing import CliRunner

from app.cli import cli
from app.service import quiet_hours
from app.store import backup
from tests.web.forms import text
from tests.world import Table, World, address, links

RELEASED = Path(__file__).parents[1] / "store" / "databases"


def run(folder, database_url, *arguments, **options):
    env = {"TURNPOST_DATA_DIR": str(folder / "data"), "TURNPOST_DATABASE_URL": database_url or ""}
    return CliRunner().invoke(cli, list(map(str, arguments)), env=env, **options)


def test_an_installation_moves_from_sqlite_to_postgres_and_back(
    small_world, postgres_url, tmp_path
):
    game, file = small_world.new_game(title='Zoë’s \\ "spel"'), tmp_path / "backup.gz"
    game.pass_turns(1)
    link, session = links(small_world.deliver()[0])[0], small_world.signed_in(address("A"))
    session.post(f"/games/{game.id}/talk", data={"text": "Hoi"})
    quiet_hours.choose(small_world.site, small_world.person(address("C")).id, time(22), time(7))
    assert run(tmp_path, None, "backup", file).exit_code == 0
    assert file.stat().st_mode & 0o777 == 0o600

    there, back = tmp_path / "there", tmp_path / "back"
    assert run(there, postgres_url, "restore", file, "--move").exit_code == 0
    piped = run(there, postgres_url, "backup", "-").stdout_bytes
    assert run(back, None, "restore", "-", "--move", input=piped).exit_code == 0
    with World(back, None) as home:
        assert list(backup.lines_of(home.site.database)) == list(
            backup.lines_of(small_world.site.database)
        )
    base_url = small_world.settings.base_url
    with World(there, small_world.smtp, database_url=postgres_url, base_url=base_url) as moved:
        page = text(moved.client().get(link))
        assert ("It is your turn" in page, "1 new remark" in page) == (True, True)
        Table(moved, game.id).pass_turns(1)
        assert len(moved.deliver()) == 1


def test_a_backup_is_of_one_instant_while_play_goes_on(world):
    game = world.new_game()
    game.state("A")
    before, lines = list(backup.lines_of(world.site.database)), backup.lines_of(world.site.database)
    first = next(lines)
    game.pass_turns(1)
    assert [first, *lines] == before


def test_only_a_database_that_nobody_uses_is_filled(world, tmp_path, database_url):
    fixture = RELEASED / "0001.jsonl"
    world.signed_in()
    world.pass_until("2122-01-01T00:00Z")
    assert "stop it" in run(tmp_path, database_url, "restore", fixture).stderr
    world.sql("UPDATE installation SET beat_at = NULL")
    assert run(tmp_path, database_url, "restore", fixture).exit_code == 0
    refused = run(tmp_path, database_url, "restore", fixture)
    assert (refused.exit_code, "not empty" in refused.stderr) == (1, True)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda whole: whole[: whole.rindex(b'{"table"')], "cut off"),
        (lambda whole: whole[: len(whole) // 2], "damaged"),
        (lambda whole: gzip.compress(whole)[:-99], "damaged"),
        (lambda whole: whole.replace(b'"0001"', b'"9999"', 1), "newer Turnpost"),
        (lambda whole: whole.replace(b'"table": "seats"', b'"table": "x"'), "damaged"),
        (lambda whole: whole.replace(b'"seat": "B"', b'"seat": "A"'), "damaged"),
        (lambda whole: gzip.compress(whole, 0).replace(b"Lente", b"Lenta"), "CRC"),
        (lambda _whole: b"", "no backup"),
    ],
)
def test_a_damaged_backup_gets_one_line_and_restores_nothing(tmp_path, damage, cause):
    whole = (RELEASED / "0001.jsonl").read_bytes()
    result = run(tmp_path, None, "restore", "-", input=damage(whole))
    assert (result.exit_code, cause in result.stderr, result.stderr.count("\n")) == (1, True, 1)
    assert run(tmp_path, None, "restore", "-", input=whole).exit_code == 0


@pytest.mark.parametrize("fixture", sorted(RELEASED.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_database_of_an_earlier_schema_opens_whole(fixture, database_url, smtp, tmp_path):
    """Beside each lies a link that was mailed from it, for a turn in progress."""
    assert run(tmp_path, database_url, "restore", fixture).exit_code == 0
    assert run(tmp_path, database_url, "verify", "--all").exit_code == 0
    with World(tmp_path, smtp, database_url=database_url) as world:
        page = world.client().get(fixture.with_suffix(".link").read_text().strip())
        assert "It is your turn" in text(page)
        for (game_id,) in world.sql("SELECT id FROM games WHERE status = 'playing'"):
            world.pass_time(days=30)
            world.sweep()
            assert Table(world, game_id).finish()["result"]
        for statement in ("UPDATE entries SET move = 'end'", "DELETE FROM entries"):
            with pytest.raises(DBAPIError, match="append-only"):
                world.sql(statement)
