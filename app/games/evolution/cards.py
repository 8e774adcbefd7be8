"""The ten cards."""

from collections.abc import Sequence

from app.engine.phrase import Phrase, _
from app.engine.piles import Card

CARNIVORE = "carnivore"
BURROWING = "burrowing"
FLIGHT = "flight"
NOCTURNAL = "nocturnal"
SPEED = "speed"
HORNS = "horns"
LONGNECK = "longneck"
SCAVENGER = "scavenger"
FAT = "fat"
FERTILE = "fertile"

DEFENCES = (BURROWING, FLIGHT, NOCTURNAL, SPEED)

TITLES: dict[Card, Phrase] = {
    CARNIVORE: _("carnivore"),
    BURROWING: _("burrowing"),
    FLIGHT: _("flight"),
    NOCTURNAL: _("nocturnal"),
    SPEED: _("speed"),
    HORNS: _("horns"),
    LONGNECK: _("long neck"),
    SCAVENGER: _("scavenger"),
    FAT: _("fat tissue"),
    FERTILE: _("fertile"),
}


def effects(longneck_food: int, fat_store: int) -> dict[Card, Phrase]:
    """What each card does as a trait, in a game with these options."""
    return {
        CARNIVORE: _("Eats by attacking, never from the watering hole."),
        **{
            card: _("Only a carnivore with {card} can attack it.", card=TITLES[card])
            for card in DEFENCES
        },
        HORNS: _("Its attacker loses 1 population."),
        LONGNECK: _(
            "Gets {food} food when feeding starts, unless it is a carnivore.", food=longneck_food
        ),
        SCAVENGER: _("Gets 1 food after every attack."),
        FAT: _("Stores up to {food} food for its next turn.", food=fat_store),
        FERTILE: _("Gains 1 population when its turn starts with food in the watering hole."),
    }


def unmatched_defences(prey: Sequence[Card], hunter: Sequence[Card]) -> list[Card]:
    """The prey's traits that keep a hunter with these traits from attacking it."""
    return [trait for trait in prey if trait in DEFENCES and trait not in hunter]
