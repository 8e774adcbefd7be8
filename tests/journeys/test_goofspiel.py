"""The example package, played for league points on a phone and by reply."""

from typer.testing import CliRunner

from app.cli import cli
from app.game_settings import GameSettings
from app.service.incoming.replies import receive
from goofspiel.rules import Goofspiel
from tests.journeys.screen import PHONE, spare_room
from tests.leagues.club import NINE, Club
from tests.mail.replying import reply
from tests.packages.installing import installed
from tests.world import MASTER, Table, links


def test_goofspiel_is_played_for_points(reply_world, visitor, tmp_path):
    world, settings = (
        reply_world,
        GameSettings(game="goofspiel", options={"cards": 4}, language="nl"),
    )
    with installed(Goofspiel), world.listening():
        club = Club(world, NINE[:3], defaults=settings)
        club.next_round()
        [(game_id,)] = world.sql("SELECT id FROM games")
        game, an = Table(world, game_id), visitor(viewport=PHONE)

        # Carla runs out of time in the first round, and so bids her 1.
        for tapped, by_bert, by_carla in [
            (4, "ik bied de 2", ""),
            (3, "Bid 1.", "2"),
            (2, "4", "4"),
        ]:
            mails = {mail["To"].addresses[0].username: mail for mail in world.deliver()}
            an.open(links(mails["an"])[0])
            assert an.fits_the_screen()
            assert spare_room(an.page, ".goof-hand") > 0
            an.play(f"bid {tapped}")
            assert f"Je geheime bod is {tapped}." in an.text()
            receive(world.site, reply(mails["bert"], by_bert))
            if by_carla:
                receive(world.site, reply(mails["carla"], by_carla))
            else:
                world.run(hours=49)

        prizes = [each["prize"] for each in game.state()["view"]["rounds"]]
        assert "timeout" in game.log()
        scores = {seat["name"]: seat["score"] for seat in game.state()["seats"]}
        assert scores == {"An": prizes[0] + prizes[1], "Bert": 0, "Carla": 0}
        points = {row.name: row.points for row in club.standings()}
        assert points == {"An": 3, "Bert": 1.5, "Carla": 1.5}

        record = tmp_path / "record.json"
        record.write_text(world.api.get(f"{game.path}/record", headers=world.auth(MASTER)).text)
        assert CliRunner().invoke(cli, ["verify", str(record)]).exit_code == 0
    assert an.script_errors == []
