import pytest

from app.engine.piles import shuffled
from app.engine.position import Setup, opening
from app.engine.refusals import BadSetup
from app.games.dam.cards import ANIMAL_CARDS
from tests.games.dam.tables import DAM, after, table


def start(players=3, secret=bytes(32), **options):
    return opening(Setup(DAM, players, options, secret)).position


def test_the_top_animal_is_turned_up():
    assert start().board.discards == shuffled(ANIMAL_CARDS, bytes(32), "animals", 0)[:1]


def test_each_seat_gets_the_next_four():
    pile = shuffled(ANIMAL_CARDS, bytes(32), "animals", 0)
    assert [list(each.hand) for each in start().board.players] == [
        sorted(pile[first : first + 4]) for first in (1, 5, 9)
    ]


def test_swap_cards_decide_who_starts():
    starters = {}
    for number in range(60):
        position = start(2, bytes([number]) * 32)
        held = " ".join(sorted(each.swap_card for each in position.board.players))
        starters.setdefault(held, set()).add(
            position.board.player(position.turns.to_move).swap_card
        )
    assert starters["beaver mouse"] == starters["beaver bird"] == {"beaver"}
    assert starters["bird mole"] == {"bird"}
    assert starters["mole mouse"] == {"mole"}


def test_card_scores_may_repeat():
    assert {card[-1] for card in start(scores=[6, 6, 6, 6]).board.row} == {"6"}


@pytest.mark.parametrize("scores", [[1, 2, 3], [0, 1, 2, 3], [1, 2, 3, 7]], ids=str)
def test_other_card_scores_are_refused(scores):
    with pytest.raises(BadSetup):
        start(scores=scores)


def test_the_last_draw_reshuffles_the_discards():
    view = after(table(animals="mole", discards="3 mouse"), "draw").view(None)
    assert (view.animal_pile, view.discards) == (2, ("mouse",))


def test_a_single_discard_stays_until_a_purchase_adds_to_it():
    position = after(table(animals="mole", discards="mouse"), "draw")
    assert (position.board.closed, position.board.discards) == (0, ("mouse",))
    board = after(position, "buy earth1").board
    assert (board.closed, len(board.discards)) == (1, 1)


def test_a_dry_round_brings_a_deal():
    position = after(table("6 beaver", animals="", discards="", seats="ABC"), "end", "end")
    assert position.board.closed == 0
    board = after(position, "end").board
    assert [len(each.hand) for each in board.players] == [4, 4, 4]
    assert (board.closed, len(board.discards)) == (11, 1)
    assert (board.dry_turns, board.idle_turns) == (0, 3)


def test_a_purchase_postpones_the_new_deal():
    position = table("mole", animals="", discards="", dry_turns=1)
    board = after(position, "buy earth1", "take").board
    assert (board.closed, board.discards, board.dry_turns) == (0, (), 0)


def test_an_ending_goes_before_a_new_deal():
    dry = table(animals="", discards="")
    stalled = table(animals="", discards="", idle_turns=18)
    assert after(dry, "end", "end").board.closed
    for position in (dry._replace(turns=dry.turns._replace(last_round=True)), stalled):
        position = after(position, "end", "end")
        assert (position.turns.over, position.board.closed) == (True, 0)
