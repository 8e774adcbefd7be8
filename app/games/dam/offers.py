"""A button for every legal move."""

from app.engine.moves import Move, Offer
from app.engine.phrase import Phrase, _, ngettext
from app.engine.turns import Seat
from app.games.dam.cards import tally, title
from app.games.dam.cautious import preference
from app.games.dam.legality import legal_moves
from app.games.dam.moves import END, card_and_pairs
from app.games.dam.outlook import is_final, outlook
from app.games.dam.table import LEFT, Table
from app.games.dam.view import TableView, known_table


def offers(view: TableView) -> list[Offer]:
    """Make an offer of each legal move: the most cautious first, and ending the turn last."""
    table, seat = known_table(view)
    player = table.player(seat)
    moves = sorted(legal_moves(table, seat), key=lambda m: (m == END, preference(player, m)))
    return [offer(view, move) for move in moves]


def offer(view: TableView, move: Move) -> Offer:
    label = _label(*known_table(view), move)
    return Offer(label, (str(move),), outlook(view, move), move != END, is_final(view, move))


def ask_before(chosen: Offer, view: TableView) -> Phrase | None:
    if chosen.moves != (str(END),):
        return None
    return ngettext(
        "You still have an action. End your turn anyway?",
        "You still have two actions. End your turn anyway?",
        view.actions_left or 0,
    )


def _label(table: Table, seat: Seat, move: Move) -> Phrase:
    player = table.player(seat)
    match move.verb:
        case "draw":
            return _("Draw an animal")
        case "take":
            return _("Take the {animal} from the discard pile", animal=title(table.discards[-1]))
        case "swap":
            other = table.player(*move.details)
            return _(
                "Swap with {seat} for the {animal} swap card",
                seat=other.seat,
                animal=title(other.swap_card),
            )
        case "buy":
            card, pairs = card_and_pairs(move)
            gaps = {"card": title(card), "price": tally(player.price(card, pairs))}
            if player.fits(card):
                return _("Buy {card} for {price}", **gaps)
            return _("Buy {card} for {price} (does not fit yet)", **gaps)
        case "attach":
            card, side = move.details
            if side == LEFT:
                return _("Attach {card} on the left", card=title(card))
            return _("Attach {card} on the right", card=title(card))
    return _("End the turn")
