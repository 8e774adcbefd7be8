"""A game of Dam from the form to the result, by mailed links alone."""

from functools import partial

import pytest

from app.service.starting.creation import create_game
from app.service.table.looking import look
from app.service.visitors import Visitor
from tests.world import MASTER, NAMES, Table, World, address, links, plain_text

SEATS = "AB"
# With this shuffle, taking the first offer each time gives a short game with a winner.
SECRET = bytes([39]) * 32


@pytest.fixture
def club(smtp, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "app.web.starting.new_game.create_game", partial(create_game, secret=SECRET)
    )
    with World(tmp_path, smtp, game_masters=MASTER) as world, world.listening():
        yield world


def first_offer(club, game_id, seat):
    [move] = look(club.site, game_id, Visitor(club.person(address(seat)))).seat_view.offers[0].moves
    return move


def test_two_players_build_by_mailed_links_until_a_dam_wins(club, visitor):
    master = visitor(locale="nl-BE")
    master.open(club.settings.base_url)
    master.ask_for_link(MASTER)
    master.sign_in(links(club.deliver()[0])[0])
    master.fill_in_game("Bouw een dam", "Beverbeek", {NAMES[seat]: address(seat) for seat in SEATS})
    master.start_game()
    [(game_id,)] = club.sql("SELECT id FROM games")
    table = Table(club, game_id)

    phones = {"A": visitor(), "B": visitor(javascript=False)}
    pressed = []
    while seat := table.state()["to_move"]:
        [mail] = [each for each in club.deliver() if "Jouw beurt" in each["Subject"]]
        assert address(seat) in mail["To"]
        phone = phones[seat]
        phone.open(next(link for link in links(mail) if "move=" in link))
        [move] = phone.moves()
        phone.play(move)
        pressed.append(move)
        # The page offers the rest of the turn.
        while legal_moves := table.state(seat)["legal_moves"]:
            # A purchase can come with its attaching.
            buttons = {each.split(";")[0]: each for each in reversed(phone.moves())}
            assert buttons.keys() >= set(legal_moves)
            button = buttons[first_offer(club, game_id, seat)]
            phone.play(button)
            pressed += button.split(";")

    assert table.log() == pressed
    assert {"draw", "buy", "attach"} <= {move.split()[0] for move in pressed}
    winner = min(table.state()["result"], key=lambda place: place["rank"])
    assert winner["score"] >= 10
    results = club.deliver()
    assert len(results) == len(SEATS)
    for result in results:
        assert f"1. {NAMES[winner['seat']]}: score {winner['score']}, 2 ZP" in plain_text(result)
    phones["A"].open(links(results[0])[0])
    assert f"{NAMES[winner['seat']]} wint." in phones["A"].text()
    assert phones["A"].fits_the_screen()
    assert master.script_errors == phones["A"].script_errors == []
