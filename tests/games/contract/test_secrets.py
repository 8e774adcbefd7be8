"""Deal anew all that a viewer cannot see, and nothing that the engine gives them changes."""

from itertools import accumulate

import pytest

from app.engine.match import Match
from app.engine.moves import Move
from app.engine.phrase import _
from app.engine.refusals import IllegalMove
from app.games import ALL_RULES
from tests.games.contract.outlook import differences, outlook
from tests.games.contract.playouts import TABLES, Case, label
from tests.games.contract.twins import twins


def leaks(pair, viewer, rules):
    """The parts of the viewer's outlook that tell the twins apart, at any moment."""

    def every_match(setup, log):
        return list(accumulate(log, Match.append, initial=Match.start(setup._replace(rules=rules))))

    with pair.dealing():
        real, twin = every_match(pair.setup, pair.log), every_match(pair.twin_setup, pair.twin_log)
        both = list(zip(real, twin, strict=True))
        assert any(one.position.board != other.position.board for one, other in both)
        tries = sorted({entry.move for entry in [*pair.log, *pair.twin_log]})
        found = set()
        for one, other in both:
            tried = tries if one.turns.to_move == viewer else tries[:1]
            found |= differences(outlook(one, viewer, tried), outlook(other, viewer, tried))
    return found


@pytest.mark.parametrize("viewer", [None, "A", "B"])
@pytest.mark.parametrize("case", TABLES, ids=str)
def test_the_first_rounds_leak_nothing(case, viewer):
    assert leaks(twins(case, viewer, case.players + 3), viewer, case.rules) == set()


@pytest.mark.parametrize("rules", ALL_RULES, ids=label)
def test_a_whole_game_leaks_nothing(rules):
    case = Case(rules, rules.player_counts[-1], "lowest")
    assert leaks(twins(case, "B", 40), "B", rules) == set()


class OpenHands:
    shows_in = "view"

    def view(self, board, viewpoint):
        return super().view(board, viewpoint._replace(cards_open=True))


class LoudSecrets:
    shows_in = "events"

    def apply(self, board, move, step):
        board = super().apply(board, move, step)
        step.tell("moved", step.seat, move=str(move), told=[each.secrets for each in step.events])
        return board


class TopCardTold:
    shows_in = "events"

    def start_turn(self, board, step):
        board = super().start_turn(board, step)
        step.tell("next", None, cards=[pile.cards[:1] for pile in step.piles.by_name.values()])
        return board


class TellingRefusals:
    shows_in = "refusals"

    def apply(self, board, move, step):
        try:
            return super().apply(board, move, step)
        except IllegalMove:
            raise IllegalMove(_("Not on {board}.", board=board)) from None


class TellingMoves:
    shows_in = "legal moves"

    def legal_moves(self, board, seat):
        return [*super().legal_moves(board, seat), Move("peek", (repr(board),))]


@pytest.mark.parametrize(
    "flaw", [OpenHands, LoudSecrets, TopCardTold, TellingRefusals, TellingMoves]
)
@pytest.mark.parametrize("rules", ALL_RULES, ids=label)
def test_a_deliberate_leak_is_caught(rules, flaw):
    leaky = type("Leaky", (flaw, type(rules)), {})()
    case = Case(rules, rules.player_counts[-1])
    assert flaw.shows_in in leaks(twins(case, "A", case.players + 3), "A", leaky)
