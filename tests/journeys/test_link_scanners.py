"""Mail scanners open every link before the reader does."""

import re
from html import unescape

from app.service.accounts.sign_in import new_api_token
from app.service.incoming.replies import receive
from app.service.leagues.masters import appoint
from app.service.leagues.messages import write_to_members
from app.service.leagues.seasons import close_season
from app.service.leagues.sign_ups import answer, ask_to_join
from app.service.notices import KINDS
from app.service.starting import lobby
from app.service.table import take_backs
from app.service.upkeep.going_back import go_back
from app.service.visitors import Visitor
from app.store import tables
from tests.journeys.player import finish_turn, play_in_one_step
from tests.kinds.games.snowballs import Snowballs
from tests.kinds.playing import soak_c
from tests.leagues.club import Club
from tests.mail.replying import reply
from tests.packages.installing import installed
from tests.refereed.quiz import Quiz
from tests.world import MASTER, address, html, links, move_links


def every_link(mail):
    return {*links(mail), *map(unescape, re.findall(r'href="([^"]+)"', html(mail)))}


def everything_stored(world):
    """But for the marks that a seat's link has reached someone, and that they have looked."""
    marks = ("is_used", "has_unseen_turn")
    return {
        name: sorted(map(repr, world.sql(f"SELECT {', '.join(columns)} FROM {name}")))
        for name, table in tables.metadata.tables.items()
        if (columns := [f'"{column.name}"' for column in table.c if column.name not in marks])
    }


def test_opening_every_link_of_every_mail_changes_nothing_and_uses_none_up(reply_world, visitor):
    world, scanner, reader = reply_world, visitor(), visitor()

    def scanned_mails():
        mails = world.deliver()
        before = everything_stored(world)
        for mail in mails:
            assert every_link(mail)
            for link in every_link(mail):
                assert world.client().head(link, follow_redirects=True).status_code == 200
                assert world.client().get(link).status_code == 200
                scanner.open(link)
        # Scripts that act late get their chance.
        scanner.page.clock.run_for("10:00")
        scanner.page.wait_for_load_state("networkidle")
        assert everything_stored(world) == before
        return mails

    scanner.page.clock.install()
    world.new_game(seats="AB", deadline="2022-03-21T12:00:00Z", language="en", welcomes=True)
    with world.listening() as front_page:
        turn, _welcome = scanned_mails()
        for link in move_links(turn):
            reader.open(link)
            assert len(reader.moves()) == 1
            assert "Nothing has been played yet" in reader.text()
        play_in_one_step(reader, turn)

        [turn] = scanned_mails()
        world.pass_time(days=1)
        world.sweep()
        for last_round in scanned_mails():
            reader.open(links(last_round)[0])
            assert bool(reader.moves()) == (address("B") in last_round["To"])
        reader.open(links(turn)[0])
        finish_turn(reader)

        for result in scanned_mails():
            reader.open(links(result)[0])
            assert "League points" in reader.text()

        reader.open(front_page)
        reader.ask_for_link(MASTER)
        [sign_in] = scanned_mails()
        reader.sign_in(links(sign_in)[0])
        assert reader.is_signed_in()

        waiting = world.new_game(seats="AB", wait_for_all=True)
        for seat, _invitation in zip("AB", scanned_mails(), strict=True):
            lobby.accept(world.site, waiting.id, Visitor(world.person(address(seat))))
        receive(world.site, reply(world.deliver()[0], "status"))
        assert len(scanned_mails()) == 1
        world.pass_time(hours=40)
        waiting.rule("nudge", "A")
        assert len(scanned_mails()) == 2
        world.pass_time(hours=8)
        world.sweep()
        assert len(scanned_mails()) == 2
        an = Visitor(world.person(address("A")))
        take_backs.ask(world.site, waiting.id, an, waiting.state("A")["version"])
        assert len(scanned_mails()) == 1

        world.signed_in(MASTER).post("/profile/address", data={"email": "new@example.org"})
        [new_address] = scanned_mails()
        reader.open(links(new_address)[0])
        assert "Use this address" in reader.text()

        club = Club(world, ["An", "Bert"])
        ask_to_join(world.site, jef := world.person("jef@example.org"), club.id, "Jef")
        assert len(scanned_mails()) == 1
        answer(world.site, club.master, club.id, jef.id, admit=True)
        new_api_token(world.site, jef.email, game_master=True)
        club.do(appoint, jef.email)
        club.do(write_to_members, "Saturday", "We play at eight.")
        club.book({"An": 2, "Bert": 1})
        club.do(close_season)
        assert len(scanned_mails()) == 8

        quiz = Quiz(world, "AB")
        world.deliver()
        quiz.do("roll", dice="d6", seat="A")
        assert len(scanned_mails()) == 1

        with installed(Snowballs):
            soak_c(world.new_game("snowballs", "ABC"))
            assert len(scanned_mails()) == 2

        world.sql("UPDATE games SET status = 'cancelled' WHERE id != :id", id=quiz.id)
        with world.site.database.write() as tx:
            go_back(tx, world.clock(), world.clock(), revoke=False)
        world.sql("DELETE FROM outbox WHERE due_at IS NOT NULL AND (seat IS NULL OR seat != 'A')")
        assert len(scanned_mails()) == 1

    # A new kind of mail must join this journey, unless it has no link with a token.
    sent = world.sql("SELECT DISTINCT kind FROM outbox WHERE state = 'sent'")
    mails = {name for name, kind in KINDS.items() if kind.queue == "mail"}
    without_token = {"frozen", "address_changed", "mail_failed", "inherited", "account_restored"}
    without_token |= {"referee_turn", "referee_reminder", "referee_too_late", "games_missing"}
    assert {kind for (kind,) in sent} - without_token == mails - without_token
