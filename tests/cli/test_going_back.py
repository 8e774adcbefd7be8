"""Restoring a backup after which more has happened."""

from contextlib import ExitStack
from datetime import timedelta

import pytest

from app.service import site
from app.service.accounts import calendars, sign_in
from app.service.incoming.replies import receive
from app.service.notices import mail_choices
from app.service.upkeep.going_back import go_back
from tests.cli.test_backup import run
from tests.mail.replying import reply
from tests.refereed.quiz import Quiz
from tests.web.forms import text
from tests.world import MASTER, Table, World, address, html, links, plain_text


class BadDay(ExitStack):
    def __init__(self, world, folder):
        super().__init__()
        self.world, self.folder = world, folder

    def back_up(self):
        self.backup = run(self.folder, None, "backup", "-").stdout_bytes

    def restore(self, *flags, database_url=None):
        """Three days later. Returns the restored world, whose sweep has run."""
        old, self.new_folder = self.world, self.folder / "new"
        old.clock.now += timedelta(days=3)
        result = run(self.new_folder, database_url, "restore", "-", *flags, input=self.backup)
        assert result.exit_code == 0, result.output
        self.printed, self.said = result.stdout, " ".join(result.stderr.split())
        same = {"base_url": old.settings.base_url, "reply_address": old.settings.reply_address}
        new = World(self.new_folder, old.smtp, old.clock, database_url=database_url, **same)
        self.enter_context(new).sweep()
        return new


@pytest.fixture
def day(reply_world, tmp_path, monkeypatch):
    monkeypatch.setattr(site, "wall_clock", reply_world.clock)
    with BadDay(reply_world, tmp_path) as day:
        yield day


def put_back(world):
    """As after a restore of a backup of three days ago, without the time that one takes."""
    then, world.clock.now = world.clock.now, world.clock.now + timedelta(days=3)
    with world.site.database.write() as tx:
        go_back(tx, then, world.clock(), revoke=False)
    world.sweep()
    return world


def subjects(mails):
    return sorted((mail["To"].addresses[0].username, mail["Subject"]) for mail in mails)


def test_the_operator_is_told_what_comes_back(day):
    game = day.world.new_game(seats="AB", title="Spring", deadline="2022-03-22T12:00Z")
    day.world.signed_in(address("A"))
    day.back_up()
    day.restore()
    assert (day.printed.startswith("Restored "), day.printed.count("\n")) == (True, 1)
    for words in (
        "made on 2022-03-20 at 12:00 UTC, 3 days ago",
        "1 game (1 unfinished), 3 people, 2 API tokens and 1 session.",
        "revoked since then WORK AGAIN",
        "turnpost erase EMAIL",
        "mails this to 3 people",
        f"{game.id} Spring",
    ):
        assert words in day.said


def test_everyone_is_told_and_unsent_mail_stays_unsent(small_world):
    small_world.new_game(seats="ABC", title="Spring", language="en")
    sign_in.ask_for_link(small_world.site, address("A"), "en", "client")
    small_world.signed_in("visitor@example.org")
    small_world.sql("DELETE FROM credentials WHERE kind = 'api'")
    assert subjects(put_back(small_world).deliver()) == [
        ("an", "The game was put back, and it is your turn: Spring"),
        ("bert", "The game was put back: Spring"),
        ("carla", "The game was put back: Spring"),
        ("master", "Turnpost was restored from a backup"),
        ("visitor", "Turnpost was restored from a backup"),
    ]


def test_a_player_whose_link_was_newer_gets_one_that_works(day):
    game = day.world.new_game(seats="AB", language="nl")
    day.back_up()
    game.rule("revoke", "A")
    new = day.restore()
    [mail] = new.mails_to("A")
    for part in (plain_text(mail), html(mail)):
        assert "teruggezet naar zondag 20 maart 2022 om" in part
        assert "werkt weer: trek het dus opnieuw in" in part
    assert "Jij bent aan de beurt" in text(new.client().get(links(mail)[0]))
    receive(new.site, reply(mail, "auto"))
    assert Table(new, game.id).state()["to_move"] == "B"


