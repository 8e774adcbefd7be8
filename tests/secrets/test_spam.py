"""Nobody can make Turnpost send mail without end."""

import pytest

from app.service.accounts import sign_in
from app.service.notices import mail_choices
from app.service.refusals import TooOften
from app.service.rulings import on_seats
from app.service.rulings.context import RulingRequest
from app.service.starting import new_games
from app.service.starting.creation import create_game
from app.service.starting.new_games import Guest
from tests.web.seated import by_link, rule
from tests.world import World, address


def test_an_open_seat_mails_only_so_many_strangers_whatever_the_client_or_process(small_world):
    game = small_world.new_game(players=[Guest("An", address("A")), Guest(is_open=True)])
    for number in range(60):
        email = f"stranger{number}@example.org"
        sign_in.ask_for_link(small_world.site, email, "en", f"client {number}", admit_to=game.id)
    small_world.restart()
    path, form = f"/games/{game.id}/join", {"email": "next@example.org"}
    assert small_world.client().post(path, data=form).status_code == 429
    small_world.pass_time(hours=1)
    assert small_world.client().post(path, data=form).status_code == 200


def test_revoking_links_is_no_way_round_a_strangers_wish_for_no_mail(small_world):
    game = small_world.new_game()
    by_link(game, "C")
    small_world.deliver()
    for seat in "BC":
        person = small_world.person(address(seat))
        mail_choices.choose(small_world.site, person.id, mail=False, invitations=False)
        rule(game, on_seats.revoke_links, seat)
    assert [mail["To"].addresses[0].addr_spec for mail in small_world.deliver()] == [address("C")]


def test_a_game_master_whom_nobody_named_can_rule_only_so_often_in_all_games(tmp_path):
    with World(tmp_path, None, game_masters="*") as world:
        wish = new_games.Wish("evolution", [Guest(seat, address(seat)) for seat in "AB"])
        plan, anyone = new_games.check(wish, world.clock()), world.person("anyone@example.org")
        orders = [
            RulingRequest(create_game(world.site, anyone, plan).game.id, anyone, "Buy now")
            for _ in range(8)
        ]
        for order in orders * 25:
            on_seats.revoke_links(world.site, order, "A")
        with pytest.raises(TooOften, match="at most 200 rulings a day"):
            on_seats.revoke_links(world.site, orders[0], "A")
