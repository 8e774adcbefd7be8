"""What a game master may set."""

from app.engine.options import Counts, Number, Option, Preset
from app.engine.phrase import _
from app.games.evolution.cards import CARNIVORE, TITLES

_DECK = {card: 16 if card == CARNIVORE else 8 for card in TITLES}

OPTIONS: tuple[Option, ...] = (
    Counts(
        "deck",
        _("The mix of cards"),
        tuple(
            Number(card, _("Cards with {card}", card=title), _DECK[card], 0, 40)
            for card, title in TITLES.items()
        ),
        least_total=20,
    ),
    Number("longneck_food", _("Food for a long neck"), 2, 0, 20),
    Number("fat_store", _("Food that fat tissue stores"), 4, 0, 20),
)

PRESETS = (
    Preset(
        "long",
        _("Long game: twice the cards, about ten turns each with four players"),
        {"deck": {card: 2 * count for card, count in _DECK.items()}},
    ),
)