def test_a_reply_to_an_undone_turn_plays_nothing(day):
    game = day.world.new_game(seats="AB")
    day.back_up()
    game.pass_turns(2)
    [undone] = day.world.mails_to("A")
    new = day.restore()
    receive(new.site, reply(undone, "auto"))
    assert Table(new, game.id).log() == []


def test_a_whole_turn_starts_when_the_mail_leaves(small_world):
    game = small_world.new_game(seats="AB", turn_limit=timedelta(hours=8))
    small_world.wait(hours=7, minutes=59)
    put_back(small_world)
    small_world.pass_time(hours=9)
    small_world.sweep()
    small_world.run(hours=7, minutes=59)
    assert "timeout" not in Table(small_world, game.id).log()
    small_world.run(minutes=2)
    assert "timeout" in Table(small_world, game.id).log()


def test_time_that_the_game_master_gave_is_kept(small_world):
    game = small_world.new_game(seats="AB", turn_limit=timedelta(hours=8))
    game.rule("more-time", "A", seconds=48 * 3600)
    put_back(small_world).run(hours=55)
    assert "timeout" not in game.log()


def test_a_player_whose_turn_mail_was_dropped_is_reminded(small_world):
    small_world.new_game(seats="AB", turn_limit=timedelta(hours=8))
    put_back(small_world)
    small_world.run(hours=7)
    assert small_world.sql("SELECT seat FROM outbox WHERE kind = 'reminder'") == [("A",)]


def test_someone_who_wants_no_game_mail_is_still_warned(small_world):
    small_world.new_game(seats="AB").state("A")
    mail_choices.choose(
        small_world.site, small_world.person(address("A")).id, mail=False, invitations=None
    )
    small_world.sql("DELETE FROM credentials")
    [mail] = put_back(small_world).mails_to("A")
    assert "/play/" not in plain_text(mail)


def test_an_invited_player_is_asked_again(small_world):
    small_world.new_game(seats="AB", wait_for_all=True, language="en")
    put_back(small_world)
    [mail] = small_world.mails_to("B")
    assert "Your invitation is open" in plain_text(mail)
    assert "/accept" in small_world.client().get(links(mail)[0]).text


def test_a_refereed_game_tells_whoever_it_waits_for(small_world):
    waiting, asking = (Quiz(small_world, "AB", language="en", title=each) for each in "WQ")
    asking.ask("Capital of Peru?")
    mails = {
        (mail["To"].addresses[0].addr_spec, mail["Subject"][-3:]): mail
        for mail in put_back(small_world).deliver()
    }
    assert links(mails[MASTER, ": W"])[0].endswith(f"{waiting.id}/referee")
    assert (MASTER, ": Q") not in mails
    for part in (plain_text, html):
        assert "Capital of Peru?" in part(mails[address("A"), ": Q"])


def test_a_person_who_is_erased_again_gets_no_mail(small_world, tmp_path):
    small_world.new_game(seats="AB")
    put_back(small_world)
    assert run(tmp_path, None, "erase", address("B"), "--yes").exit_code == 0
    assert small_world.mails_to("B") == []


def test_revoking_ends_all_that_was_handed_out(day, database_url):
    old = day.world
    old.new_game(seats="AB", language="en")
    link, session = links(old.deliver()[0])[0], old.signed_in(address("A")).cookies
    calendar = calendars.address(old.site, old.person(address("A")))
    day.back_up()
    new = day.restore("--revoke", database_url=database_url)
    assert new.client().get(link).status_code == 403
    assert new.api.get(calendar).status_code == 404
    assert new.api.get("/api/v1/me", headers=old.auth(address("A"))).status_code == 401
    assert address("A") not in new.client(cookies=session).get("/profile").text
    mail = new.mails_to("A")[0]
    assert "have been revoked" in plain_text(mail)
    assert "It is your turn" in text(new.client().get(links(mail)[0]))


def test_a_move_tells_nobody(day):
    day.world.new_game()
    day.world.run(minutes=1)
    day.back_up()
    assert day.restore("--move").deliver() == []


def test_a_move_cannot_revoke(tmp_path):
    result = run(tmp_path, None, "restore", "-", "--move", "--revoke")
    assert (result.exit_code, "choose one" in result.stderr) == (1, True)
