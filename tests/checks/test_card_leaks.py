"""The secrecy check finds a leak that is put into Evolution or Dam."""

from zlib import crc32

import pytest

from app.checks.running import run
from app.checks.secrecy import hidden_things
from app.checks.subject import Subject
from app.game_kit import IllegalMove, _
from app.games.dam import Dam
from app.games.evolution import Evolution


class OpenHands:
    shows_in = "view"

    def view(self, board, viewpoint):
        return super().view(board, viewpoint._replace(cards_open=True))


class LoudSecrets:
    shows_in = "events"

    def apply(self, board, move, step):
        board = super().apply(board, move, step)
        step.tell("moved", None, move=str(move), told=[each.secrets for each in step.events])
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
        return sorted(
            super().legal_moves(board, seat), key=lambda m: crc32(repr((board, m)).encode())
        )


@pytest.mark.parametrize(
    "flaw", [OpenHands, LoudSecrets, TopCardTold, TellingRefusals, TellingMoves]
)
@pytest.mark.parametrize("rules", [Evolution, Dam])
def test_a_leak_is_caught(rules, flaw):
    game = Subject(type("Leaky", (flaw, rules), {"player_counts": range(2, 3)})())
    verdict = run(hidden_things, game)
    assert f"told apart by the {flaw.shows_in}:" in verdict.remark
