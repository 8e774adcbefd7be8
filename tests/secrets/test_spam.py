"""Nobody can make Turnpost send mail without end."""

import pytest

from app.service.accounts import sign_in
from app.service.notices import mail_choices
from app.service.refusals import TooOften
from app.service.starting import new_games
from app.service.starting.creation import create_game
from app.service.starting.new_games import Guest
from tests.web.seated import by_link
from tests.world import Table, World, address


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
        game.rule("revoke", seat)
    assert [mail["To"].addresses[0].addr_spec for mail in small_world.deliver()] == [address("C")]


def test_a_game_master_whom_nobody_named_can_rule_only_so_often_in_all_games(tmp_path):
    with World(tmp_path, None, game_masters="*") as world:
        new = new_games.NewGame(
            game="evolution", players=[Guest(seat, address(seat)) for seat in "AB"]
        )
        anyone = world.person("anyone@example.org")
        games = [Table(world, create_game(world.site, anyone, new).game.id) for _ in range(8)]
        for game in games * 25:
            game.rule("revoke", "A", by=anyone.email)
        with pytest.raises(TooOften, match="at most 200 rulings a day"):
            games[0].rule("revoke", "A", by=anyone.email)
