"""Bids, a small simultaneous game: all bid a card in secret, and the highest takes the prize.

Run as a program, this is `turnpost` with the game listed.
"""

from dataclasses import dataclass
from typing import NamedTuple

import pytest
from jinja2 import ChoiceLoader, DictLoader

from app import games
from app.cli import main
from app.engine.moves import Move, Offer, read_words
from app.engine.phrase import _
from app.engine.refusals import IllegalMove, UnreadableMove
from app.engine.rules import Rules
from app.engine.scores import ScorePart
from app.rendering import templates

CARDS = {"acorn": 1, "badger": 2, "comet": 3, "dragon": 4}
DONE = Move("done")
TEMPLATES = {
    "bids/mail.txt": "Prize: {{ view.prize }}. Your bid: {{ view.bid or 'none' }}.\n",
    **{f"bids/rules.{code}.html": "<p>Bid high.</p>" for code in ("en", "nl")},
}


class Table(NamedTuple):
    hands: dict
    won: dict
    bids: dict
    done: tuple = ()
    prize: str = ""


@dataclass(frozen=True)
class View:
    hand: tuple
    bid: str | None
    prize: str


class Bids(Rules):
    """It hides no bid by itself: a seat's board has only its own, since the engine sees to that."""

    name, version, title = "bids", 1, _("Bids")
    player_counts, options, simultaneous = range(2, 5), (), True

    def set_up(self, options, step):
        step.shuffle("prizes", "1234")
        seats = step.turns.seats
        return Table(dict.fromkeys(seats, tuple(CARDS)), dict.fromkeys(seats, 0), {})

    def start_turn(self, board, step):
        prize = step.draw("prizes")
        step.tell("prize", None, prize=prize)
        if not step.cards_left("prizes"):
            step.call_last_round()
        return board._replace(prize=prize)

    def read_move(self, text):
        match read_words(text, {"bied": "bid", "klaar": "done"}):
            case ["done"]:
                return DONE
            case ["bid", card] if card in CARDS:
                return Move("bid", (card,))
        raise UnreadableMove(_("That is no move."))

    def legal_moves(self, board, seat):
        return [DONE] if seat in board.bids else [Move("bid", (c,)) for c in board.hands[seat]]

    def apply(self, board, move, step):
        if move not in self.legal_moves(board, step.seat):
            raise IllegalMove(_("Bid one of your cards, and then say done."))
        if move != DONE:
            step.tell("bid", step.seat, card=move.details[0])
            return board._replace(bids={**board.bids, step.seat: move.details[0]})
        step.end_turn()
        board = board._replace(done=(*board.done, step.seat))
        return _settled(board, step) if len(board.done) == len(board.hands) else board

    def score(self, board, seat):
        return [ScorePart(_("Prizes"), board.won[seat])]

    def fingerprint(self, board):
        return list(board)

    def view(self, board, viewpoint):
        bid = next(iter(board.bids.values()), None)
        return View(board.hands.get(viewpoint.seat, ()), bid, board.prize)

    def cautious_move(self, view):
        return DONE if view.bid else Move("bid", view.hand[:1])

    def offers(self, view):
        if view.bid:
            return [Offer(_("Done"), ("done",))]
        return [Offer(_("Play {card}", card=card), (f"bid {card}", "done")) for card in view.hand]

    def describe(self, event, names):
        if event.kind == "prize":
            return _("The prize is {prize}.", **event.facts)
        if event.kind == "bid":
            return _("{name} bids {card}.", name=names[event.seat], **event.facts)
        return _("{name} takes the prize.", name=names[event.seat])


def _settled(board, step):
    best = max(board.bids.values(), key=CARDS.get)
    winners, won = [seat for seat, card in board.bids.items() if card == best], dict(board.won)
    if len(winners) == 1:
        won[winners[0]] += int(board.prize)
        step.tell("won", winners[0])
    hands = {s: tuple(c for c in hand if c != board.bids[s]) for s, hand in board.hands.items()}
    return Table(hands, won, {})


def install(monkeypatch):
    monkeypatch.setattr(games, "ALL_RULES", (*games.ALL_RULES, Bids()))
    monkeypatch.setitem(games.GAMES, "bids", games.ALL_RULES[-1])
    environment = templates._environment
    loader = ChoiceLoader([DictLoader(TEMPLATES), environment.loader])
    monkeypatch.setattr(environment, "loader", loader)


if __name__ == "__main__":
    install(pytest.MonkeyPatch())
    main()
