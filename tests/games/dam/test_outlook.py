import pytest

from app.games.dam.outlook import outlook
from tests.games.dam.tables import DAM, after, ann, legal, random_game, table

WINS, ENDS_GAME, ENDS_TURN = "This wins the game.", "This ends the game.", "This ends your turn."


def told(position, move):
    view = position.view(position.turns.to_move)
    return [str(phrase) for phrase in outlook(view, DAM.read_move(move))]


@pytest.mark.parametrize(
    ("position", "move", "sentences"),
    [
        (table(), "draw", []),
        (table(actions=1), "draw", [ENDS_TURN]),
        (table(), "end", ["Ending now gives up 2 actions."]),
        (table("mole"), "buy earth1", ["Your dam will be worth 1."]),
        (table("mole", dam="earth2"), "buy earth1", ["You still choose how to attach."]),
        (
            table("mole", dam="wood2", actions=1),
            "buy earth1",
            ["The card is set aside, and counts once it fits.", ENDS_TURN],
        ),
        (table("3 beaver", dam="wood4, wood3"), "buy wood3", [WINS]),
        (
            table("mole", dam="wood2, wood1", aside="earth4, earth3", actions=1),
            "buy earth1",
            ["With the cards that you set aside, this can win the game."],
        ),
        (
            table("mole", row="earth1", buildings="", actions=1),
            "buy earth1",
            ["Your dam will be worth 1.", ENDS_GAME],
        ),
        (table(idle_turns=19), "end", ["Ending now gives up 2 actions.", ENDS_GAME]),
        (table(idle_turns=19, actions=1), "take", [ENDS_GAME]),
        (table(idle_turns=19, actions=1, bought=True), "take", [ENDS_TURN]),
    ],
)
def test_a_move_says_what_will_come_of_it(position, move, sentences):
    assert told(position, move) == sentences


def test_the_forecast_counts_cards_set_aside():
    position = table("mole", dam="wood4, wood1", aside="earth3")
    assert told(position, "buy earth1") == ["Your dam will be worth 9."]
    assert ann(after(position, "buy earth1")).score == 9


@pytest.mark.parametrize("seed", range(4))
def test_what_is_foretold_comes_true(seed):
    *running, _finished = random_game(seed)
    for position in (match.position for match in running):
        seat = position.turns.to_move
        for move in legal(position):
            said, reached = told(position, move), after(position, move)
            player = reached.board.player(seat)
            if reached.turns.to_move == seat and player.attachments():
                assert not any("worth" in sentence for sentence in said)
                continue
            assert (WINS in said) == (player.score >= 10)
            assert (WINS in said or ENDS_GAME in said) == reached.turns.over
            if move != "end" and not reached.turns.over:
                assert (ENDS_TURN in said) == (reached.turns.to_move != seat)
            worth = [sentence for sentence in said if "worth" in sentence]
            assert worth in ([], [f"Your dam will be worth {player.score}."])
