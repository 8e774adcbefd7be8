import pytest

from app.engine.refusals import UnreadableMove
from app.games.dam.notation import read_move

TYPED = {
    "draw": ["trek", " Trek een kaart.", "DRAW", "draw a card"],
    "take": ["neem", "neem van de aflegstapel", "take the discard"],
    "swap A": ["swap a", "ruil met A"],
    "swap B": ["ruil B", "Swap with b", "wissel\u00a0B"],
    "buy wood3": ["koop hout 3", "buy wood3 pairs=0", "hout-3 kopen", "koop 3 hout", "buy Wood 3"],
    "buy wood3 pairs=1": ["koop hout3 paren=1", "koop hout 3 met 1 paar", "buy wood3, pairs = 1"],
    "buy stone2 pairs=2": ["koop stenen 2 paren: 2", "buy stone 2 with 2 pairs"],
    "attach wood3 left": ["leg hout 3 links", "leg links hout3 aan", "attach wood 3 on the left"],
    "attach leaves1 right": ["Leg bladeren 1 rechts aan"],
    "end": ["einde", "einde beurt", "pas", "end turn"],
}


@pytest.mark.parametrize(("canonical", "typed"), TYPED.items())
def test_a_move_reads_the_same_however_it_is_typed(canonical, typed):
    assert {read_move(text) for text in typed} == {read_move(canonical)}
    assert str(read_move(canonical)) == canonical


@pytest.mark.parametrize(
    "text",
    [
        *("", "dance", "draw draw", "trek 2", "neem een kaart", "take beaver", "do not draw"),
        *("Van de Pas", "the end", "to draw"),
        *("swap", "ruil Bert", "swap B C", "buy wood", "buy 3", "buy wood33", "buy gold3"),
        *("buy wood 3 pairs", "buy wood3 1", "buy wood3 pairs=-1", "buy wood3 stone2"),
        *("attach wood3", "leg links", "attach wood3 left right", "buy wood" + "9" * 5000),
    ],
    ids=lambda text: text[:24],
)
def test_an_unreadable_move_gets_an_example(text):
    with pytest.raises(UnreadableMove) as refused:
        read_move(text)
    assert "like" in str(refused.value.reason)
