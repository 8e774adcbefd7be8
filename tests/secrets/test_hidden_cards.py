"""One known card is followed through Evolution, where cards are laid face down."""

import pytest

from app.engine.phrase import _
from app.engine.refusals import IllegalMove
from app.games import GAMES
from tests.secrets.onlooker import Onlooker, all_but_b, logged
from tests.web.forms import press
from tests.world import address, links, move_links

# No other card here has the word "carnivore" in its explanation.
B_HOLDS_A_CARNIVORE = "fat horns horns horns  fat carnivore fat fat  fat fat fat fat"


def naming(card, texts):
    """The ways that name the card, but for those with the rules, which name every card."""
    return [
        way for way, text in texts.items() if way not in ("rules", "posts") and card in text.lower()
    ]


@pytest.fixture
def game(stacked_game):
    """B is on turn."""
    game = stacked_game(B_HOLDS_A_CARNIVORE)
    game.pass_turns(1)
    return game


@pytest.mark.parametrize(
    "moves",
    [["species carnivore", "undo", "grow B1 carnivore"], ["trait B1 carnivore", "undo"]],
    ids=["laid face down", "tried and taken back"],
)
def test_nobody_else_reads_the_name_of_the_card(game, caplog, moves):
    others, owner = all_but_b(game), Onlooker(game, address("B"))
    assert {"table", "state", "mail 0"} <= set(naming("carniv", owner.everything()))
    before = [other.pages() for other in others]
    for move in moves:
        assert owner.client.post(
            f"/games/{game.id}/moves", data={"version": game.state("B")["version"], "move": move}
        ).is_success
        assert [other.pages() for other in others] == before
    assert naming("carniv", others[0].errors("undo")) == []
    game.play("B", "auto")
    got = [other.everything() for other in others]
    assert "mail 0" in got[0], "A was not mailed"
    assert [naming("carniv", texts) for texts in got] == [[], [], []]
    assert "carniv" not in logged(caplog)


def test_a_trait_that_was_taken_back_is_not_told_after_a_time_out(game):
    game.play("B", "trait B1 carnivore", "undo", "species carnivore")
    game.world.pass_time(hours=49)
    game.world.sweep()
    assert "timeout" in game.log()
    assert naming("carniv", Onlooker(game, address("A")).everything()) == []


def test_the_log_of_a_game_that_stops_replaying_names_no_card(game, caplog, monkeypatch):
    game.play("B", "species carnivore", "auto")
    world, rules = game.world, GAMES[game.state()["game"]]
    apply = rules.apply

    def changed(board, move, step):
        if "carnivore" in move.details:
            raise IllegalMove(_("{move} is no longer allowed.", move=str(move)))
        return apply(board, move, step)

    monkeypatch.setattr(rules, "apply", changed)
    world.restart()
    world.deliver()
    world.pass_time(hours=49)
    world.sweep()
    client = world.client(raise_server_exceptions=False)
    page = client.get(f"/games/{game.id}")
    state = client.get(game.path, headers=world.auth(address("A")))
    assert game.id in logged(caplog)
    assert naming("carniv", {"log": logged(caplog), "page": page.text, "API": state.text}) == []


@pytest.mark.parametrize(
    ("moves", "fatal", "status"),
    [
        (["species carnivore", "species fat", "eat", "feed A2", "feed A3"], "end", 409),
        (["species fat", "trait A2 carnivore", "eat"], "attack A2 A1", 422),
    ],
    ids=["starved", "eaten in mid-turn"],
)
def test_the_card_for_an_extinct_trait_is_in_no_preview_and_cannot_be_given_back(
    stacked_game, moves, fatal, status
):
    game = stacked_game("fat horns carnivore fat  scavenger  fat fat fat fat")
    player = Onlooker(game, address("A"))
    [mail] = game.world.deliver()
    previews = {link: player.client.get(link).text for link in (links(mail)[0], *move_links(mail))}
    game.play("A", "trait A1 horns", *moves)
    assert naming("scavenger", previews | player.everything("feed B9")) == []
    page = player.client.get(f"/games/{game.id}")
    assert "scavenger" in press(player.client, page, fatal).text
    log = game.log()
    assert game.send("A", "undo").status_code == status
    assert game.log() == log
    assert "scavenger" in game.state("A")["view"]["players"][0]["hand"]


@pytest.mark.parametrize("escape", ["undo", "species horns", "nonsense"])
def test_a_batch_cannot_look_at_that_card_and_then_back_out(stacked_game, escape):
    game = stacked_game("fat horns carnivore fat  scavenger")
    moves = ["trait A1 horns", "species fat", "trait A2 carnivore", "eat", "attack A2 A1"]
    answer = game.send("A", *moves, escape)
    assert (answer.status_code, answer.json()["standing"], game.log()) == (422, len(moves), moves)
